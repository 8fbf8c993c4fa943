"""One request, as a handler sees it."""

import asyncio
import ipaddress
import re
from collections.abc import Mapping
from typing import Any, Protocol

from service.access.accounts import signed_in
from service.access.caller import Caller
from service.http.rate_limit import RateLimit
from service.runtime import ids
from service.runtime.errors import invalid
from service.runtime.parts import Part
from service.settings import Settings
from service.storage.base import Database
from service.storage.redis_link import RedisLink

MAX_KEY_LENGTH = 255


class Authenticator(Protocol):
    async def authenticate(self, token: str) -> Caller | None: ...

    async def redeem(self, ticket: str) -> Caller | None: ...

    def is_known_to_stand(self, caller: Caller) -> bool: ...

    async def is_current(self, caller: Caller) -> bool: ...


class ServingNode(Protocol):
    """What any request may need of its process. A feature's own parts come from `use`."""

    @property
    def settings(self) -> Settings: ...

    @property
    def stopping(self) -> asyncio.Event: ...

    @property
    def db(self) -> Database: ...

    @property
    def redis(self) -> RedisLink | None: ...

    @property
    def rate_limit(self) -> RateLimit | None: ...

    @property
    def accounts(self) -> Authenticator: ...

    @property
    def parts(self) -> Mapping[type, Any]: ...


class Call:
    __slots__ = (
        "_client",
        "_headers",
        "_ids_made",
        "_scheme",
        "caller",
        "id_seed",
        "node",
        "raw_body",
    )

    def __init__(
        self,
        node: ServingNode,
        headers: dict[bytes, bytes],
        client: tuple[str, int] | None,
        scheme: str = "http",
    ) -> None:
        self.node = node
        self.caller: Caller | None = None
        self.raw_body = b""
        self.id_seed: bytes | None = None
        self._client = client
        self._headers = headers
        self._ids_made = 0
        self._scheme = scheme

    @property
    def origin(self) -> str:
        """Where people reach this service, as in `https://host`."""
        if public_url := self.node.settings.public_url:
            return public_url.rstrip("/")
        host = self.header("host") or ""
        if not re.fullmatch(r"[\w.:\[\]-]{1,260}", host, re.ASCII):
            raise invalid("Host", "it must be this server's name, and its port")
        return f"{self._scheme}://{host}"

    @property
    def player(self) -> Caller:
        """The caller, who must have sent a token."""
        return signed_in(self.caller)

    @property
    def player_id(self) -> str | None:
        return self.caller.id if self.caller else None

    @property
    def address(self) -> str:
        """Whom to count a caller without a token as. Behind a trusted proxy, its client."""
        host = self._client[0] if self._client else "unknown"
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return host
        if isinstance(address, ipaddress.IPv4Address):
            return host
        # One subscriber has a whole /64.
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))

    @property
    def idempotency_key(self) -> str | None:
        key = self.header("idempotency-key")
        if key is not None and not 1 <= len(key) <= MAX_KEY_LENGTH:
            raise invalid("Idempotency-Key", f"it must have 1 to {MAX_KEY_LENGTH} characters")
        return key

    @property
    def retry_id(self) -> str | None:
        """What a request with an Idempotency-Key has in common with its retries."""
        return None if self.id_seed is None else ids.derived_id(self.id_seed, 0)

    def use[T: Part](self, kind: type[T]) -> T:
        """This node's one instance of a feature's class."""
        part: T = self.node.parts[kind]
        return part

    def header(self, lower_case_name: str) -> str | None:
        value = self._headers.get(lower_case_name.encode())
        return None if value is None else value.decode("latin-1")

    def new_id(self) -> str:
        """An id for something that this request makes.

        A retry with the same Idempotency-Key draws the same ids in the same order, so what an
        attempt made just before a crash is found again, and not made twice.
        """
        if self.id_seed is None:
            return ids.new_id()
        self._ids_made += 1
        return ids.derived_id(self.id_seed, self._ids_made)
