"""Which deals are on the air. A node follows each round's tables once, for all of its viewers."""

import asyncio
import time
from functools import cache, partial
from typing import NamedTuple

from domain.game.chain import decode_event
from domain.state.game import Game
from domain.state.results import Official
from projections.replay.broadcast import (
    Mark,
    PastDeal,
    Progress,
    official_on_air,
    open_deals,
    safe_at_every_table,
)
from service.access import tournaments as policy
from service.access.caller import Caller
from service.access.games import invite_to
from service.eventlog.rewinds import has_gone_back
from service.features.games.change import Change
from service.features.games.games import Games
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.tournaments import Tournaments
from service.runtime import shares
from service.runtime.caches import Cache, Caches
from service.runtime.clock import now_ms
from service.runtime.parts import Part
from service.runtime.shares import between_slices
from service.runtime.waiting import shared_task

FRESH_SECONDS = 1.0
"""How late this node may be to learn of a deal's end on another. Late is always safe."""


class OnAir(NamedTuple):
    """What is open of one table."""

    deals: list[PastDeal]
    official: Official

    @property
    def last(self) -> Mark:
        return self.deals[-1].last if self.deals else Mark(0, b"")


class _Played(NamedTuple):
    """All of one table, open or not."""

    deals: list[tuple[PastDeal, float]]
    """Each with when it was over everywhere."""
    game: Game
    ended_at: int | None


class Round(NamedTuple):
    loaded: LoadedTournament
    number: int
    tables: dict[str, _Played]
    """By game."""

    def on_air(self, game_id: str) -> OnAir:
        until = now_ms() - 1000 * self.loaded.state.conditions.broadcast_delay
        past, game, ended_at = self.tables[game_id]
        deals = open_deals(past, until)
        shows_end = ended_at is not None and ended_at <= until and len(deals) == len(past)
        return OnAir(deals, official_on_air(game, deals, shows_end=shows_end))


class _Table(NamedTuple):
    tournament: str
    round: int
    invite: str


class Broadcasts(Part):
    def __init__(self, games: Games, tournaments: Tournaments, caches: Caches) -> None:
        self._games = games
        self._tournaments = tournaments
        self._places: Cache[str, _Table | None] = caches.of_objects(
            "broadcast_tables", 2000, bytes_each=400
        )
        self._progress: Cache[str, Progress] = caches.of_objects(
            "broadcast_progress", 20_000, bytes_each=10_000
        )
        self._readings: Cache[str, dict[int | None, tuple[float, asyncio.Task[Round]]]] = (
            caches.of_objects("broadcast_rounds", 200, bytes_each=20_000)
        )
        games.listeners.append(self._on_change)

    def _on_change(self, change: Change) -> None:
        game = change.outcome.game
        if (tournament := game.created.tournament) and tournament in self._readings:
            known, deal = self._progress.get(game.id), game.deal
            goes_on = known and deal and deal.dealt.number == known.dealt and deal.points is None
            is_ruled = known and known.game and known.game.rulings != game.rulings
            if game.ended or is_ruled or not goes_on:
                self._readings.pop(tournament)

    async def round(
        self, tournament: str, number: int | None, caller: Caller | None, invite: str | None
    ) -> Round:
        """Without a `number`, the latest. It has no tables where there is no broadcast."""
        found = await self._round(tournament, number)
        policy.read(await self._tournaments.facts(found.loaded, caller, invite))
        return found

    async def table(self, game_id: str, caller: Caller | None, invite: str | None) -> OnAir | None:
        """None where this caller has no broadcast. The invite is the game's or its tournament's."""
        table = await self._places.get_or_make(game_id, partial(self._place_of, game_id))
        if table is None:
            return None
        found = await self._round(table.tournament, table.round)
        at = await self._tournaments.facts(found.loaded, caller, invite)
        if game_id in found.tables and policy.may_watch_table(at, table.invite):
            return found.on_air(game_id)
        return None

    async def _place_of(self, game_id: str) -> _Table | None:
        """None if it is not on the air."""
        game = await self._games.load(game_id)
        if tournament := game.created.tournament:
            state = (await self._tournaments.snapshot(tournament)).state
            if state.conditions.broadcast and (place := state.table_of(game.id)):
                return _Table(tournament, place[0], invite_to(game))
        return None

    async def _round(self, tournament: str, number: int | None) -> Round:
        if (readings := self._readings.get(tournament)) is None:
            readings = self._readings[tournament] = {}
        began, reading = readings.get(number, (0.0, None))
        if reading is None or (reading.done() and time.monotonic() - began > FRESH_SECONDS):
            reading = shared_task(self._read(tournament, number))
            readings[number] = time.monotonic(), reading
        if not reading.done():
            async with between_slices():
                await asyncio.shield(reading)
        return reading.result()

    async def _read(self, tournament: str, number: int | None) -> Round:
        async with shares.in_slices():
            loaded = await self._tournaments.snapshot(tournament)
            state = loaded.state
            number = number or len(state.rounds)
            if not (state.conditions.broadcast and 1 <= number <= len(state.rounds)):
                return Round(loaded, number, {})
            games = [table.game for table in state.rounds[number - 1].tables]
            tables = [await self._caught_up(game) async for game in shares.sliced(games)]
            everywhere = cache(partial(safe_at_every_table, tables))
            found = Round(loaded, number, {})
            async for game, table in shares.sliced(zip(games, tables, strict=True)):
                now, ended_at = table.game, table.ended_at
                assert now is not None, "a table is made in the transaction that opens its round"
                past = [
                    (deal, everywhere(deal.cards) if state.duplicate else table.open_from(deal))
                    async for deal in shares.sliced(list(table.past))
                ]
                found.tables[game] = _Played(past, now, ended_at)
            return found

    async def _caught_up(self, game_id: str) -> Progress:
        while True:
            if (progress := self._progress.get(game_id)) is None:
                progress = self._progress[game_id] = Progress()
            head = progress.head
            rows = await self._games.log.page_after(game_id, max(head.seq - 1, 0))
            if progress.head != head:
                continue  # another reading has moved it on meanwhile
            if head.seq and has_gone_back(head.hash, rows):
                self._progress.pop(game_id)
                continue
            for row in rows[bool(head.seq) :]:
                progress.add(decode_event(row.body), row.hash)
            if len(rows) < self._games.log.rows_a_page:
                return progress
            await shares.pause()
