"""The one way to load a game or to run a command on it."""

import re
from collections.abc import Awaitable, Callable, Sequence

from domain.events import Event
from domain.game.aggregate import decide_and_evolve
from domain.game.chain import Sealed
from domain.game.commands import Command, CreateGame
from domain.refusal import Refusal
from domain.state.draft import Draft
from domain.state.game import Game
from service.access.games import no_such_game
from service.eventlog.locks import LockPerGame
from service.eventlog.log import Log
from service.features.games.automatic import IdleLimits
from service.features.games.cache import Cache
from service.features.games.change import Change, Outcome, change
from service.features.games.history import Waypoints
from service.features.games.snapshot import RetryKey, Snapshot, unsealed
from service.runtime import shares
from service.runtime.errors import Problem, problem_from
from service.runtime.parts import Part
from service.storage.base import Database, StoreUnavailable, Transaction

EVENTS_A_SLICE = 250
GAMES_A_STATEMENT = 32

# Reads are batched, so one id that a store chokes on would fail other people's requests too.
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)

CommandFor = Callable[[Game], Command | None]
"""May be asked again about a newer game. It refuses by raising Problem; None means do nothing."""

OwnRows = Callable[[Transaction, Outcome], Awaitable[object]]
"""Writes the caller's rows in the append's transaction."""


class Games(Part):
    """Refusals are raised as Problem. Who may see a game is the policy's matter, not this class's.

    Only `create_in` may write from inside a transaction: on SQLite the others would wait for it.
    """

    def __init__(self, db: Database, idle_limits: IdleLimits) -> None:
        self.log = Log(db)
        self.cache = Cache(self.log)
        self.idle_limits = idle_limits
        self.listeners: list[Callable[[Change], object]] = []
        """Told of each change that this node has committed."""
        self._db = db
        self._waypoints = Waypoints(self.log)
        self._turns = LockPerGame()

    async def snapshot(self, game_id: str) -> Snapshot:
        """With all that was committed, on any node, before this call."""
        snapshot = await self.cache.catch_up(game_id) if _ID.fullmatch(game_id) else None
        if snapshot is None:
            raise no_such_game()
        return snapshot

    async def load(self, game_id: str) -> Game:
        return (await self.snapshot(game_id)).game

    async def snapshot_at(self, game_id: str, seq: int) -> Snapshot:
        """From the log, leaving the cache alone."""
        snapshot = await self._waypoints.snapshot_at(game_id, seq)
        if snapshot is None:
            raise no_such_game()
        return snapshot

    async def events(self, game_id: str, after: int = 0, *, upto: int) -> list[Sealed[Event]]:
        """Unredacted, from the log."""
        events = []
        async for start in shares.sliced(range(after, upto, EVENTS_A_SLICE)):
            events += unsealed(
                await self.log.read(game_id, start, min(EVENTS_A_SLICE, upto - start))
            )
        return events

    def plan(self, command: CreateGame) -> Change:
        """A new game, not yet stored."""
        draft = _accepted(decide_and_evolve(None, command))
        return change(None, draft.events, self.idle_limits, folded=draft.game)

    def plan_on(self, snapshot: Snapshot, command: Command) -> Change:
        """What a command would add to a game, not yet stored. It must add something."""
        draft = _accepted(decide_and_evolve(snapshot.game, command))
        return change(snapshot, draft.events, self.idle_limits, folded=draft.game)

    async def create(self, command: CreateGame) -> Snapshot:
        """If the id exists, this is a retry, and the answer is the game that it made."""
        planned = self.plan(command)
        if await self._commit(planned, None):
            return planned.outcome.snapshot
        return await self.snapshot(command.id)

    async def create_in(self, tx: Transaction, planned: Sequence[Change]) -> list[Change]:
        """Returns those that were stored. `announce` them once the transaction has committed."""
        # In one order, or two transactions could deadlock.
        appends = sorted((one.append for one in planned), key=lambda append: append.game_id)
        new: set[str] = set()
        for start in range(0, len(appends), GAMES_A_STATEMENT):
            new |= await self.log.append_in(tx, appends[start : start + GAMES_A_STATEMENT])
        return [one for one in planned if one.append.game_id in new]

    def announce(self, committed: Sequence[Change]) -> None:
        for one in committed:
            self.cache.keep(one.outcome.snapshot, one.outcome.events)
            for listener in self.listeners:
                listener(one)

    async def submit(
        self,
        game_id: str,
        command: Command,
        *,
        retry: RetryKey | None = None,
        own_rows: OwnRows | None = None,
    ) -> Outcome:
        return await self.run(game_id, lambda _: command, retry=retry, own_rows=own_rows)

    async def run(
        self,
        game_id: str,
        command_for: CommandFor,
        *,
        retry: RetryKey | None = None,
        own_rows: OwnRows | None = None,
    ) -> Outcome:
        """Returns once the events are durable. A repeated `retry` gets its first outcome again."""
        await self._turns.take(game_id)
        try:
            # The cache is good enough to accept on, since the append checks it. Every other
            # answer needs a game that has been caught up.
            cached = self.cache.peek(game_id)
            snapshot = cached or await self.snapshot(game_id)
            while True:
                draft = _decided(snapshot.game, command_for)
                repeats = snapshot.seq_of(retry) if retry else None
                if not repeats and isinstance(draft, Draft) and draft.events:
                    made = change(snapshot, draft.events, self.idle_limits, retry, draft.game)
                    if await self._commit(made, own_rows):
                        return made.outcome
                    snapshot = await self.snapshot(game_id)
                elif snapshot is cached:
                    snapshot = await self.snapshot(game_id)
                elif retry and repeats:
                    return await self._repeated(game_id, repeats, retry, draft)
                elif isinstance(draft, Problem):
                    raise draft
                else:
                    return Outcome(snapshot)
                cached = None
        finally:
            self._turns.hand_on(game_id)

    async def _commit(self, made: Change, own_rows: OwnRows | None) -> bool:
        try:
            if own_rows is None:
                won = await self.log.append(made.append)
            else:
                async with self._db.transaction() as tx:
                    if won := bool(await self.log.append_in(tx, [made.append])):
                        await own_rows(tx, made.outcome)
        except BaseException:
            self.cache.forget(made.append.game_id)  # the outcome is unknown
            raise
        if won:
            self.announce((made,))
        return won

    async def _repeated(
        self, game_id: str, seq: int, retry: RetryKey, as_new: Draft | Problem | None
    ) -> Outcome:
        rows = await self.log.read(game_id, seq - 1, limit=1)
        if not rows:
            raise StoreUnavailable(f"The database went back while game {game_id} was read")
        first = rows[0]
        if (first.key_digest, first.request_digest) != retry or first.last_seq is None:
            if isinstance(as_new, Problem) and as_new.code in ("not_found", "forbidden"):
                raise as_new
            detail = "That Idempotency-Key came with a different request. Use a new one."
            raise Problem("idempotency_key_reused", detail)
        # A commit that gave up waiting for a synchronous standby can be read before it is there.
        await self._db.confirm_writes()
        events = await self.events(game_id, seq - 1, upto=first.last_seq)
        return Outcome(await self.snapshot_at(game_id, first.last_seq), events)


def _decided(game: Game, command_for: CommandFor) -> Draft | Problem | None:
    try:
        command = command_for(game)
        return None if command is None else _accepted(decide_and_evolve(game, command))
    except Problem as refusal:
        return refusal


def _accepted(decision: Draft | Refusal) -> Draft:
    if isinstance(decision, Refusal):
        raise problem_from(decision)
    return decision
