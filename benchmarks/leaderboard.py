"""A page and a player's own rank with 100,000 rated players, against 1,000, on both stores.

The reads are timed below HTTP and below the cache of hot pages: either would flatter the ratio.
Records are drawn at random rather than played for, to spread the ratings as widely as years of
play would.
"""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import cycle
from random import Random

from benchmarks.rounds import Report, interleave, run, timed
from benchmarks.stores import add_players, empty_stores
from projections.ratings.leaderboard import Board, Record
from service.features.leaderboards import listing, pages, profiles
from service.features.leaderboards.lock import results_lock
from service.features.leaderboards.pages import TOP, Place, Ranking
from service.storage.base import Database
from service.storage.database import open_database

SMALL, LARGE = 1_000, 100_000
TARGET = 3
BOARD = Board("trumps")
BY_RATING = Ranking(BOARD)
BY_WINS = Ranking(BOARD, "wins")
ESTABLISHED = Ranking(BOARD, established=True)


@dataclass
class Population:
    db: Database
    records: dict[str, Record]

    def __post_init__(self) -> None:
        self._players = cycle(Random(1).sample(list(self.records), 500))

    def page(self, ranking: Ranking, depth: float) -> Callable[[], Awaitable[object]]:
        places: list[Place] = [
            (record.points if ranking.by == "rating" else record.wins, player)
            for player, record in self.records.items()
            if record.established or not ranking.established
        ]
        after = sorted(places, reverse=True)[int(depth * len(places))] if depth else TOP
        return lambda: pages.page(self.db, ranking, after, 100)

    async def around(self) -> object:
        start = await pages.start_around(self.db, BY_RATING, next(self._players), 11)
        return await pages.page(self.db, BY_RATING, start or TOP, 11)

    async def own_rank(self) -> object:
        return await profiles.profile(self.db, next(self._players))


READS: dict[str, Callable[[Population], Callable[[], Awaitable[object]]]] = {
    "first page": lambda people: people.page(BY_RATING, 0),
    "page halfway down": lambda people: people.page(BY_RATING, 0.5),
    "page near the end": lambda people: people.page(BY_RATING, 0.89),
    "page by wins, deep in a tie": lambda people: people.page(BY_WINS, 0.89),
    "established only, deep": lambda people: people.page(ESTABLISHED, 0.7),
    "11 rows around a player": lambda people: people.around,
    "a player's own rank": lambda people: people.own_rank,
}


async def populate(db: Database, size: int) -> Population:
    random = Random(size)
    records: dict[str, Record] = {}
    while len(records) < size:
        batch = {player: _record(random) for player in await add_players(db, 1000, random)}
        async with results_lock(db) as tx:
            await listing.put(tx, BOARD, batch, batch)
        records |= batch
    return Population(db, records)


def _record(random: Random) -> Record:
    games = 1 + int(random.lognormvariate(1.5, 1.5))
    wins = round(games * random.betavariate(4, 4))
    return Record(random.gauss(25, 7), 1 + 7 / games**0.3, games, wins, established=games >= 8)


async def main(report: Report) -> None:
    for stores in empty_stores(2):
        async with AsyncExitStack() as stack:
            small, large = [
                await populate(await stack.enter_async_context(open_database(*store)), size)
                for store, size in zip(stores, (SMALL, LARGE), strict=True)
            ]
            for what, read in READS.items():
                rounds = await interleave(
                    {"small": timed(read(small), 50), "large": timed(read(large), 50)}
                )
                times = [f"{rounds.median(name) * 1000:.2f} ms" for name in ("small", "large")]
                report.at_most(
                    f"{small.db.dialect}: {what}",
                    rounds.ratio("large", "small"),
                    TARGET,
                    note=" to ".join(times),
                )


if __name__ == "__main__":
    run(main)
