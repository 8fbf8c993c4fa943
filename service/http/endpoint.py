"""Serves an operation: who calls, what they sent, the handler, the reply.

Litestar routes to these, and they read the request themselves: its parameter binding is lax about
types, and costs more than deciding a move does.
"""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Iterable
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Send

from service.http import admission
from service.http.call import Call
from service.http.decoding import BodyDecoder, check_bounds, decode_query, parse_query
from service.http.idempotency import KeptReplies
from service.http.observer import EXCHANGE, Exchange
from service.http.operation import PATH_PARAMETER, Operation
from service.http.replies import Reply, Stream
from service.runtime import errors, shares
from service.runtime.errors import Problem
from service.storage.base import StoreUnavailable

log = logging.getLogger(__name__)

_encode = msgspec.json.Encoder().encode


class Endpoint:
    def __init__(self, operation: Operation) -> None:
        self.operation = operation
        self._id = operation.id
        self._is_api = operation.is_api
        self._runs_in_slices = operation.is_api and operation.runs_in_slices
        self._stores_replies = operation.method == "POST" and operation.keys != "own"
        is_json = operation.body not in (None, bytes)
        self._decode = BodyDecoder(operation.body) if is_json else bytes

    async def serve(self, scope: Any, receive: Receive, send: Send) -> None:
        operation = self.operation
        exchange: Exchange = scope[EXCHANGE]
        exchange.operation = self._id
        call = Call(scope["app"].state["node"], exchange.headers, scope["client"], scope["scheme"])

        parameters = parse_query(scope["query_string"]) if scope["query_string"] else {}
        if self._is_api:
            ticket = parameters.pop("ticket", None) if operation.tickets else None
            await admission.admit(call, operation, ticket)
            exchange.player = call.player_id

        arguments = self._path_arguments(scope["path_params"])
        if operation.query is not None:
            arguments["query"] = decode_query(parameters, operation.query)
        elif parameters and self._is_api:
            raise errors.invalid(next(iter(parameters))[:64], "there is no such parameter")
        if operation.body is not None:
            call.raw_body = await _read_body(call, receive, operation.max_body)
            arguments["body"] = self._decode(call.raw_body)

        await _let_others_catch_up()
        has_key = self._is_api and operation.method == "POST" and call.idempotency_key
        if has_key and self._stores_replies and call.caller:
            target = b"%s?%s" % (scope["path"].encode(), scope["query_string"])
            handle = functools.partial(self._handle, call, arguments)
            reply = await call.use(KeptReplies).once(call, target, handle, keys=operation.keys)
        else:
            reply = await self._handle(call, arguments)

        if type(reply) is bytes:
            await _let_others_catch_up()
            if not exchange.send_json_at_once(scope, operation.status, reply):
                await Reply(reply, status=operation.status).send(send)
        elif isinstance(reply, Reply):
            await reply.send(send)
        elif scope["method"] == "HEAD":
            await reply.send_head(send)
        else:
            if requester := shares.current_requester.get():
                requester.is_streaming = True
            exchange.stream = lambda send, receive: reply.send(
                send,
                receive,
                lambda: admission.is_still_admitted(call),
                lambda: admission.is_surely_admitted(call),
            )

    async def _handle(self, call: Call, arguments: dict[str, Any]) -> Any:
        is_long_poll = getattr(arguments.get("query"), "wait", 0)
        if self._runs_in_slices and not is_long_poll:
            async with shares.in_slices():
                return await self._answer(call, arguments)
        reply = await self._answer(call, arguments)
        if is_long_poll and not await admission.is_still_admitted(call):
            # The token or its holder changed during the wait, so the policy must be asked again.
            await admission.admit(call, self.operation, None)
            at_once = msgspec.structs.replace(arguments["query"], wait=0)
            return await self._answer(call, arguments | {"query": at_once})
        return reply

    async def _answer(self, call: Call, arguments: dict[str, Any]) -> Any:
        result = await self.operation.answer(call, **arguments)
        if isinstance(result, (bytes, Reply, Stream)):
            return result
        return Reply(status=204) if result is None else _encode(result)

    def _path_arguments(self, texts: dict[str, str]) -> dict[str, Any]:
        arguments = {}
        for name, shape in self.operation.path_types.items():
            text = texts[name]
            try:
                value = text if shape is str else msgspec.convert(text, shape, strict=False)
                if self.operation.backends != "only":  # there a bad id is the caller's own, and 400
                    check_bounds(value)
            except msgspec.ValidationError, Problem:
                raise Problem("not_found", f"Nothing has that `{name}`.") from None
            arguments[name] = value
        return arguments


def handlers_for(operations: Iterable[Operation]) -> list[HTTPRouteHandler]:
    """One for each path, since Litestar answers OPTIONS with the methods of only the first."""
    by_path: dict[str, dict[Any, Endpoint]] = {}
    for operation in operations:
        by_method = by_path.setdefault(operation.path, {})
        by_method[operation.method] = Endpoint(operation)
        if operation.method == "GET":
            by_method["HEAD"] = by_method["GET"]
    return [_handler(path, by_method) for path, by_method in by_path.items()]


def problem_reply(error: Exception) -> Reply:
    problem = _as_problem(error)
    return Reply(
        _encode(problem.details()),
        status=problem.status,
        headers=problem.headers,
        media_type=errors.MEDIA_TYPE,
    )


def answer_with_problem(_: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    reply = problem_reply(error)
    headers = {name.decode(): value.decode() for name, value in reply.headers}
    return Response(
        reply.content, status_code=reply.status, headers=headers, media_type=errors.MEDIA_TYPE
    )


def _handler(path: str, by_method: dict[Any, Endpoint]) -> HTTPRouteHandler:
    def serve(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        return by_method[scope["method"]].serve(scope, receive, send)

    async def hand_over() -> ASGIApp:
        return serve

    return HTTPRouteHandler(
        PATH_PARAMETER.sub(r"{\1:str}", path),
        http_method=list(by_method),
        status_code=200,  # unused, but Litestar's default for DELETE forbids a return value
    )(hand_over)


def _let_others_catch_up() -> Awaitable[None]:
    """Requests that go through a step together find its code in the processor's caches."""
    return asyncio.sleep(0)


async def _read_body(call: Call, receive: Any, limit: int) -> bytes:
    chunks = []
    size = 0
    announced = int(call.header("content-length") or 0)
    while size <= limit and announced <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise errors.invalid("body", "the connection closed before its end")
        chunks.append(message["body"])
        size += len(chunks[-1])
        if size <= limit and not message["more_body"]:
            return b"".join(chunks)
    raise Problem("too_large", f"Keep the body to {limit:,} bytes.")


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case StoreUnavailable():
            log.warning("%s", error)
            return Problem(
                "unavailable",
                "The database is not answering, and this request may or may not have taken "
                "effect. Send it again, with the same Idempotency-Key if it had one.",
            )
        case HTTPException(status_code=404):
            return Problem("not_found", "There is no such path. /docs lists them all.")
        case HTTPException(status_code=405, headers={"allow": allowed}):
            problem = Problem("method_not_allowed", f"This path takes {allowed}.")
            problem.headers["allow"] = allowed
            return problem
        case HTTPException(status_code=400):
            return Problem("invalid_request", f"{error.detail}.")
    log.error("A request failed", exc_info=error)
    return Problem("internal", "The server failed. Tell its operator this reply's X-Request-Id.")
