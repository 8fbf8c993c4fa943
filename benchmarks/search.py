"""The fast search beside the reference, and how far it reaches in the penalty games.

Positions come from random play. Times are processor time, after compiling.
"""

import argparse
import time
from itertools import islice
from random import Random

from domain.search import solver
from domain.search.best_play import BestPlay, Stage
from tests.domain.positions import endings
from triomphe import compiled

SPEED_TARGET, SECONDS_TARGET = 100, 1.0
RULESETS = ("trix", "trix-complex", "king")


def positions(ruleset: str, left: int, count: int) -> list:
    """At the start of a trick, each with a claimer."""
    luck = Random(f"{ruleset} {left}")
    games = (game for game in endings(ruleset, luck, left) if not game.current.trick)
    return [(game, luck.randrange(4)) for game in islice(games, count)]


def timed(game, seat: int, unit: str, budget: int) -> tuple[bool, int, float]:
    """Whether it was solved, the budget spent and the seconds."""
    search, began = BestPlay([Stage(compiled.kernel, budget)]), time.process_time()
    if unit == "both":
        worth = search.worth(game, seat)
        solved = None not in (worth.tricks, worth.points)
    else:
        solved = search.value(game, seat, unit) is not None
    return solved, budget - search.budgets[0], time.process_time() - began


def speed(ruleset: str, unit: str) -> tuple[float, float]:
    """Cards a second, of the reference and of the kernel, on the same positions."""
    slow_cards = slow_seconds = cards = seconds = 0
    for game, seat in positions(ruleset, 9, 8):
        began = time.process_time()
        slow_cards += 3000 - solver.searched(game, seat, unit == "points", 3000)[1]
        slow_seconds += time.process_time() - began
        _, spent, took = timed(game, seat, unit, 10**6)
        cards, seconds = cards + spent, seconds + took
    return slow_cards / slow_seconds, cards / seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=50, help="with nine tricks left")
    parser.add_argument("--long", type=int, default=10, help="positions with 11, and with 13")
    parser.add_argument("--budget", type=int, default=compiled.BUDGET)
    arguments, missed = parser.parse_args(), False
    timed(*positions("trix", 3, 1)[0], "points", 1000)
    for ruleset, unit in (("trumps", "tricks"), ("trix-complex", "points")):
        slow, fast = speed(ruleset, unit)
        missed |= fast < SPEED_TARGET * slow
        print(f"{ruleset}: {fast:,.0f} cards a second against {slow:,.0f}, {fast / slow:.0f} times")
    print("| Ruleset | Tricks left | Solved | Within a second | Median s | Longest s |")
    print("|---|---|---|---|---|---|")
    for left, count in ((9, arguments.positions), (11, arguments.long), (13, arguments.long)):
        for ruleset in RULESETS:
            runs = [
                timed(*one, "both", arguments.budget) for one in positions(ruleset, left, count)
            ]
            times = sorted(seconds for _, _, seconds in runs)
            quick = sum(solved and seconds <= SECONDS_TARGET for solved, _, seconds in runs)
            missed |= left == 9 and quick < count
            print(
                f"| `{ruleset}` | {left} | {sum(run[0] for run in runs)} of {count} | {quick} "
                f"| {times[count // 2]:.2f} | {times[-1]:.1f} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
