"""Everything that `triomphe rebuild` restores."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from service.directors import queue as disputes
from service.games import rebuild as lobby
from service.leaderboards import rebuild as ratings
from service.storage.base import Database
from service.tournaments import rebuild as tournaments


class ReadModel(NamedTuple):
    name: str
    unit: str
    size: Callable[[Database], Awaitable[int]]
    # Works in place, in short transactions, and yields how many units it has just done.
    rebuild: Callable[[Database], AsyncIterator[int]]


READ_MODELS = (
    ReadModel("Lobby", "games", lobby.count, lobby.rebuild),
    ReadModel("Tournaments", "tournaments", tournaments.count, tournaments.rebuild),
    ReadModel("Disputes", "games", lobby.count, disputes.rebuild),
    ReadModel("Leaderboards", "results", ratings.count, ratings.rebuild),
)
