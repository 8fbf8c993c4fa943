"""Games in the event log: how a command is decided, and what its retry is answered."""

from collections.abc import Callable, Sequence

from domain.game.aggregate import decide_and_evolve
from domain.game.commands import Command, CreateGame
from domain.state.game import Game
from service.access.games import no_such_game
from service.eventlog.aggregate import RetryKey
from service.eventlog.cache import LogCache
from service.eventlog.log import GameLog
from service.eventlog.repository import OwnRows, Repository
from service.eventlog.rewinds import has_gone_back, went_back_while_read
from service.features.games.automatic import IdleLimits
from service.features.games.change import Change, Outcome, change
from service.features.games.history import Waypoints
from service.features.games.snapshot import Snapshot, advanced
from service.runtime.caches import Caches
from service.runtime.errors import Problem, unless_refused
from service.runtime.parts import Part
from service.storage.base import Database, Transaction

GAMES_A_STATEMENT = 32

CommandFor = Callable[[Game], Command | None]
"""May be asked again about a newer game. It refuses by raising Problem; None means do nothing."""


class Games(Repository[Snapshot, CommandFor, Outcome], Part):
    """Who may see a game is the policy's matter, not this class's.

    Only `create_in` may write from inside a transaction: on SQLite the others would wait for it.
    """

    outcome = Outcome
    not_found = staticmethod(no_such_game)
    decides_on_cached = True
    most_attempts = float("inf")

    def __init__(self, db: Database, idle_limits: IdleLimits, caches: Caches) -> None:
        self.log = GameLog(db)
        in_play = caches.of_objects("games_in_play", 20_000, bytes_each=13_000, reserved=True)
        ended = caches.of_objects("ended_games", 500, bytes_each=17_000)
        super().__init__(db, LogCache(self.log, advanced, in_play, ended))
        self.idle_limits = idle_limits
        self._waypoints = Waypoints(self.log, caches)

    async def load(self, game_id: str) -> Game:
        return (await self.snapshot(game_id)).game

    async def snapshot_at(self, game_id: str, seq: int) -> Snapshot:
        """From the log, leaving the cache alone."""
        snapshot = await self._waypoints.snapshot_at(game_id, seq)
        if snapshot is None:
            raise no_such_game()
        return snapshot

    def plan(self, command: CreateGame) -> Change:
        """A new game, not yet stored."""
        return self.plan_on(None, command)

    def plan_on(self, snapshot: Snapshot | None, *commands: Command) -> Change:
        """What these commands would add to a game, not yet stored. They must add something."""
        game, events = snapshot.game if snapshot else None, []
        for command in commands:
            draft = unless_refused(decide_and_evolve(game, command))
            game = draft.game
            events += draft.events
        return change(snapshot, events, self.idle_limits, game=game)

    async def create(
        self, command: CreateGame, own_rows: OwnRows[Outcome] | None = None
    ) -> Snapshot:
        """If the id exists, this is a retry, and the answer is the game that it made."""
        planned = self.plan(command)
        if await self.commit(planned, own_rows):
            return planned.outcome.snapshot
        return await self.snapshot(command.id)

    async def create_in(self, tx: Transaction, planned: Sequence[Change]) -> list[Change]:
        """Returns those that were stored. `announce` them once the transaction has committed."""
        # In one order, or two transactions could deadlock.
        appends = sorted((one.append for one in planned), key=lambda append: append.log_id)
        new: set[str] = set()
        for start in range(0, len(appends), GAMES_A_STATEMENT):
            new |= await self.log.write(tx, appends[start : start + GAMES_A_STATEMENT])
        return [one for one in planned if one.append.log_id in new]

    async def submit(
        self,
        game_id: str,
        command: Command,
        *,
        retry: RetryKey | None = None,
        own_rows: OwnRows[Outcome] | None = None,
    ) -> Outcome:
        return await self.run(game_id, lambda _: command, retry=retry, own_rows=own_rows)

    async def _decide(
        self, before: Snapshot, command: CommandFor, retry: RetryKey | None
    ) -> Change | None:
        if (asked := command(before.game)) is None:
            return None
        draft = unless_refused(decide_and_evolve(before.game, asked))
        if not draft.events:
            return None
        return change(before, draft.events, self.idle_limits, retry, draft.game)

    async def _first_outcome(
        self, now: Snapshot, command: CommandFor, retry: RetryKey, seq: int
    ) -> Outcome:
        found = await self.log.read(now.id, seq - 1, 1)
        if has_gone_back(None, found):
            raise went_back_while_read(now.id)
        first = found[0]
        if (first.key_digest, first.request_digest) == retry and first.last_seq:
            events = await self.log.events(now.id, seq - 1, first.last_seq)
            return Outcome(await self.snapshot_at(now.id, first.last_seq), events)
        try:
            await self._decide(now, command, None)
        except Problem as refusal:
            if refusal.code in ("not_found", "forbidden"):
                raise
        detail = "That Idempotency-Key came with a different request. Use a new one."
        raise Problem("idempotency_key_reused", detail)
