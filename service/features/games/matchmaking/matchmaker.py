"""Seats those who ask for a game, and moves them together as they wait.

Each step is planned from what was read, and stored in one transaction: the events of every table
that it touches, and the seekers' rows. If any of those has changed meanwhile, it is planned again.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from domain.events.base import GAME, Actor
from domain.game.chain import canonical
from domain.game.commands import CallOff, Command, CreateGame, MoveSeat, TakeSeat
from domain.game.seating import MOST_EVENTS_WAITING
from domain.rules.customs.partners import DrawingPartners
from domain.rules.rules import rules_of
from domain.state.game import Game
from service.eventlog.locks import LockPerLog
from service.features.accounts.accounts import Accounts
from service.features.games.games import Games
from service.features.games.matchmaking import pairing, seekers
from service.features.games.matchmaking.pairing import Seeker, Table
from service.features.games.matchmaking.seekers import Stored
from service.features.games.snapshot import Snapshot
from service.runtime import shares
from service.runtime.clock import now_ms
from service.runtime.errors import invalid
from service.runtime.parts import Part
from service.storage.base import Database, Duplicate
from service.storage.workers import fault_logged

SWEEP_SECONDS = 1.0


class _Pool(NamedTuple):
    """Those who wait with the same terms, as they were read."""

    terms: str
    also: Sequence[str]
    rows: list[Stored]
    snapshots: dict[str, Snapshot]
    tables: list[Table]


class Matchmaker(Part):
    def __init__(self, db: Database, games: Games, accounts: Accounts) -> None:
        self._db = db
        self._games = games
        self._accounts = accounts
        # The database settles races between nodes. This spares a node racing itself.
        self._locks = LockPerLog()

    async def seat(self, wanted: CreateGame, partner: str | None, *, mixed: bool) -> Snapshot:
        """`wanted` is the table to set if no other will do."""
        new = self._games.plan(wanted).outcome.game
        seeker = await self._seeker(new, partner, mixed)
        created = new.created
        asked = [created.ruleset, created.options, created.turn_seconds, created.on_leave]
        terms = sha256(canonical(asked)).hexdigest()
        async with self._locks.held(terms):
            while not (game_id := await self._place(terms, seeker, wanted, new)):
                await shares.pause()
            await self._regroup(terms)
        snapshot = await self._games.snapshot(game_id)
        while moved_to := snapshot.game.moved_to(seeker.player):
            snapshot = await self._games.snapshot(moved_to)
        return snapshot

    async def run(self) -> None:
        """Ranges widen with time alone, so nobody has to ask again."""
        shares.current_requester.set(shares.Requester("matchmaking"))
        while True:
            for terms in await seekers.terms_to_look_at(self._db):
                with fault_logged("Matchmaking failed for the terms %s", terms):
                    async with self._locks.held(terms), shares.in_slices():
                        await self._regroup(terms)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _seeker(self, new: Game, partner: str | None, mixed: bool) -> Seeker:
        me = new.creator
        assert me is not None
        labels = await self._accounts.labels([me, partner] if partner else [me])
        is_program = me in labels and labels[me].is_program
        if partner:
            _check_has_partners(new)
            if partner == me:
                raise invalid("partner", "name another player, not yourself", "partner_is_you")
            if partner not in labels or labels[partner].is_backend:
                raise invalid("partner", "no player has that id")
            if labels[partner].is_program != is_program and not mixed:
                fault = "a person and a program are partners only if both send `mixed: true`"
                raise invalid("partner", fault, "partner_needs_mixed")
        rating = await seekers.rating_of(self._db, me, new.created.ruleset)
        return Seeker(me, partner, rating, is_program, mixed, now_ms())

    async def _place(self, terms: str, seeker: Seeker, wanted: CreateGame, new: Game) -> str | None:
        """The seeker's table, or None if this must be tried again."""
        pool = await self._read(terms, [seeker.player, seeker.partner or seeker.player])
        for table in pool.tables:
            if any(one.asks_the_same_as(seeker) for one in table.seekers):
                return table.id
        # After a crash, a request with the same Idempotency-Key draws the same id.
        if await self._games.cache.catch_up(wanted.id):
            return wanted.id
        host = pairing.place(seeker, _table(new, {}), pool.tables)
        return host.id if await self._store(pool, host, wanted) else None

    async def _regroup(self, terms: str) -> None:
        while True:
            pool = await self._read(terms, [])
            host = pairing.gather(pool.tables, now_ms())
            is_tidy = len(pool.rows) == sum(len(table.seekers) for table in pool.tables)
            if is_tidy and not host:
                return
            await self._store(pool, host)
            await shares.pause()

    async def _read(self, terms: str, also: Sequence[str]) -> _Pool:
        rows = await seekers.with_terms(self._db, terms, also)
        at: defaultdict[str, dict[str, Seeker]] = defaultdict(dict)
        for game_id, seeker in rows:
            at[game_id][seeker.player] = seeker
        snapshots = {one.id: one for one in await self._games.cache.catch_up_all(at)}
        games = [one.game for one in snapshots.values() if one.game.in_matchmaking]
        return _Pool(terms, also, rows, snapshots, [_table(game, at[game.id]) for game in games])

    async def _store(self, pool: _Pool, host: Table | None, new: CreateGame | None = None) -> bool:
        """Brings everyone to their seats at `host`, and clears away what is left empty."""
        tables = _tables_after(pool.tables, host)
        rows = [Stored(one.id, x) for one in tables if not one.is_full for x in one.seekers]
        try:
            # Another node may have seated a player between the reads of the rows and the games.
            if await seekers.with_terms(self._db, pool.terms, pool.also) != pool.rows:
                return False
            changes = []
            for table in tables:
                before = pool.snapshots.get(table.id)
                if commands := _commands(before.game if before else None, table, host, new):
                    changes.append(self._games.plan_on(before, *commands))
            async with self._db.transaction(lock=f"matchmaking {pool.terms}") as tx:
                if await seekers.with_terms(tx, pool.terms, pool.also) != pool.rows:
                    raise Duplicate
                if len(await self._games.create_in(tx, changes)) < len(changes):
                    raise Duplicate
                await seekers.rewrite(tx, pool.terms, pool.rows, rows)
        except Duplicate:
            return False
        self._games.announce(changes)
        return True


def _check_has_partners(game: Game) -> None:
    if not game.rules.partners(0):
        fault = "with these options this game has no partners, so leave it out"
        raise invalid("partner", fault, "no_partners")
    if any(isinstance(custom, DrawingPartners) for custom in rules_of(game).customs):
        fault = "this game draws its partners. Send the option `draw_partners: false`"
        raise invalid("partner", fault, "partners_are_drawn")


def _table(game: Game, seated: dict[str, Seeker]) -> Table:
    return Table(
        game.id,
        game.rules.sides,
        game.created.fill_after,
        tuple(seated.get(seat.player or "") for seat in game.seats),
        has_room_in_log=game.seq + game.players < MOST_EVENTS_WAITING,
        directors=game.onlookers,
    )


def _tables_after(tables: Sequence[Table], host: Table | None) -> list[Table]:
    if host is None:
        return list(tables)
    players = [one.player for one in host.seekers]
    return [host, *(table.without(*players) for table in tables if table.id != host.id)]


def _commands(
    game: Game | None, table: Table, host: Table | None, new: CreateGame | None
) -> list[Command]:
    """What makes the game's seats those of `table`. A `new` game has its creator at seat 0."""
    now = now_ms()
    commands: list[Command] = []
    if game:
        had = [seat.player for seat in game.seats]
    else:
        assert new is not None
        commands.append(new)
        had = [new.by.id, *[None] * (len(table.seats) - 1)]
    for number, (player, seeker) in enumerate(zip(had, table.seats, strict=True)):
        if seeker and not player:
            commands.append(TakeSeat(now, Actor("player", seeker.player), number))
        elif player and not seeker and host:
            commands.append(MoveSeat(now, GAME, number, host.id))
    if not table.seekers:
        commands.append(CallOff(now, GAME))
    return commands
