"""Costly replies, made once for all who ask."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

from service.runtime.shares.slices import between_slices, in_slices

MOST_BYTES = 64 * 2**20
MOST_KEPT = 2000


class Content(NamedTuple):
    body: bytes
    etag: str


class Computed:
    """Nothing is invalidated, so a key must name all that its content depends on.

    Name a state of a log by its head's hash: after a rewind, a seq can come round again.
    """

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._room = most_bytes
        self._kept: OrderedDict[Hashable, Content] = OrderedDict()
        self._making: dict[Hashable, asyncio.Task[Content]] = {}

    async def get(self, key: Hashable, make: Callable[[], Awaitable[bytes]]) -> Content:
        """`make` runs in the turn of whoever asked first."""
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._making:
            self._making[key] = asyncio.create_task(self._make(key, make))
        async with between_slices():
            return await asyncio.shield(self._making[key])

    async def _make(self, key: Hashable, make: Callable[[], Awaitable[bytes]]) -> Content:
        try:
            async with in_slices():
                body = await make()
                content = Content(body, f'"{hashlib.sha256(body).hexdigest()[:32]}"')
        finally:
            del self._making[key]
        self._kept[key] = content
        self._room -= len(body)
        while self._room < 0 or len(self._kept) > MOST_KEPT:
            self._room += len(self._kept.popitem(last=False)[1].body)
        return content
