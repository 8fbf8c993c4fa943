"""Everything that `triomphe rebuild` restores."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from service.features.directors import queue as disputes
from service.features.games import rebuild as lobby
from service.features.leaderboards import rebuild as ratings
from service.features.tournaments import rebuild as tournaments
from service.storage.base import Database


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
