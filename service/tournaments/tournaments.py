"""Reads tournaments and appends to them. A round's games commit with the event that opens it."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from msgspec.structs import replace

from domain.events.base import Actor
from domain.events.game import SetDeal
from domain.refusal import Refusal, RefusedError
from domain.state.game import Game
from domain.tournament import commands, keys, log
from domain.tournament.decide import decide
from domain.tournament.events import Conditions, RoundOpened, TableScored, TournamentFact
from domain.tournament.state import Tournament, evolve
from domain.tournament.tables import create_table, fit_deal, result_of
from projections.standings.changes import StandingChange, changes_if
from projections.standings.ranking import Standing, standings
from service.access import tournaments as policy
from service.access.tournaments import AtTournament
from service.bounded import BoundedDict
from service.caller import Caller
from service.clock import now_ms
from service.errors import Problem
from service.games.change import Change
from service.games.games import Games
from service.shares import sliced
from service.storage.base import Database, Duplicate, Transaction
from service.tournaments import store
from service.tournaments.store import LoadedTournament
from service.tournaments.working_out import sent_away, worked_out

CACHED_TOURNAMENTS = 200
ATTEMPTS = 50
# Seating more players than this can take a search.
QUICKLY_SEATED = 8

OwnRows = Callable[[Transaction], Awaitable[None]]
AppendStep = Callable[[Transaction, log.Head, Sequence[log.Entry]], Awaitable[object]]


class Tournaments:
    def __init__(self, db: Database, games: Games) -> None:
        # Each writes another feature's rows in the transaction of every append.
        self.append_steps: list[AppendStep] = []
        self._db = db
        self._games = games
        self._cache: BoundedDict[str, LoadedTournament] = BoundedDict(CACHED_TOURNAMENTS)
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
        if game.created.tournament is None or not game.ended:
            return []
        state = (await self.current(game.created.tournament)).state
        table = state.table_of(game.id)
        assert table is not None, "a table is made in the transaction that opens its round"
        players = [player for entrant in state.entrants for player in entrant.players]
        rows = await self._db.fetch("SELECT id, name FROM players WHERE id = ANY($1)", players)
        names = {player: name for player, name in rows if name}
        scored = TableScored(*table, result_of(game, b"", state.version))
        return await worked_out(changes_if, state, scored, names)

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
        command: commands.Command | Callable[[Tournament], commands.Command],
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
                facts = await decided(folded.state, asked)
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
        folded, last = replace(folded, head=head), facts[-1]
        tables = await self._tables(folded, last, now) if isinstance(last, RoundOpened) else []
        async with self._db.transaction() as tx:
            await store.append(tx, head, entries, request)
            if beside:
                await beside(tx)
            for step in self.append_steps:
                await step(tx, head, entries)
            made = await self._games.create_in(tx, tables)
        self._games.announce(made)
        self._cache[head.state.id] = folded
        return folded

    async def _tables(
        self, folded: LoadedTournament, opened: RoundOpened, now: int
    ) -> list[Change]:
        key = keys.round_key(folded.secret, opened.round)
        deals = await store.uploaded_deals(self._db, folded.state.id, opened.round)
        creations = (create_table(folded.state, table, key, deals, now) for table in opened.tables)
        return [self._games.plan(game) async for game in sliced(creations)]


async def decided(state: Tournament, command: commands.Command) -> list[TournamentFact]:
    seats = isinstance(command, commands.Start | commands.OpenRound) or (
        isinstance(command, commands.Enter) and state.status == "playing"
    )
    if seats and max(len(state.entries), len(state.entrants)) > QUICKLY_SEATED:
        return await sent_away(accepted, state, command)
    return accepted(state, command)


def accepted(state: Tournament | None, command: commands.Command) -> list[TournamentFact]:
    facts = decide(state, command)
    if isinstance(facts, Refusal):
        raise Problem(facts.code, facts.detail)
    return facts


@contextmanager
def refusals_as_problems() -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise Problem(error.refusal.code, error.refusal.detail) from None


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
