"""Who directs a game: admins and those appointed, but nobody over deals that they play."""

from typing import Literal, Protocol

from domain.state.game import Game
from service.caller import Caller


class Appointments(Protocol):
    """What only the tournaments know."""

    async def role_at(self, game: Game, player: str) -> Literal["player", "director"] | None: ...
    async def directed_by(self, player: str) -> list[str]: ...


class DirectorRights:
    def __init__(self, tournaments: Appointments) -> None:
        self._tournaments = tournaments

    async def may_direct(self, caller: Caller, game: Game) -> bool:
        expected = any(seat.reserved == caller.id for seat in game.seats)
        if "direct" not in caller.scopes or expected or game.has_played(caller.id):
            return False
        if game.created.tournament is None:
            return caller.is_admin or caller.id in game.created.directors
        # Other tables play the same deals, and the directors may have changed since this began.
        role = await self._tournaments.role_at(game, caller.id)
        return role == "director" or (caller.is_admin and role != "player")

    async def tournaments_of(self, director: Caller) -> list[str]:
        return await self._tournaments.directed_by(director.id)
