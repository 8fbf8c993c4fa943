"""Takes the one busiest operation past Litestar, whose layers are a tenth of the cost of a move."""

import re
from dataclasses import replace
from typing import Any

from litestar import Litestar

from service.http.endpoint import Endpoint, problem_reply
from service.http.operation import PATH_PARAMETER, Operation
from service.runtime import shares


class RouterBypass:
    """The operation is the move, which waits for no slice and must not stream.

    It stays in Litestar too, for all that is not matched here.
    """

    def __init__(self, app: Litestar, operation: Operation) -> None:
        self._app = app
        self._method = operation.method
        self._match = re.compile(PATH_PARAMETER.sub(r"(?P<\1>[^/]+)", operation.path)).fullmatch
        self._endpoint = Endpoint(replace(operation, runs_in_slices=False))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope.get("method") != self._method or not (match := self._match(scope["path"])):
            await self._app(scope, receive, send)
            return
        shares.note_move()
        scope["app"], scope["path_params"] = self._app, match.groupdict()
        try:
            await self._endpoint.serve(scope, receive, send)
        except Exception as error:
            await problem_reply(error).send(send)
