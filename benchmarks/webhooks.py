"""How soon a healthy receiver is called, alone and while 100 others never answer."""

import time

from benchmarks.rounds import Report, run
from tests.harness import BOT, ME, Postgres, Server, Store
from tests.service.features.webhooks.receiver import ALLOW_LOOPBACK, SILENCE, Receiver

TARGET_SECONDS = 2
ROUNDS = 10
EVENTS = ("game_started", "your_turn")


def start_a_game(player) -> None:
    player.create("trumps", seats=[ME, BOT, BOT, BOT])


def slowest_call(server: Server, stuck: list) -> float:
    """In each round the others' news comes first, so theirs is ahead in the queue."""
    slowest = 0.0
    with Receiver() as healthy:
        for number in range(ROUNDS):
            player = server.api.register()
            healthy.subscribe(player, "game_started", path=f"/{number}")
            for other in stuck:
                start_a_game(other)
            began = time.perf_counter()
            start_a_game(player)
            healthy.wait_for("game_started", f"/{number}", seconds=60)
            slowest = max(slowest, time.perf_counter() - began)
    return slowest


async def benchmark(report: Report) -> None:
    with Postgres() as postgres:
        for url in (None, postgres.new_database()):
            with (
                Store(url) as store,
                Server(store, *ALLOW_LOOPBACK) as server,
                Receiver(SILENCE) as dead,
            ):
                alone = slowest_call(server, [])
                stuck = [server.api.register() for _ in range(10)]
                for player in stuck * 10:
                    dead.subscribe(player, *EVENTS)
                beside = slowest_call(server, stuck)
                what = f"slowest call beside 100 dead receivers, {store.dialect}"
                note = f"{beside / alone:.1f}x the {alone:.2f} s without them"
                report.at_most(what, beside, TARGET_SECONDS, " s", note)


if __name__ == "__main__":
    run(benchmark)
