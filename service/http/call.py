"""One request, as a handler sees it."""

import ipaddress
from typing import TYPE_CHECKING

from service import ids
from service.accounts.caller import Caller, Role, Scope
from service.http.problems import Problem, invalid

if TYPE_CHECKING:
    from service.node import Node

MAX_KEY_LENGTH = 255


class Call:
    __slots__ = ("_client", "_headers", "_ids_made", "caller", "id_seed", "node", "raw_body")

    def __init__(
        self, node: "Node", headers: dict[bytes, bytes], client: tuple[str, int] | None
    ) -> None:
        self.node = node
        self.caller: Caller | None = None
        self.raw_body = b""
        self.id_seed: bytes | None = None
        self._client = client
        self._headers = headers
        self._ids_made = 0

    @property
    def player(self) -> Caller:
        """The caller, who must have sent a token."""
        if self.caller is None:
            raise Problem(
                "unauthenticated",
                "Send `Authorization: Bearer TOKEN`. POST /v1/players gives a token.",
            )
        return self.caller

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
        if address.version == 4:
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

    def require(self, scope: Scope, role: Role = "player") -> None:
        caller = self.player
        if not caller.ranks_as(role):
            raise Problem("forbidden", f"This needs the role `{role}`. Ask an admin for it.")
        if scope not in caller.scopes:
            raise Problem("forbidden", f"This needs a token with the scope `{scope}`.")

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
