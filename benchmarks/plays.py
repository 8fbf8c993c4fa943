"""Acknowledged plays a second over HTTP, beside a bare app that does one INSERT a request."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.club import Club, club_at, dealt_out
from benchmarks.load import Lane, drive, request
from benchmarks.playthroughs import Playthrough, whist
from benchmarks.rounds import Report, interleave, run
from benchmarks.servers import BareApp, triomphe
from service.runtime.ids import new_id
from service.storage.base import Database
from tests.harness import Postgres

CONNECTIONS, DEALS = 64, 3
TARGET = 1.8


@dataclass
class Contender:
    port: int
    games: Sequence[Playthrough]
    latencies: list[list[float]] = field(default_factory=list)

    async def lanes(self) -> list[Lane]:
        raise NotImplementedError

    async def trial(self) -> float:
        done = await drive(self.port, dealt_out(await self.lanes(), CONNECTIONS))
        self.latencies.append(done.latencies)
        return done.rate

    def percentiles(self) -> str:
        after_warm_up = [one for latencies in self.latencies[1:] for one in latencies]
        cuts = statistics.quantiles(after_warm_up, n=100)
        return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"


class Floor(Contender):
    async def lanes(self) -> list[Lane]:
        paths = [f"/games/{new_id()}/plays" for _ in self.games]
        return [
            [request(path, {"seq": move.decision, "card": "AS"}) for move in game.moves]
            for path, game in zip(paths, self.games, strict=True)
        ]


class Triomphe(Contender):
    def __init__(self, club: Club, games: Sequence[Playthrough]) -> None:
        super().__init__(club.server.port, games)
        self.club = club

    async def lanes(self) -> list[Lane]:
        tables = await self.club.seat(self.games)
        return [table.plays(game.moves) for table, game in zip(tables, self.games, strict=True)]


async def bytes_an_event(db: Database) -> str:
    on_disk = {
        "postgres": "SELECT pg_total_relation_size('events')",
        "sqlite": "SELECT SUM(pgsize) FROM dbstat JOIN sqlite_schema USING (name)"
        " WHERE tbl_name = 'events'",
    }
    [(events, bodies)] = await db.fetch("SELECT COUNT(*), SUM(LENGTH(body)) FROM events")
    size = await db.fetch_value(on_disk[db.dialect])
    return f"{size / events:.0f} with its index, of which {bodies / events:.0f} are its JSON"


async def main(report: Report) -> None:
    games = whist(CONNECTIONS, DEALS)
    with (
        Postgres(durable=True) as postgres,
        BareApp("floor_app", {"DSN": postgres.new_database()}) as floor,
        triomphe(postgres) as on_postgres,
        triomphe(None) as on_sqlite,
    ):
        async with club_at(on_postgres) as first, club_at(on_sqlite) as second:
            contenders = {
                "floor": Floor(floor.port, games),
                "postgres": Triomphe(first, games),
                "sqlite": Triomphe(second, games),
            }
            rounds = await interleave({name: one.trial for name, one in contenders.items()})
            ratio, spread = rounds.ratio("postgres", "floor"), rounds.spread("postgres", "floor")
            report.at_least("postgres: plays against the floor", ratio, TARGET, note=spread)
            ratio = rounds.ratio("sqlite", "floor")
            report.figure("sqlite: plays against the floor", f"{ratio:.2f}x")
            for name, one in contenders.items():
                report.figure(name, f"{rounds.median(name):,.0f} a second, {one.percentiles()}")
            for db in first.db, second.db:
                report.figure(f"{db.dialect}: bytes an event", await bytes_an_event(db))


if __name__ == "__main__":
    run(main)
