"""Who directs a game: admins and those appointed, but nobody over deals that they play."""

from typing import Literal, Protocol

from domain.state.game import Game
from projections.standings.changes import StandingChange
from service.caller import Caller
from service.directors.shapes import GameRights


class Appointments(Protocol):
    """What only the tournaments know."""

    async def role_at(self, game: Game, player: str) -> Literal["player", "director"] | None: ...
    async def directed_by(self, player: str) -> list[str]: ...
    async def appeals_at(self, game: Game) -> tuple[str, ...]: ...
    async def has_finished(self, tournament: str) -> bool: ...
    async def standings_if(self, game: Game) -> list[StandingChange]: ...


class DirectorRights:
    def __init__(self, tournaments: Appointments) -> None:
        self.tournaments = tournaments

    async def may_direct(self, caller: Caller, game: Game) -> bool:
        return (await self.of(caller, game)).director

    async def of(self, caller: Caller | None, game: Game) -> GameRights:
        if caller is None or "direct" not in caller.scopes or game.has_played(caller.id):
            return GameRights(False)
        if any(seat.reserved == caller.id for seat in game.seats):
            return GameRights(False)
        if game.created.tournament is None:
            directs = caller.is_admin or caller.id in game.created.directors
            return GameRights(directs, directs, directs)
        # Other tables play the same deals, and the directors may have changed since this began.
        role = await self.tournaments.role_at(game, caller.id)
        if role == "player":
            return GameRights(False)
        directs, committee = (
            role == "director" or caller.is_admin,
            await self.tournaments.appeals_at(game),
        )
        hears_appeals = caller.id in committee if committee else directs
        return GameRights(directs or hears_appeals, directs, hears_appeals)

    async def may_hear(self, caller: Caller, game: Game, *, appeal: bool) -> bool:
        rights = await self.of(caller, game)
        return rights.appeals if appeal else rights.first_hearing

    async def tournaments_of(self, director: Caller) -> list[str]:
        return await self.tournaments.directed_by(director.id)
