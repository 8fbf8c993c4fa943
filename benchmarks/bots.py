"""`club` against `random`: the same deals, with the club side moved round the table."""

import argparse
import time

from domain.rulesets import RULESETS
from triomphe import Table
from triomphe.arena import Contest, score

FIRST_PLACE_TARGETS = {"trumps": 0.8, "trix": 0.8}
LONGEST_DECISION_MS = 1.0


def milliseconds_a_decision(key: str, level: str) -> float:
    """With the making of its view."""
    seconds = decisions = 0
    for table in (Table(key, seed=seed) for seed in range(5)):
        while not table.over:
            seat, started = table.to_act[0], time.process_time()
            action = table.house_bot(seat, level)
            seconds, decisions = seconds + time.process_time() - started, decisions + 1
            table.act(seat, action)
    return 1000 * seconds / decisions


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(RULESETS))
    parser.add_argument("--games", type=int, default=500)
    arguments = parser.parse_args()
    print("| Ruleset | First alone | Lead in points (95%) | ms a decision | Target |")
    print("|---|---|---|---|---|")
    missed = 0
    for key in arguments.rulesets:
        contest = Contest(key, "club", "random")
        _, firsts, lead, margin = score(list(contest.play_all(contest.seeds(0, arguments.games))))
        ms = milliseconds_a_decision(key, "club")
        met = lead > margin and firsts >= FIRST_PLACE_TARGETS.get(key, 0)
        met = met and ms < LONGEST_DECISION_MS
        missed += not met
        verdict = "met" if met else "MISSED"
        print(f"| `{key}` | {firsts:.0%} | {lead:.1f} ± {margin:.1f} | {ms:.2f} | {verdict} |")
    return int(bool(missed))


if __name__ == "__main__":
    raise SystemExit(main())
