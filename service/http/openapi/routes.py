"""Serves the document, and an interactive reference that loads nothing from outside."""

import asyncio
import functools
import importlib.util
from collections.abc import Sequence
from pathlib import Path

from service.http import ANYONE, Call, Operation, Reply, route
from service.http.openapi.document import describe, rendered
from service.runtime.errors import Problem

_PAGE = b"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Triomphe API reference</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<main id="reference"></main>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
_START = b"""SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  displayOperationId: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
});
"""
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_ASSETS = {"swagger-ui.css": "text/css", "swagger-ui-bundle.js": "text/javascript"}


def reference_for(operations: Sequence[Operation]) -> tuple[Operation, ...]:
    document = functools.cache(lambda: rendered(describe(operations)).encode())

    @route("GET", "/openapi.json", access=ANYONE, documented=False)
    async def get_openapi(call: Call) -> bytes:
        return await asyncio.to_thread(document)

    return get_openapi, get_reference, get_reference_asset


@route("GET", "/docs", access=ANYONE, documented=False)
async def get_reference(call: Call) -> Reply:
    return Reply(_PAGE, media_type="text/html", headers={"content-security-policy": _POLICY})


@route("GET", "/docs/{name}", access=ANYONE, documented=False)
async def get_reference_asset(call: Call, name: str) -> Reply:
    if name == "start.js":
        return Reply(_START, media_type="text/javascript")
    if name not in _ASSETS:
        raise Problem("not_found", "There is no such file.")
    content = await asyncio.to_thread(_swagger_ui, name)
    return Reply(content, media_type=_ASSETS[name], headers={"cache-control": "max-age=86400"})


@functools.cache
def _swagger_ui(name: str) -> bytes:
    # Found, not imported: we want the package's files and none of its code.
    package = importlib.util.find_spec("swagger_ui")
    if package is None or package.origin is None:
        raise Problem("not_found", "The reference needs the package swagger-ui-py.")
    return (Path(package.origin).parent / "static" / name).read_bytes()
