"""Disputes are opened and answered, wait in a queue, and are ruled on."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from domain.events.base import Actor
from domain.events.director import AdjustScore, Remedy, Rescoring
from domain.game.aggregate import decide_and_evolve
from domain.game.appeals import appealed
from domain.game.chain import decode_event
from domain.game.commands import AnswerDispute, Command, MakeRuling, OpenDispute, WithdrawDispute
from domain.game.rescoring import seq_before_scoring
from domain.state.game import Game
from domain.state.results import official
from projections.audit.warnings import warnings
from service.access import games as policy
from service.access.caller import Caller
from service.access.games import AtGame
from service.access.texts import private_events
from service.eventlog.aggregate import RetryKey
from service.eventlog.rows import EventRow
from service.features.directors import queue, statements
from service.features.directors.reading import DisputeReader
from service.features.directors.shapes import (
    Dispute,
    DisputeRequest,
    QueuedDispute,
    Ruling,
    RulingPreview,
    RulingRequest,
)
from service.features.directors.statements import Statement
from service.features.games.access import Access
from service.features.games.change import Outcome
from service.features.games.games import Games
from service.features.games.history import from_rows
from service.features.tournaments.tournaments import Tournaments
from service.runtime.clock import now_ms
from service.runtime.errors import unless_refused
from service.runtime.parts import Part
from service.storage.base import Database, Transaction


class DisputeService(Part):
    """For callers whom the route's rule has allowed."""

    def __init__(
        self,
        db: Database,
        games: Games,
        access: Access,
        tournaments: Tournaments,
        reader: DisputeReader,
    ) -> None:
        self._db = db
        self._games = games
        self._access = access
        self._tournaments = tournaments
        self._reader = reader

    async def open_dispute(
        self, game: Game, player: Caller, asked: DisputeRequest, retry: RetryKey | None
    ) -> Dispute:
        by = Actor("player", player.id)
        private = asked.private or asked.event in private_events(game)

        def command(digest: str) -> Command:
            return OpenDispute(now_ms(), by, asked.event, digest, asked.seat, private)

        outcome = await self._with_text(game.id, player, asked.statement, command, retry)
        return await self._own_dispute(outcome.game, outcome.events[0].event.seq, player)

    async def reply(
        self, game_id: str, player: Caller, dispute: int, text: str, retry: RetryKey | None
    ) -> Dispute:
        command = partial(AnswerDispute, now_ms(), Actor("player", player.id), dispute)
        outcome = await self._with_text(game_id, player, text, command, retry)
        return await self._own_dispute(outcome.game, dispute, player)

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
        ruling = await self._prepared(game, director, asked)
        outcome = await self._with_text(
            game.id, director, asked.reason, lambda it: replace(ruling, reason_digest=it), retry
        )
        seq = outcome.events[0].event.seq
        return (await self._reader.rulings(AtGame(outcome.game, director), [seq]))[0]

    async def preview(self, game: Game, director: Caller, asked: RulingRequest) -> RulingPreview:
        ruling = await self._prepared(game, director, asked)
        draft = unless_refused(decide_and_evolve(game, ruling))
        after = draft.game
        ruled = official(after)
        return RulingPreview(
            official_result=ruled.result,
            warnings=list(warnings(game, ruling, await self._deal_in_dispute(game, asked))),
            scores=ruled.scores,
            scored=after.rulings[-1].made.scored,
            standings=await self._tournaments.standings_if(after),
            draw=await self._tournaments.draw_change_if(after),
            ending=ruled.ending,
        )

    async def _prepared(self, game: Game, director: Caller, asked: RulingRequest) -> MakeRuling:
        """The command, without its reason."""
        games, remedy, unscored = self._games, asked.remedy, None
        if isinstance(remedy, Rescoring | AdjustScore):
            seq = await from_rows(games.log, game.id, game.seq, _seq_before_scoring, remedy)
            unscored = (await games.snapshot_at(game.id, seq)).game if seq else None
        by = Actor("director", director.id)
        return MakeRuling(
            now_ms(), by, asked.verdict, "", asked.dispute, remedy, asked.supersedes, unscored
        )

    async def _deal_in_dispute(self, game: Game, asked: RulingRequest) -> int | None:
        for dispute in game.disputes:
            if dispute.seq == asked.dispute:
                deal = (await self._games.snapshot_at(game.id, dispute.event)).game.deal
                return deal.dealt.number if deal else None
        return None

    async def waiting_for(
        self, director: Caller, place: queue.Place, limit: int
    ) -> list[QueuedDispute]:
        """The open disputes after `place` on which this director may rule."""
        queues = [queue.ADMINS]
        if not director.is_admin:
            queues = [director.id, *await self._tournaments.directed_by(director.id)]
        found: list[QueuedDispute] = []
        while len(found) < limit and (
            places := await queue.after(self._db, queues, place, limit - len(found))
        ):
            for place in places:
                game = await self._games.load(place.game_id)
                at = await self._access.with_all_facts(AtGame(game, director))
                if policy.may_hear(at, appeal=appealed(game, place.seq) is not None):
                    found += await self._queued(at, place.seq)
        return found

    async def _queued(self, director: AtGame, seq: int) -> list[QueuedDispute]:
        game = director.game
        still_open = [d.seq for d in game.disputes if d.seq == seq and d.status == "open"]
        disputes = await self._reader.disputes(director, still_open)
        where = game.created
        return [
            QueuedDispute(**asdict(dispute), ruleset=where.ruleset, tournament=where.tournament)
            for dispute in disputes
        ]

    async def _own_dispute(self, game: Game, seq: int, player: Caller) -> Dispute:
        return (await self._reader.disputes(AtGame(game, player), [seq]))[0]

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


def _seq_before_scoring(rows: list[EventRow], remedy: Remedy) -> int | None:
    return seq_before_scoring([decode_event(row.body) for row in rows], remedy)
