"""Who is making a request, and what they may do."""

from dataclasses import dataclass
from typing import Literal, get_args

Role = Literal["player", "organizer", "admin"]  # each may do what those before it may
Scope = Literal["read", "play", "direct", "organize", "account"]

ROLES: tuple[Role, ...] = get_args(Role)
SCOPES: tuple[Scope, ...] = get_args(Scope)


@dataclass(frozen=True, slots=True)
class Caller:
    id: str
    name: str
    role: Role
    token_id: str
    token_digest: bytes
    scopes: frozenset[Scope]
    issued_at: int = 0
    expires_at: int | None = None
    backend: str | None = None
    """The back end whose player this is."""
    is_backend: bool = False
    """The token is a back end's key, and `id` is that back end's."""
    reads_all_games: bool = False

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    def ranks_as(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)
