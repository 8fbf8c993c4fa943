"""`triomphe screen` on simulated players, four of a kind to a table.

A cheat is `expert` with more hands in its view. Experts and cheats think a tenth as long as usual.
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from domain import bots
from domain.actions import PlayCard
from domain.bots import expert
from domain.game.aggregate import fold
from domain.rules.turn import to_act
from domain.view.game_view import view
from domain.view.redaction import seated
from tests.domain.positions import act, new_game
from triomphe import compiled
from triomphe.screen import Evidence, fits

EFFORT = 0.1
FOUND_TARGET, WRONGLY_FLAGGED_TARGET = 0.8, 0.01
# The level, the seats that it peeks at, counted from its own, and in what share of its decisions.
KINDS = {
    "honest `random`": ("random", (), 0),
    "honest `club`": ("club", (), 0),
    "honest `expert`": ("expert", (), 0),
    "sees partner's hand, a third of the time": ("expert", (2,), 1 / 3),
    "sees partner's hand, always": ("expert", (2,), 1),
    "sees all hands, a third of the time": ("expert", (1, 2, 3), 1 / 3),
    "sees all hands, always": ("expert", (1, 2, 3), 1),
}


def table(kind: str, deals: int, seed: str) -> list[Evidence]:
    (level, peeks, share), luck, kernel = KINDS[kind], Random(f"{kind} {seed}"), compiled.kernel()
    evidence = [Evidence() for _ in range(4)]
    for _ in range(deals):
        game = fold(new_game("trumps", luck, {"hands": 1}))
        while not game.ended:
            seat = to_act(game)[0]
            others = [(seat + step) % 4 for step in peeks] if luck.random() < share else []
            seen = view(game, seated(seat, *others), seat)
            if level == "expert":
                action = expert.choose(seen, kernel, EFFORT)
            else:
                action = bots.choose(level, seen, luck.getrandbits(32))
            assert isinstance(action, PlayCard)
            evidence[seat].add(fits(game, action.card, kernel))
            game = fold(act(game, seat, action), game)
    return evidence


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1, help="of each kind")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    seeds = [f"{arguments.seed}-{number}" for number in range(arguments.tables)]
    print("| Players | Flagged | Decisions | Mean score | Lowest | Highest |")
    print("|---|---|---|---|---|---|")
    missed = False
    with ProcessPoolExecutor() as pool:
        for kind, (_, peeks, share) in KINDS.items():
            tables = pool.map(partial(table, kind, arguments.deals), seeds)
            players = [player for its in tables for player in its]
            scores, flagged = [one.score for one in players], sum(p.is_flagged for p in players)
            missed |= not peeks and flagged > WRONGLY_FLAGGED_TARGET * len(players)
            missed |= (len(peeks), share) == (3, 1) and flagged < FOUND_TARGET * len(players)
            print(
                f"| {kind} | {flagged} of {len(players)} "
                f"| {statistics.fmean(one.decisions for one in players):.0f} "
                f"| {statistics.fmean(scores):.1f} | {min(scores):.1f} | {max(scores):.1f} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
