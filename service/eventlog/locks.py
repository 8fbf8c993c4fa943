"""One command at a time for each game on a node, in the order in which they came."""

import asyncio
from collections import deque


class LockPerGame:
    """Cheaper than a lock for each game, since nearly every command finds its game free."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[asyncio.Future[None]] | None] = {}

    async def take(self, game_id: str) -> None:
        if game_id not in self._waiting:
            self._waiting[game_id] = None
            return
        queue = self._waiting[game_id] = self._waiting[game_id] or deque()
        turn = asyncio.get_running_loop().create_future()
        queue.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # it had just been handed the turn
                self.hand_on(game_id)
            raise

    def hand_on(self, game_id: str) -> None:
        queue = self._waiting[game_id]
        while queue:
            if not (turn := queue.popleft()).cancelled():
                turn.set_result(None)
                return
        del self._waiting[game_id]
