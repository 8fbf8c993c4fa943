"""Whole games in one process, with a view for each decision: `triomphe.Table` and two others.

All three choose at random among the legal actions. RLCard's bridge makes an observation at every
step by itself, and OpenSpiel's hearts is asked for its information state.
"""

import time
from collections.abc import Callable
from random import Random

import pyspiel
import rlcard

from benchmarks.rounds import Report, Trial, interleave, run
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


def openspiel_hearts() -> Playout:
    game = pyspiel.load_game("hearts")

    def play(luck: Random) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.information_state_tensor()
                decisions += 1
            state.apply_action(luck.choice(state.legal_actions()))
        return decisions

    return play


def decisions_a_second(play: Playout) -> Trial:
    luck = Random(0)

    async def trial() -> float:
        began, decisions = time.process_time(), 0
        while (seconds := time.process_time() - began) < SECONDS:
            decisions += play(luck)
        return decisions / seconds

    return trial


async def main(report: Report) -> None:
    games = {"Table": triomphe_trumps, "RLCard": rlcard_bridge(), "OpenSpiel": openspiel_hearts()}
    rounds = await interleave({name: decisions_a_second(play) for name, play in games.items()})
    for name in games:
        report.figure(f"{name}: decisions a second", f"{rounds.median(name):,.0f}")
    report.figure("Table against OpenSpiel", f"{rounds.ratio('Table', 'OpenSpiel'):.2f}x")
    ratio, spread = rounds.ratio("Table", "RLCard"), rounds.spread("Table", "RLCard")
    report.at_least("Table against RLCard", ratio, TARGET, note=spread)


if __name__ == "__main__":
    run(main)
