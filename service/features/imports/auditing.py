"""Audits a file in worker processes, a batch of boards at a time."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Coroutine, Iterable
from typing import Any, Final

from msgspec import Struct, msgpack

from projections.bridge.board import Board, Caption, ReadWarning
from projections.bridge.judge import Judgement, Origin, judge
from projections.bridge.reader import read_file
from projections.bridge.report import BoardReport
from service.features.solver import dds
from service.features.solver.claims import Quickest
from service.runtime.workers import WORKERS
from triomphe import compiled

BOARDS_A_BATCH: Final = 16
# Past this our search, if it is not compiled, would take seconds for board after board.
MOST_TRICKS_WITHOUT_DDS: Final = 8


class Batch(Struct, frozen=True):
    """Boards stay packed between workers, so the event loop never spends time on them."""

    size: int
    packed: bytes
    captions: bytes


class BatchedFile(Struct, frozen=True):
    batches: list[Batch]
    warnings: list[ReadWarning]


def batched(data: bytes) -> BatchedFile:
    """Raises UnreadableRecord."""
    reading = read_file(data)
    starts = range(0, len(reading.boards), BOARDS_A_BATCH)
    batches = []
    for start in starts:
        some = slice(start, start + BOARDS_A_BATCH)
        boards, captions = reading.boards[some], reading.captions[some]
        batches.append(Batch(len(boards), msgpack.encode(boards), msgpack.encode(captions)))
    return BatchedFile(batches, reading.warnings)


def judgements(batch: Batch, origins: list[Origin], solve: bool) -> list[Judgement]:
    boards = msgpack.decode(batch.packed, type=list[Board])
    judged = [judge(board, origin) for board, origin in zip(boards, origins, strict=True)]
    captions = msgpack.decode(batch.captions, type=list[Caption])
    for judgement, caption in zip(judged, captions, strict=False):
        judgement.report.event, judgement.report.names = caption.event, list(caption.names)
    if solve:
        for judgement in judged:
            _solve_claim(judgement)
    return judged


def reports(batch: Batch, solve: bool) -> list[BoardReport]:
    return [judgement.report for judgement in judgements(batch, [Origin()] * batch.size, solve)]


async def in_order[T](work: Iterable[Coroutine[Any, Any, T]]) -> AsyncGenerator[T]:
    """Keeps every worker busy but queues nothing more, so others' work waits only for one batch."""
    running: deque[asyncio.Task[T]] = deque()
    try:
        for one in work:
            running.append(asyncio.create_task(one))
            if len(running) == WORKERS:
                yield await running.popleft()
        while running:
            yield await running.popleft()
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


def _solve_claim(judgement: Judgement) -> None:
    game, claim = judgement.at_claim, judgement.report.claim
    if game is None or claim is None:
        return
    deal = game.current
    if dds.is_installed() or compiled.is_installed() or deal.tricks_left <= MOST_TRICKS_WITHOUT_DDS:
        search = Quickest()
        claim.best_play = search.value(game, deal.dealer, "tricks")
        if claim.best_play is not None and claim.best_play < claim.claimed:
            claim.line = search.line(game, deal.dealer, "tricks")
