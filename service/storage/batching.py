"""Batches with no timer: whatever queues during one round trip goes in the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

MAX_BATCH = 500


class Batcher[Item, Answer]:
    """An item never joins a batch that has begun, so its answer is newer than its question."""

    def __init__(self, work: Callable[[list[Item]], Awaitable[Sequence[Answer]]]) -> None:
        self._work = work
        self._queue: list[tuple[Item, asyncio.Future[Answer]]] = []
        self._worker: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Answer]:
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        answer: asyncio.Future[Answer] = self._worker.get_loop().create_future()
        self._queue.append((item, answer))
        return answer

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:MAX_BATCH], self._queue[MAX_BATCH:]
            try:
                answers = await self._work([item for item, _ in batch])
            except Exception as error:
                for _, waiting in batch:
                    if not waiting.done():
                        waiting.set_exception(error)
            else:
                for (_, waiting), answer in zip(batch, answers, strict=True):
                    if not waiting.done():
                        waiting.set_result(answer)
