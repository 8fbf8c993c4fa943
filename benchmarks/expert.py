"""`expert` against `club`: the same deals, with the expert's side moved round the table."""

import argparse
import time

from domain.rulesets import RULESETS
from triomphe import Table
from triomphe.arena import Contest, score

FIRST_PLACE_TARGETS = {"trumps": 0.68, "trix": 0.42}
MEAN_DECISION_MS = 50


def milliseconds_a_decision(key: str) -> float:
    """Over 200 decisions, with the making of their views, after compiling."""
    times, seed = [], 0
    while len(times) < 200:
        table, seed = Table(key, seed=seed), seed + 1
        while not table.over and len(times) < 200:
            seat, started = table.to_act[0], time.process_time()
            action = table.house_bot(seat, "expert")
            times.append(time.process_time() - started)
            table.act(seat, action)
    return 1000 * sum(times) / len(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(RULESETS))
    parser.add_argument("--games", type=int, default=40)
    arguments, missed = parser.parse_args(), False
    Contest("trix-complex", "expert", "club", {"kingdoms": 1}).play("compiling")
    Contest("triomphe", "expert", "club").play("compiling")
    print("| Ruleset | Games | First alone | Lead in points (95%) | ms a decision | Target |")
    print("|---|---|---|---|---|---|")
    for key in arguments.rulesets:
        contest = Contest(key, "expert", "club")
        games, firsts, lead, margin = score(
            list(contest.play_all(contest.seeds(0, arguments.games)))
        )
        ms = milliseconds_a_decision(key)
        met = lead >= 0 and firsts >= FIRST_PLACE_TARGETS.get(key, 0) and ms <= MEAN_DECISION_MS
        missed |= not met
        print(
            f"| `{key}` | {games} | {firsts:.0%} | {lead:.1f} ± {margin or 0:.1f} | {ms:.0f} "
            f"| {'met' if met else 'MISSED'} |",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
