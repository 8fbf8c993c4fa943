"""A browser that asks for a wrong address gets a page, where a program gets a problem."""

from typing import Any

from litestar import Request, Response
from litestar.exceptions import NotFoundException

from service.features.site.routes import not_found_page
from service.http.endpoint import answer_with_problem
from service.runtime.errors import Problem


def answer_wrong_address(
    request: Request[Any, Any, Any], error: NotFoundException | Problem
) -> Response[bytes]:
    is_missing = isinstance(error, NotFoundException) or error.code == "not_found"
    wants_page = "text/html" in request.headers.get("accept", "")
    if not (is_missing and wants_page) or request.url.path.startswith("/v1/"):
        return answer_with_problem(request, error)
    page = not_found_page()
    headers = {name.decode(): value.decode() for name, value in page.headers}
    return Response(page.content, status_code=page.status, headers=headers, media_type="text/html")
