"""The same games of whist on Triomphe, on boardgame.io and on the `eventsourcing` package."""

import asyncio
import subprocess
import sys
from pathlib import Path
from typing import Any

from msgspec import json

from benchmarks.club import club_at
from benchmarks.plays import CONNECTIONS, Triomphe
from benchmarks.playthroughs import Playthrough, whist
from benchmarks.rounds import Report, Trial, interleave, run
from benchmarks.servers import triomphe
from domain.events.deal import CardPlayed, CardTurned, Dealt
from tests.harness import Postgres, Process

HERE = Path(__file__).parent
DEALS = 1
TARGETS = {"boardgame.io": 12, "eventsourcing": 4}
THREADS = (1, 2, 4, 8)


class BoardgameServer(Process):
    def __init__(self, database_url: str) -> None:
        super().__init__()
        self._database_url = database_url

    def command(self) -> list[object]:
        script = HERE / "boardgame_server.cjs"
        return ["env", "NODE_ENV=production", "node", script, self.port, self._database_url]


def for_rivals(game: Playthrough) -> dict[str, Any]:
    deals: list[dict[str, Any]] = []
    plays = []
    for event in game.events:
        match event.data:
            case Dealt(hands=hands, dealer=dealer):
                deals.append({"hands": hands, "leader": (dealer + 1) % 4})
            case CardTurned(trump=trump):
                deals[-1]["trump"] = trump
            case CardPlayed(seat=seat, card=card):
                plays.append((seat, card))
    return {"deals": deals, "plays": plays}


def rival(games: bytes, *command: object) -> Trial:
    async def trial() -> float:
        words = list(map(str, command))
        printed = await asyncio.to_thread(subprocess.check_output, words, input=games, timeout=600)
        return float(printed)

    return trial


async def best_tuned(games: bytes, database_url: str) -> tuple[int, Trial]:
    script = HERE / "eventsourced.py"
    trials = {n: rival(games, sys.executable, script, database_url, n) for n in THREADS}
    rates = {threads: await trial() for threads, trial in trials.items()}
    best = max(rates, key=rates.__getitem__)
    return best, trials[best]


async def main(report: Report) -> None:
    games = whist(CONNECTIONS, DEALS)
    theirs = json.encode([for_rivals(game) for game in games])
    with (
        Postgres(durable=True) as postgres,
        BoardgameServer(postgres.new_database()) as boardgame,
        triomphe(postgres) as server,
    ):
        threads, eventsourcing = await best_tuned(theirs, postgres.new_database())
        async with club_at(server) as club:
            trials = {
                "triomphe": Triomphe(club, games).trial,
                "boardgame.io": rival(
                    theirs, "node", HERE / "boardgame_players.cjs", boardgame.port
                ),
                "eventsourcing": eventsourcing,
            }
            rounds = await interleave(trials)
    for name, target in TARGETS.items():
        ratio, spread = rounds.ratio("triomphe", name), rounds.spread("triomphe", name)
        report.at_least(f"plays against {name}", ratio, target, note=spread)
    for name in trials:
        report.figure(name, f"{rounds.median(name):,.0f} a second")
    report.figure("threads that suit eventsourcing best", str(threads))


if __name__ == "__main__":
    run(main)
