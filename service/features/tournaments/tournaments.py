"""Reads tournaments and appends to them. A round's games commit with the event that opens it."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from inspect import isawaitable
from typing import NamedTuple

from domain.events.base import Actor
from domain.events.game import SetDeal
from domain.state.game import Game
from domain.tournament import commands, keys, log
from domain.tournament.decide import decide
from domain.tournament.events import Conditions, TableScored, TournamentEvent, TournamentFact
from domain.tournament.outdated import Outdated, is_corrected, outdated, outdated_if
from domain.tournament.state import Tournament, evolve
from domain.tournament.tables import fit_deal, result_of
from projections.standings.changes import StandingChange, changes_if
from service.access import tournaments as policy
from service.access.caller import Caller
from service.access.tournaments import AtTournament
from service.eventlog.aggregate import RetryKey
from service.eventlog.cache import LogCache
from service.eventlog.log import TournamentLog
from service.eventlog.repository import Change, Outcome, Repository
from service.eventlog.rows import Append, TournamentEventRow
from service.features.games.change import Change as GameChange
from service.features.games.games import Games
from service.features.tournaments import store
from service.features.tournaments.estimates import time_to_pair, time_to_rank
from service.features.tournaments.shapes import DrawChange
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.table_changes import TableChanges
from service.runtime.caches import Cache, Caches
from service.runtime.clock import now_ms
from service.runtime.costly import run_costly
from service.runtime.errors import Problem, refusals_as_problems, unless_refused
from service.runtime.parts import Part
from service.runtime.shares import sliced
from service.storage.base import Database, Duplicate, Transaction

CACHED_TOURNAMENTS = 200

CommandFor = Callable[[Tournament], commands.Command | Awaitable[commands.Command]]
OwnRows = Callable[[Transaction], Awaitable[None]]
AppendStep = Callable[[Transaction, log.Head, Sequence[log.Entry]], Awaitable[object]]


class _Request(NamedTuple):
    command: commands.Command | CommandFor
    by: Actor
    new_name: str | None


class _Outcome(Outcome[LoadedTournament, TournamentEvent], frozen=True):
    tables: Sequence[GameChange] = ()


class Tournaments(Repository[LoadedTournament, _Request, _Outcome], Part):
    outcome = _Outcome
    not_found = staticmethod(policy.no_such_tournament)
    decides_on_cached = False  # seating a round costs too much to risk doing it twice
    most_attempts = 50

    def __init__(self, db: Database, games: Games, caches: Caches) -> None:
        self.log = TournamentLog(db)
        in_play = caches.of_objects(
            "tournaments_in_play", CACHED_TOURNAMENTS, bytes_each=50_000, reserved=True
        )
        ended = caches.of_objects("ended_tournaments", CACHED_TOURNAMENTS, bytes_each=50_000)
        super().__init__(db, LogCache(self.log, store.advanced, in_play, ended))
        self.listeners.append(lambda change: games.announce(change.outcome.tables))
        self.append_steps: list[AppendStep] = []
        """Each writes another feature's rows in the transaction of every append."""
        self._games = games
        self._table_changes = TableChanges(db, games)
        self._outdated: Cache[bytes, Outdated | None]
        self._outdated = caches.of_objects("outdated_draws", CACHED_TOURNAMENTS, bytes_each=1000)

    async def state(self, tournament: str) -> Tournament:
        return (await self.snapshot(tournament)).state

    async def facts(
        self, loaded: LoadedTournament, caller: Caller | None, invite: str | None
    ) -> AtTournament:
        """For the policy. Membership costs a query, so it is looked up only where it matters."""
        at = AtTournament(loaded.state, loaded.secret, caller, invite)
        if caller is None or policy.may_read(at):
            return at
        return at._replace(is_member=await store.is_member(self._db, at.state.id, caller.id))

    async def may_read(self, tournament: str, caller: Caller | None) -> bool:
        return policy.may_read(await self.facts(await self.snapshot(tournament), caller, None))

    async def standings_if(self, game: Game) -> list[StandingChange]:
        """How the standings would move if this table's official result were that of `game`."""
        if (found := await self._scored(game)) is None:
            return []
        state, scored = found
        players = [player for entrant in state.entrants for player in entrant.players]
        rows = await self._db.fetch("SELECT id, name FROM players WHERE id = ANY($1)", players)
        names = {player: name for player, name in rows if name}
        return await run_costly(changes_if, state, scored, names, microseconds=time_to_rank(state))

    async def draw_change(self, loaded: LoadedTournament) -> DrawChange | None:
        """How the open round differs from what the results now call for."""
        if not (loaded.state.open_round and is_corrected(loaded.state)):
            return None
        if (head := loaded.head.hash) not in self._outdated:
            found = await run_costly(
                outdated, loaded.state, microseconds=time_to_pair(loaded.state)
            )
            self._outdated[head] = found
        else:
            found = self._outdated.get(head)
        return await self._as_change(loaded.state, found)

    async def draw_change_if(self, game: Game) -> DrawChange | None:
        """What would become of later rounds if this table's official result were that of `game`."""
        if (found := await self._scored(game)) is None:
            return None
        state, scored = found
        change = await run_costly(outdated_if, state, scored, microseconds=time_to_pair(state))
        return await self._as_change(state, change)

    async def _scored(self, game: Game) -> tuple[Tournament, TableScored] | None:
        """A game's tournament, and its result there, if it is a table that has ended."""
        if game.created.tournament is None or not game.ended:
            return None
        state = await self.state(game.created.tournament)
        table = state.table_of(game.id)
        return table and (state, TableScored(*table, result_of(game, b"", state.version)))

    async def _as_change(self, state: Tournament, found: Outdated | None) -> DrawChange | None:
        if found is None:
            return None
        tables = [table.number for table in found.tables]
        if state.rounds[found.round - 1].closed:
            return DrawChange(found.round, "stands", tables, begun=tables)
        games = await self._games.cache.catch_up_all(table.game for table in found.tables)
        in_play = {one.game.id for one in games if one.game.begun and not one.game.table_replaced}
        if begun := [table.number for table in found.tables if table.game in in_play]:
            return DrawChange(found.round, "stands", tables, begun)
        if not state.knockout:
            return DrawChange(found.round, "can_be_redrawn", tables, [])
        return DrawChange(
            found.round, "redrawn" if found.can_be_drawn else "taken_back", tables, []
        )

    async def directed_by(self, player: str) -> list[str]:
        sql = "SELECT tournament FROM tournament_directors WHERE player = $1"
        return [row[0] for row in await self._db.fetch(sql, player)]

    async def create(
        self,
        tournament: str,
        name: str,
        organizer: str,
        conditions: Conditions,
        directors: Sequence[str],
        appeals: Sequence[str] = (),
    ) -> LoadedTournament:
        secret, now = secrets.token_bytes(32), now_ms()
        create = commands.Create(tournament, organizer, conditions, keys.commitment(secret))
        facts = accepted(None, create)
        appoint = commands.Appoint(tuple(dict.fromkeys(directors)), tuple(dict.fromkeys(appeals)))
        facts += accepted(evolve(None, facts[0]), appoint)
        head, entries = log.record(None, facts, now, Actor("director", organizer))
        # A duplicate is a retry of this very request, whose first attempt did commit.
        with suppress(Duplicate):
            async with self._db.transaction() as tx:
                await store.insert(tx, head.state, name, secret, now)
                await self.log.write(tx, [Append(_rows(tournament, entries, None))])
                await store.list_changes(tx, head, entries)
        return await self.snapshot(tournament)

    async def upload_deals(self, tournament: str, deals: Sequence[SetDeal], uploader: str) -> int:
        """Returns how many of `deals` the tournament takes."""
        loaded = await self.snapshot(tournament)
        with refusals_as_problems():
            rounds = await _by_round(loaded, deals)
        seals = tuple(
            keys.seal(keys.round_key(loaded.secret, number), dealt)
            for number, dealt in enumerate(rounds, 1)
        )
        await self.submit(
            tournament,
            commands.UploadDeals(uploader, seals),
            Actor("director", uploader),
            own_rows=lambda tx: store.save_deals(tx, tournament, rounds),
        )
        return sum(map(len, rounds))

    async def submit(
        self,
        tournament: str,
        command: commands.Command | CommandFor,
        by: Actor,
        own_rows: OwnRows | None = None,
        *,
        request: str | None = None,
        new_name: str | None = None,
    ) -> LoadedTournament:
        """`own_rows` and `new_name` are written with the events, in their transaction.

        A `command` that is a function is given the latest state. A `request` that has been carried
        out before gets the tournament as it left it.
        """
        outcome = await self.run(
            tournament,
            _Request(command, by, new_name),
            retry=store.retry_key(request) if request else None,
            own_rows=partial(self._write_rows, own_rows, new_name),
        )
        return outcome.snapshot

    async def _decide(
        self, before: LoadedTournament, request: _Request, retry: RetryKey | None
    ) -> Change[_Outcome] | None:
        command, by, new_name = request
        asked = command(before.state) if callable(command) else command
        facts = await decided(before.state, await asked if isawaitable(asked) else asked)
        if not facts:
            return None
        now = now_ms()
        head, entries = log.record(before.head, facts, now, by)
        rows = _rows(before.id, entries, retry.request_digest.decode() if retry else None)
        name = new_name or before.name
        after = store.loaded_at(head, before, rows, name, before.secret, before.created_at)
        with refusals_as_problems():
            tables = await self._table_changes.of(before.state, after, facts, now)
        return Change(_Outcome(after, entries, tables), Append(rows, before.hash))

    async def _first_outcome(
        self, now: LoadedTournament, request: _Request, retry: RetryKey, seq: int
    ) -> _Outcome:
        return _Outcome(await store.load(self.log, now.id, seq))

    async def _write_rows(
        self, own_rows: OwnRows | None, new_name: str | None, tx: Transaction, outcome: _Outcome
    ) -> None:
        head = outcome.snapshot.head
        await store.list_changes(tx, head, outcome.events)
        if new_name:
            await store.rename(tx, head.state.id, new_name)
        if own_rows:
            await own_rows(tx)
        for step in self.append_steps:
            await step(tx, head, outcome.events)
        if len(await self._games.create_in(tx, outcome.tables)) < len(outcome.tables):
            raise Duplicate  # somebody has just played at one of them


def _rows(
    tournament: str, entries: Sequence[log.Entry], request: str | None
) -> list[TournamentEventRow]:
    return [
        TournamentEventRow(
            tournament, one.event.seq, one.body, one.hash, request if one is entries[-1] else None
        )
        for one in entries
    ]


async def decided(state: Tournament, command: commands.Command) -> list[TournamentFact]:
    pairs = isinstance(command, commands.Start | commands.OpenRound | commands.Redraw) or (
        isinstance(command, commands.Enter) and state.status == "playing"
    )
    return await run_costly(
        accepted, state, command, microseconds=time_to_pair(state) if pairs else 0
    )


def accepted(state: Tournament | None, command: commands.Command) -> list[TournamentFact]:
    return unless_refused(decide(state, command))


async def _by_round(loaded: LoadedTournament, deals: Sequence[SetDeal]) -> list[list[SetDeal]]:
    conditions = loaded.state.conditions
    rounds, each = conditions.rounds, conditions.deals_per_round
    if not (rounds and each):
        raise Problem("illegal_action", "Only a duplicate tournament takes deals.")
    if len(deals) < rounds * each:
        detail = f"The tournament needs {rounds * each} deals, and the file has {len(deals)}."
        raise Problem("unreadable_record", detail)
    round_keys = [keys.round_key(loaded.secret, number) for number in range(1, rounds + 1)]
    return [
        [
            fit_deal(conditions, deals[n], key, n + 1)
            async for n in sliced(range(at * each, (at + 1) * each))
        ]
        for at, key in enumerate(round_keys)
    ]
