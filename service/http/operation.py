"""One declaration of an operation, from which it is both served and documented."""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Literal, TypedDict, Unpack, get_type_hints

from service.access.backends import ForBackends
from service.access.caller import Role, Scope
from service.http.call import Call
from service.http.decoding import MAX_BODY_BYTES
from service.http.rules import Rule

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
Handler = Callable[..., Awaitable[Any]]

# What a repeated Idempotency-Key gets: the stored reply; whatever the handler decides; or, where
# the reply holds a secret that is never stored, a refusal.
Keys = Literal["stored", "own", "once"]

PATH_PARAMETER = re.compile(r"\{(\w+)\}")


class Declaration(TypedDict, total=False):
    status: int
    scope: Scope | None  # None when no token is needed
    backends: ForBackends
    tickets: bool  # also takes `?ticket=` for a token
    keys: Keys
    cost: int  # how many requests it counts as against the rate limit
    max_body: int
    errors: tuple[str, ...]  # besides those that follow from the rest
    returns: Any  # the type of the JSON reply, where the handler encodes it itself
    example: Any
    body_example: Any
    accepts: Mapping[str, str]  # media types of a `bytes` body, each with an example
    produces: Mapping[str, str]  # media types of a reply that is not JSON, each with an example
    streams: Any  # the type of each event or line, where the reply is a stream of JSON
    headers: Mapping[str, Any]  # request headers that it reads, each with its annotated type
    may_be_empty: str  # when the reply is 204 instead
    documented: bool
    also: Mapping[int, tuple[Any, Any, str]]  # other successes: type, example, query parameter
    runs_in_slices: bool  # False where play itself waits for it, and it costs no more than a move


@dataclass(frozen=True, kw_only=True, slots=True)
class Operation:
    method: Method
    path: str
    handler: Handler
    access: Rule
    takes_allowed: bool = False
    path_types: Mapping[str, Any]
    query: Any
    body: Any
    returns: Any
    status: int = 200
    scope: Scope | None = None
    backends: ForBackends = "refused"
    tickets: bool = False
    keys: Keys = "stored"
    cost: int = 1
    max_body: int = MAX_BODY_BYTES
    errors: tuple[str, ...] = ()
    example: Any = None
    body_example: Any = None
    accepts: Mapping[str, str] = field(default_factory=dict)
    produces: Mapping[str, str] = field(default_factory=dict)
    streams: Any = None
    headers: Mapping[str, Any] = field(default_factory=dict)
    may_be_empty: str = ""
    documented: bool = True
    also: Mapping[int, tuple[Any, Any, str]] = field(default_factory=dict)
    runs_in_slices: bool = True

    @property
    def id(self) -> str:
        return self.handler.__name__

    @property
    def role(self) -> Role:
        return self.access.role

    async def answer(self, call: Call, **arguments: Any) -> Any:
        """What the handler returns, if the policy allows the request."""
        if self.access.ask:
            allowed = await self.access.ask(call, **arguments)
            if self.takes_allowed:
                arguments["allowed"] = allowed
        return await self.handler(call, **arguments)

    @property
    def description(self) -> str:
        return inspect.getdoc(self.handler) or ""

    @property
    def is_api(self) -> bool:
        """Pages, health and metrics are not: they read no token and count against no limit."""
        return self.path.startswith("/v1/")


def route(
    method: Method, path: str, *, access: Rule, **declared: Unpack[Declaration]
) -> Callable[[Handler], Operation]:
    """Declares `async def operation_id(call, <path parameters>, query, body, allowed)`.

    The annotations give the types that are decoded and documented, and the docstring gives the
    summary and description. The handler returns a Struct, encoded JSON, None, a Reply or a Stream.
    """

    def declare(handler: Handler) -> Operation:
        hints = get_type_hints(handler, include_extras=True)
        declared.setdefault("returns", hints["return"])
        if access.role != "player" and declared.get("scope") is None:
            raise TypeError(f"{path} needs a role, which is checked only with a scope")
        return Operation(
            method=method,
            path=path,
            handler=handler,
            access=access,
            takes_allowed="allowed" in hints,
            path_types={name: hints[name] for name in PATH_PARAMETER.findall(path)},
            query=hints.get("query"),
            body=hints.get("body"),
            **declared,
        )

    return declare


def routes_in(*modules: ModuleType) -> list[Operation]:
    """Every route that these modules declare, in their order."""
    return [
        one
        for module in modules
        for one in vars(module).values()
        if isinstance(one, Operation) and one.handler.__module__ == module.__name__
    ]
