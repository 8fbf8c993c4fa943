"""The directors' desk, where disputes are opened, wait their turn, and are ruled on."""

from collections.abc import Callable

from msgspec.structs import asdict

from domain.events.base import Actor
from domain.game.commands import Command, MakeRuling, OpenDispute, WithdrawDispute
from domain.state.game import Game
from service.caller import Caller
from service.clock import now_ms
from service.directors import queue, statements
from service.directors.reading import DisputeReader
from service.directors.rights import DirectorRights
from service.directors.shapes import (
    Dispute,
    DisputeRequest,
    QueuedDispute,
    Ruling,
    RulingRequest,
)
from service.directors.statements import Reader, Statement
from service.errors import Problem
from service.games.change import Outcome
from service.games.games import Games
from service.games.snapshot import RetryKey
from service.storage.base import Database, Transaction


class DisputeService:
    """For callers who have been admitted to the game."""

    def __init__(
        self, db: Database, games: Games, rights: DirectorRights, docket: DisputeReader
    ) -> None:
        self._db = db
        self._games = games
        self._rights = rights
        self._docket = docket

    async def open_dispute(
        self, game_id: str, player: Caller, asked: DisputeRequest, retry: RetryKey | None
    ) -> Dispute:
        def command(digest: str) -> Command:
            return OpenDispute(
                now_ms(), Actor("player", player.id), asked.event, digest, asked.seat
            )

        outcome = await self._with_text(game_id, player, asked.statement, command, retry)
        return await self._own_dispute(outcome.game, outcome.events[0].event.seq, player)

    async def withdraw(
        self, game_id: str, player: Caller, dispute: int, retry: RetryKey | None
    ) -> Dispute:
        outcome = await self._games.submit(
            game_id,
            WithdrawDispute(now_ms(), Actor("player", player.id), dispute),
            retry=retry,
            own_rows=lambda tx, outcome: queue.update(tx, outcome.game),
        )
        return await self._own_dispute(outcome.game, dispute, player)

    async def rule(
        self, game: Game, director: Caller, asked: RulingRequest, retry: RetryKey | None
    ) -> Ruling:
        if not await self._rights.may_direct(director, game):
            detail = "Only a director of this game, who does not play its deals, may rule on it."
            raise Problem("forbidden", detail)

        def command(digest: str) -> Command:
            by = Actor("director", director.id)
            return MakeRuling(
                now_ms(), by, asked.verdict, digest, asked.dispute, asked.remedy, asked.supersedes
            )

        outcome = await self._with_text(game.id, director, asked.reason, command, retry)
        seqs, reader = [outcome.events[0].event.seq], Reader(director.id, directs=True)
        return (await self._docket.rulings(outcome.game, seqs, reader))[0]

    async def waiting_for(
        self, director: Caller, place: queue.Place, limit: int
    ) -> list[QueuedDispute]:
        """The open disputes after `place` on which this director may rule."""
        queues = [queue.ADMINS]
        if not director.is_admin:
            queues = [director.id, *await self._rights.tournaments_of(director)]
        found: list[QueuedDispute] = []
        while len(found) < limit and (
            places := await queue.after(self._db, queues, place, limit - len(found))
        ):
            for place in places:
                game = await self._games.load(place.game_id)
                if await self._rights.may_direct(director, game):
                    found += await self._queued(game, place.seq, director)
        return found

    async def _queued(self, game: Game, seq: int, director: Caller) -> list[QueuedDispute]:
        still_open = [d.seq for d in game.disputes if d.seq == seq and d.status == "open"]
        disputes = await self._docket.disputes(game, still_open, Reader(director.id, directs=True))
        where = game.created
        return [
            QueuedDispute(**asdict(dispute), ruleset=where.ruleset, tournament=where.tournament)
            for dispute in disputes
        ]

    async def _own_dispute(self, game: Game, seq: int, player: Caller) -> Dispute:
        return (await self._docket.disputes(game, [seq], Reader(player.id, directs=False)))[0]

    async def _with_text(
        self,
        game_id: str,
        author: Caller,
        text: str,
        command_with: Callable[[str], Command],
        retry: RetryKey | None,
    ) -> Outcome:
        """Runs a command that takes the text's digest, and keeps the text in the same commit."""
        attempts: list[Statement] = []

        def command_for(game: Game) -> Command:
            attempts.append(Statement.written(author.id, game, text))
            return command_with(attempts[-1].digest)

        async def keep(tx: Transaction, outcome: Outcome) -> None:
            await statements.keep(tx, game_id, outcome.events[0].event.seq, attempts[-1])
            await queue.update(tx, outcome.game)

        return await self._games.run(game_id, command_for, retry=retry, own_rows=keep)
