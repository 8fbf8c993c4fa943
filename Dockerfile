FROM python:3.13-slim AS build
# PINS=dds leaves out the fast search, and PINS=runtime DDS too. Some platforms have no wheel for them.
ARG PINS=solvers
WORKDIR /source
COPY requirements requirements
RUN python -m venv /opt/triomphe \
    && /opt/triomphe/bin/pip install --no-cache-dir --requirement "requirements/$PINS.txt"
COPY pyproject.toml README.md LICENSE ./
COPY docs/rules docs/rules
COPY domain domain
COPY projections projections
COPY service service
COPY triomphe triomphe
RUN /opt/triomphe/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home triomphe && install --directory --owner triomphe /data
COPY --from=build /opt/triomphe /opt/triomphe
ENV PATH=/opt/triomphe/bin:$PATH TRIOMPHE_HOST=0.0.0.0 TRIOMPHE_DATA_DIR=/data
USER 10001
EXPOSE 8000
ENTRYPOINT ["triomphe"]
CMD ["serve"]
