FROM python:3.15-slim AS build
# PINS=runtime leaves out the fast search, which has no wheel for some platforms.
ARG PINS=solvers
WORKDIR /source
COPY requirements requirements
RUN python -m venv /opt/triomphe \
    && /opt/triomphe/bin/pip install --no-cache-dir --requirement "requirements/$PINS.txt"
COPY pyproject.toml README.md LICENSE ./
COPY clients/javascript/src clients/javascript/src
COPY docs/rules docs/rules
COPY domain domain
COPY projections projections
COPY service service
COPY triomphe triomphe
RUN /opt/triomphe/bin/pip install --no-cache-dir --no-deps .

FROM python:3.15-slim
RUN apt-get update && apt-get install --yes --no-install-recommends libdds0 \
    && rm -r /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home triomphe && install --directory --owner triomphe /data
COPY --from=build /opt/triomphe /opt/triomphe
ENV PATH=/opt/triomphe/bin:$PATH TRIOMPHE_HOST=0.0.0.0 TRIOMPHE_DATA_DIR=/data
USER 10001
EXPOSE 8000
ENTRYPOINT ["triomphe"]
CMD ["serve"]
