"""What a tournament's events do to its games. All of it commits with those events, or none."""

from collections.abc import Sequence

from domain.events.base import GAME, Actor
from domain.game.commands import ReplaceTable, UndoForfeit
from domain.tournament import keys
from domain.tournament.decide import already_begun
from domain.tournament.events import (
    RoundOpened,
    RoundRedrawn,
    RoundTakenBack,
    Table,
    TableReopened,
    TournamentFact,
)
from domain.tournament.redraw import left_out
from domain.tournament.state import Tournament
from domain.tournament.tables import create_table, key_number, secret_after_forfeit
from service.features.games.change import Change
from service.features.games.games import Games
from service.features.tournaments import store
from service.features.tournaments.store import LoadedTournament
from service.runtime.shares import sliced
from service.storage.base import Database, Duplicate


class TableChanges:
    """Raises RefusedError if a game does not allow it, and Duplicate if one has moved on."""

    def __init__(self, db: Database, games: Games) -> None:
        self._db = db
        self._games = games

    async def of(
        self, before: Tournament, after: LoadedTournament, facts: Sequence[TournamentFact], now: int
    ) -> list[Change]:
        changes = []
        for fact in facts:
            match fact:
                case RoundOpened(number, tables):
                    changes += await self._made(after, number, tables, now)
                case RoundRedrawn(number, tables):
                    old = before.rounds[-1].tables
                    changes += await self._replaced(number, left_out(old, tables), now)
                    changes += await self._made(after, number, left_out(tables, old), now)
                case RoundTakenBack(number):
                    changes += await self._replaced(number, before.rounds[-1].tables, now)
                case TableReopened():
                    changes.append(await self._reopened(after, fact, now))
        return changes

    async def _made(
        self, loaded: LoadedTournament, number: int, tables: Sequence[Table], now: int
    ) -> list[Change]:
        deals = await store.uploaded_deals(self._db, loaded.state.id, number)
        made = []
        async for table in sliced(tables):
            key = keys.round_key(loaded.secret, key_number(number, table))
            made.append(self._games.plan(create_table(loaded.state, table, key, deals, now)))
        return made

    async def _replaced(self, number: int, tables: Sequence[Table], now: int) -> list[Change]:
        replaced = []
        async for table in sliced(tables):
            snapshot = await self._games.snapshot(table.game)
            if snapshot.game.table_replaced:
                raise Duplicate
            if snapshot.game.begun:
                raise already_begun(number, table.number)
            replaced.append(self._games.plan_on(snapshot, ReplaceTable(now, GAME)))
        return replaced

    async def _reopened(self, loaded: LoadedTournament, fact: TableReopened, now: int) -> Change:
        state = loaded.state
        game = state.rounds[fact.round - 1].tables[fact.table - 1].game
        snapshot = await self._games.snapshot(game)
        if snapshot.game.seq + 1 != fact.seq:
            raise Duplicate
        key = keys.round_key(loaded.secret, state.unshown_key(fact.round))
        secret = secret_after_forfeit(state, game, fact.seq, key)
        undo = UndoForfeit(now, Actor("director", fact.director), secret)
        return self._games.plan_on(snapshot, undo)
