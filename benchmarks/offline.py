"""Whole games in one process, with a view for each decision: `triomphe.Table` and two others.

All three choose at random among the legal actions. RLCard's bridge makes an observation at every
step by itself, and OpenSpiel's hearts is asked for its information state.
"""

import asyncio
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import rlcard

from benchmarks.rounds import Report, Trial, interleave, run
from scripts.programs import OLDER_PYTHON
from triomphe import Table

SECONDS = 0.5
TARGET = 1.0

Playout = Callable[[Random], int]
"""Plays one game, and says how many decisions that took."""


def triomphe_trumps(luck: Random) -> int:
    table, decisions = Table("trumps", seed=luck.getrandbits(64)), 0
    while not table.over:
        seat = table.to_act[0]
        table.act(seat, luck.choice(table.view(seat)["legal"]))
        decisions += 1
    return decisions


def rlcard_bridge() -> Playout:
    game = rlcard.make("bridge", config={"seed": 0})

    def play(luck: Random) -> int:
        (state, _), decisions = game.reset(), 0
        while not game.is_over():
            state, _ = game.step(luck.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions

    return play


async def openspiel_hearts() -> float:
    program = Path(__file__).with_name("rivals") / "openspiel_hearts.py"
    command = [OLDER_PYTHON, program, str(SECONDS)]
    return float(await asyncio.to_thread(subprocess.check_output, command))


def decisions_a_second(play: Playout) -> Trial:
    luck = Random(0)

    async def trial() -> float:
        began, decisions = time.process_time(), 0
        while (seconds := time.process_time() - began) < SECONDS:
            decisions += play(luck)
        return decisions / seconds

    return trial


async def main(report: Report) -> None:
    games = {
        "Table": decisions_a_second(triomphe_trumps),
        "RLCard": decisions_a_second(rlcard_bridge()),
        "OpenSpiel": openspiel_hearts,
    }
    rounds = await interleave(games)
    for name in games:
        report.figure(f"{name}: decisions a second", f"{rounds.median(name):,.0f}")
    report.figure("Table against OpenSpiel", f"{rounds.ratio('Table', 'OpenSpiel'):.2f}x")
    ratio, spread = rounds.ratio("Table", "RLCard"), rounds.spread("Table", "RLCard")
    report.at_least("Table against RLCard", ratio, TARGET, note=spread)


if __name__ == "__main__":
    run(main)
