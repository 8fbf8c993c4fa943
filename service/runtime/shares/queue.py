"""A few places, for which requesters queue separately and are served in rotation."""

import asyncio
from collections import Counter, deque

from service.runtime.errors import Problem
from service.runtime.shares.requester import current_requester

NODE = ""
"""The name under which work queues if it has no requester."""


class FairQueue:
    def __init__(self, places: int, places_each: int, most_waiting: int) -> None:
        self._free = places
        self._places_each = places_each
        self._most_waiting = most_waiting
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    async def enter(self) -> str:
        """Waits for a place, and returns the name with which to `leave` it."""
        name = self._admit()
        place = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(name, deque()).append(place)
        self._hand_out()
        try:
            await place
        except asyncio.CancelledError:
            if not place.cancelled():  # it had just been given the place
                self.leave(name)
            raise
        return name

    def leave(self, name: str) -> None:
        self._free += 1
        self._held[name] -= 1
        if not self._held[name]:
            del self._held[name]
        if name in self._waiting:  # its next job goes behind those of other requesters
            self._waiting[name] = self._waiting.pop(name)
        self._hand_out()

    def _admit(self) -> str:
        requester = current_requester.get()
        if requester is None:
            return NODE
        if requester.charge and not requester.is_streaming and self not in requester.joined:
            if len(self._waiting.get(requester.name, ())) >= self._most_waiting:
                detail = f"You have {self._most_waiting} requests waiting. Let them finish first."
                raise Problem("rate_limited", detail, retry_after=2)
            requester.joined.add(self)
        return requester.name

    def _hand_out(self) -> None:
        while (
            self._free and (name := next(filter(self._may_enter, self._waiting), None)) is not None
        ):
            queue = self._waiting.pop(name)
            place = queue.popleft()
            if queue:
                self._waiting[name] = queue
            if not place.cancelled():
                self._free -= 1
                self._held[name] += 1
                place.set_result(None)

    def _may_enter(self, name: str) -> bool:
        return name == NODE or self._held[name] < self._places_each
