"""`triomphe publish` at ten times the size, and the size of a long game on the site."""

import io
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.export import LARGE, PLAYER, SEATS, SMALL, TOURNAMENT, fill_tournament, finish
from benchmarks.rounds import Report, run
from benchmarks.scaling import compare_sizes
from domain.events.base import GAME
from domain.events.game import Seat
from domain.game.commands import CreateGame
from projections.records.checkpoint import Signer
from service.features.exports import player, tournament
from service.features.exports.games import GameReader
from service.features.games.games import Games
from service.features.publishing.folder import publish
from service.features.tournaments.tournaments import Tournaments
from service.node import parts_on
from service.runtime.clock import now_ms
from service.settings import Settings
from service.storage.database import open_database

SIGNER = Signer(bytes(32))


async def write_export(folder: Path, size: int) -> Path:
    path = folder / f"{size}.ndjson"
    async with open_database(None, folder / str(size)) as db:
        parts = parts_on(db, Settings())
        games, reader, events = parts[Games], parts[GameReader], parts[Tournaments]
        await fill_tournament(db, games, size, Random(size))
        loaded = await events.snapshot(TOURNAMENT)
        with path.open("wb") as file:
            async for line in tournament.tournament_lines(
                events.log, reader, SIGNER, loaded, {}, sent=0
            ):
                file.write(line)
    return path


def seconds_to_publish(export: Path, size: int) -> float:
    with export.open("rb") as file, tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        assert publish(file, Path(out)) == size
        return time.perf_counter() - start


async def mean_seconds(export: Path, size: int) -> float:
    """The small one is repeated, so that both meet the same noise."""
    return mean(seconds_to_publish(export, size) for _ in range(LARGE // size))


async def trix_megabytes(folder: Path) -> float:
    """Its page and its record."""
    seats = tuple(Seat(f"{PLAYER}{n or ''}".ljust(16, "x")) for n in range(SEATS))
    create = CreateGame(now_ms(), GAME, id="trix", ruleset="trix", secret="ab" * 32, seats=seats)
    async with open_database(None, folder / "trix") as db:
        parts = parts_on(db, Settings())
        games, who = parts[Games], seats[0].player or ""
        await finish(games, await games.create(create), Random(1))
        assert len((await games.load("trix")).sheet) == 20
        wanted = player.games_of(db, who, ["trix"], private=False)
        lines = player.player_lines(parts[GameReader], SIGNER, (who, who), wanted)
        publish(io.BytesIO(b"".join([line async for line in lines])), folder / "site")
    return sum(path.stat().st_size for path in folder.glob("site/*/trix.*")) / 1e6  # noqa: ASYNC240


async def main(report: Report) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        report.at_most("a game of Trix of 20 deals", await trix_megabytes(folder), 1, " MB")
        small, large = [
            partial(mean_seconds, await write_export(folder, size), size) for size in (SMALL, LARGE)
        ]
        await compare_sizes(report, f"{LARGE} games against {SMALL}", small, large, rounds=1)


if __name__ == "__main__":
    run(main)
