"""Reads tournaments and appends to them. A round's games commit with the event that opens it."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from inspect import isawaitable
from weakref import WeakValueDictionary

from msgspec.structs import replace

from domain.events.base import Actor
from domain.events.game import SetDeal
from domain.refusal import Refusal
from domain.state.game import Game
from domain.tournament import commands, keys, log
from domain.tournament.decide import decide
from domain.tournament.events import Conditions, TableScored, TournamentFact
from domain.tournament.outdated import Outdated, is_corrected, outdated, outdated_if
from domain.tournament.state import Tournament, evolve
from domain.tournament.tables import fit_deal, result_of
from projections.standings.changes import StandingChange, changes_if
from projections.standings.ranking import Standing, standings
from service.access import tournaments as policy
from service.access.caller import Caller
from service.access.tournaments import AtTournament
from service.features.games.games import Games
from service.features.tournaments import store
from service.features.tournaments.shapes import DrawChange
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.table_changes import TableChanges
from service.features.tournaments.working_out import sent_away, worked_out
from service.runtime.bounded import BoundedDict
from service.runtime.clock import now_ms
from service.runtime.errors import Problem, problem_from, refusals_as_problems
from service.runtime.parts import Part
from service.runtime.shares import sliced
from service.storage.base import Database, Duplicate, Transaction

CACHED_TOURNAMENTS = 200
ATTEMPTS = 50
# Seating more players than this can take a search.
QUICKLY_SEATED = 8

CommandFor = Callable[[Tournament], commands.Command | Awaitable[commands.Command]]
OwnRows = Callable[[Transaction], Awaitable[None]]
AppendStep = Callable[[Transaction, log.Head, Sequence[log.Entry]], Awaitable[object]]


class Tournaments(Part):
    def __init__(self, db: Database, games: Games) -> None:
        # Each writes another feature's rows in the transaction of every append.
        self.append_steps: list[AppendStep] = []
        self._db = db
        self._games = games
        self._table_changes = TableChanges(db, games)
        self._cache: BoundedDict[str, LoadedTournament] = BoundedDict(CACHED_TOURNAMENTS)
        self._outdated: BoundedDict[bytes, Outdated | None] = BoundedDict(CACHED_TOURNAMENTS)
        # The primary key settles races between nodes. These spare a node racing itself.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def current(self, tournament: str) -> LoadedTournament:
        cached = self._cache.get(tournament)
        try:
            folded = await (
                store.catch_up(self._db, cached) if cached else store.load(self._db, tournament)
            )
        except Problem:
            self._cache.pop(tournament, None)
            raise
        if folded is None:
            raise policy.no_such_tournament()
        # After a rewind it is shorter than what was cached, and still right.
        if self._cache.get(tournament) is cached:
            self._cache[tournament] = folded
        return folded

    async def state(self, tournament: str) -> Tournament:
        return (await self.current(tournament)).state

    async def facts(
        self, folded: LoadedTournament, caller: Caller | None, invite: str | None = None
    ) -> AtTournament:
        """For the policy. Membership costs a query, so it is looked up only where it matters."""
        at = AtTournament(folded.state, folded.secret, caller, invite)
        if caller is None or policy.may_read(at):
            return at
        return at._replace(is_member=await store.is_member(self._db, at.state.id, caller.id))

    async def may_read(
        self, tournament: str, caller: Caller | None, invite: str | None = None
    ) -> bool:
        return policy.may_read(await self.facts(await self.current(tournament), caller, invite))

    async def standings(self, folded: LoadedTournament) -> list[Standing]:
        return await worked_out(standings, folded.state)

    async def standings_if(self, game: Game) -> list[StandingChange]:
        """How the standings would move if this table's official result were that of `game`."""
        if (found := await self._scored(game)) is None:
            return []
        state, scored = found
        players = [player for entrant in state.entrants for player in entrant.players]
        rows = await self._db.fetch("SELECT id, name FROM players WHERE id = ANY($1)", players)
        names = {player: name for player, name in rows if name}
        return await worked_out(changes_if, state, scored, names)

    async def draw_change(self, folded: LoadedTournament) -> DrawChange | None:
        """How the open round differs from what the results now call for."""
        if not (folded.state.open_round and is_corrected(folded.state)):
            return None
        if (head := folded.head.hash) not in self._outdated:
            self._outdated[head] = found = await seated(outdated, folded.state)
        else:
            found = self._outdated[head]
        return await self._as_change(folded.state, found)

    async def draw_change_if(self, game: Game) -> DrawChange | None:
        """What would become of later rounds if this table's official result were that of `game`."""
        if (found := await self._scored(game)) is None:
            return None
        state, scored = found
        return await self._as_change(state, await seated(outdated_if, state, scored))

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
                await store.insert(tx, LoadedTournament(head, name, secret, now))
                await store.append(tx, head, entries)
        return await self.current(tournament)

    async def upload_deals(self, tournament: str, deals: Sequence[SetDeal], uploader: str) -> int:
        """Returns how many of `deals` the tournament takes."""
        folded = await self.current(tournament)
        with refusals_as_problems():
            rounds = await _by_round(folded, deals)
        seals = tuple(
            keys.seal(keys.round_key(folded.secret, number), dealt)
            for number, dealt in enumerate(rounds, 1)
        )
        await self.submit(
            tournament,
            commands.UploadDeals(uploader, seals),
            Actor("director", uploader),
            beside=lambda tx: store.save_deals(tx, tournament, rounds),
        )
        return sum(map(len, rounds))

    async def submit(
        self,
        tournament: str,
        command: commands.Command | CommandFor,
        by: Actor,
        beside: OwnRows | None = None,
        *,
        request: str | None = None,
    ) -> LoadedTournament:
        """`beside` writes what goes with the events, in their transaction.

        A `command` that is a function is given the latest state. A `request` that has been carried
        out before gets the tournament as it left it.
        """
        async with self._turns.setdefault(tournament, asyncio.Lock()):
            for _ in range(ATTEMPTS):
                folded = await self.current(tournament)
                if request and (seq := await store.seq_after(self._db, tournament, request)):
                    return await store.as_of(self._db, folded, seq)
                asked = command(folded.state) if callable(command) else command
                facts = await decided(folded.state, await asked if isawaitable(asked) else asked)
                if not facts:
                    return folded
                with suppress(Duplicate):
                    return await self._append(folded, facts, by, beside, request)
        raise Problem("unavailable", "The tournament is busy. Try again.")

    async def _append(
        self,
        folded: LoadedTournament,
        facts: list[TournamentFact],
        by: Actor,
        beside: OwnRows | None,
        request: str | None,
    ) -> LoadedTournament:
        now = now_ms()
        head, entries = log.record(folded.head, facts, now, by)
        before, folded = folded.state, replace(folded, head=head)
        with refusals_as_problems():
            tables = await self._table_changes.of(before, folded, facts, now)
        async with self._db.transaction() as tx:
            await store.append(tx, head, entries, request)
            if beside:
                await beside(tx)
            for step in self.append_steps:
                await step(tx, head, entries)
            made = await self._games.create_in(tx, tables)
            if len(made) < len(tables):
                raise Duplicate  # somebody has just played at one of them
        self._games.announce(made)
        self._cache[head.state.id] = folded
        return folded


async def decided(state: Tournament, command: commands.Command) -> list[TournamentFact]:
    seats = isinstance(command, commands.Start | commands.OpenRound | commands.Redraw) or (
        isinstance(command, commands.Enter) and state.status == "playing"
    )
    return await seated(accepted, state, command) if seats else accepted(state, command)


async def seated[*Ts, T](work: Callable[[Tournament, *Ts], T], state: Tournament, *args: *Ts) -> T:
    """For work that pairs a round."""
    if max(len(state.entries), len(state.entrants)) > QUICKLY_SEATED:
        return await sent_away(work, state, *args)
    return work(state, *args)


def accepted(state: Tournament | None, command: commands.Command) -> list[TournamentFact]:
    facts = decide(state, command)
    if isinstance(facts, Refusal):
        raise problem_from(facts)
    return facts


async def _by_round(folded: LoadedTournament, deals: Sequence[SetDeal]) -> list[list[SetDeal]]:
    conditions = folded.state.conditions
    rounds, each = conditions.rounds, conditions.deals_per_round
    if not (rounds and each):
        raise Problem("illegal_action", "Only a duplicate tournament takes deals.")
    if len(deals) < rounds * each:
        detail = f"The tournament needs {rounds * each} deals, and the file has {len(deals)}."
        raise Problem("unreadable_record", detail)
    round_keys = [keys.round_key(folded.secret, number) for number in range(1, rounds + 1)]
    return [
        [
            fit_deal(conditions, deals[n], key, n + 1)
            async for n in sliced(range(at * each, (at + 1) * each))
        ]
        for at, key in enumerate(round_keys)
    ]
