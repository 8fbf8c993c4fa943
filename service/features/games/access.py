"""Brings the policy the facts about a game, and logs a director's look before it is taken."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from domain.events.base import Actor
from domain.game.commands import Look
from domain.state.game import Game
from domain.tournament.state import Tournament
from domain.view.redaction import Viewer
from service.access import games as policy
from service.access.caller import Caller
from service.access.games import AtGame, Cards
from service.features.games.games import Games
from service.features.games.snapshot import Snapshot
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database

type ReadTournament = Callable[[str], Awaitable[Tournament]]


class VisibleGame(NamedTuple):
    """A game, and what a caller may see of it up to that snapshot."""

    snapshot: Snapshot
    viewer: Viewer


class Access(Part):
    def __init__(self, db: Database, games: Games, tournament: ReadTournament) -> None:
        self._db = db
        self._games = games
        self._tournament = tournament

    async def with_all_facts(self, at: AtGame) -> AtGame:
        if at.caller and at.caller.is_backend:
            at = at._replace(has_its_player=await self._has_player_of(at.caller.id, at.game))
        tournament = at.game.created.tournament
        if tournament and at.caller and not at.tournament:
            return at._replace(tournament=await self._tournament(tournament))
        return at

    async def ask[T](self, deed: Callable[[AtGame], T], at: AtGame) -> T:
        """Reads more facts only after a refusal, which spares players and spectators that."""
        try:
            return deed(at)
        except Problem:
            return deed(await self.with_all_facts(at))

    async def admit(self, game: Game, caller: Caller | None, invite: str | None) -> None:
        await self.ask(policy.read, AtGame(game, caller, invite))

    async def open(
        self, game_id: str, caller: Caller | None, invite: str | None = None
    ) -> Snapshot:
        """The game, caught up, for a caller who may read it."""
        snapshot = await self._games.snapshot(game_id)
        await self.admit(snapshot.game, caller, invite)
        return snapshot

    async def show(
        self, snapshot: Snapshot, caller: Caller | None, deed: Callable[[AtGame], Cards]
    ) -> VisibleGame:
        """For a caller who is admitted. Show them no later game than the one that this gives."""
        cards = await self.ask(deed, AtGame(snapshot.game, caller))
        if cards.is_look and caller and (by := Actor("director", caller.id)) not in snapshot.looked:
            snapshot = (await self._games.submit(snapshot.game.id, Look(now_ms(), by))).snapshot
        return VisibleGame(snapshot, cards.viewer)

    async def _has_player_of(self, backend: str, game: Game) -> bool:
        """Erased players count, of whom the cache of names knows nothing."""
        sql = "SELECT backend FROM players WHERE id = ANY($1)"
        return any(row[0] == backend for row in await self._db.fetch(sql, policy.seated_at(game)))
