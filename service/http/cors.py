"""Lets pages on other sites call the API. It uses no cookies, so by default any site may."""

from service.http.replies import Headers, Reply

_EXPOSED = (
    b"access-control-expose-headers",
    b"retry-after, x-request-id, content-disposition, etag",
)

PREFLIGHT = Reply(
    status=204,
    headers={
        "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
        "access-control-allow-headers": (
            "authorization, cache-control, content-type, idempotency-key, if-none-match, "
            "last-event-id, x-request-id"
        ),
        "access-control-max-age": "7200",
    },
)


class Cors:
    def __init__(self, origins: str) -> None:
        self._origins = {each.strip().rstrip("/").lower().encode() for each in origins.split(",")}

    def headers_for(self, origin: bytes) -> Headers:
        if b"*" in self._origins:
            return [(b"access-control-allow-origin", b"*"), _EXPOSED]
        if origin in self._origins:
            return [(b"access-control-allow-origin", origin), _EXPOSED, (b"vary", b"origin")]
        return [(b"vary", b"origin")]
