"""Each ruleset has a playthrough that a player can read. A change to one is a change of rules.

To write the file of a new ruleset: python -m tests.domain.test_golden KEY
"""

import sys
from pathlib import Path

import pytest
from msgspec import to_builtins

from domain.actions import Drop, Pass
from domain.cards.deck import cards_of, mask_of
from domain.events import deal
from domain.events.game import GameCreated, GameReleased
from domain.rules.turn import legal
from domain.rulesets import RULESETS
from tests.domain.table import Table, creation

GOLDEN = Path(__file__).with_name("golden")
DEALS = 2


def words(value):
    if isinstance(value, dict):
        return ", ".join(f"{name} {words(inner)}" for name, inner in value.items())
    return f"[{' '.join(map(words, value))}]" if isinstance(value, list | tuple) else str(value)


def written(log):
    lines, trick = [], []
    for data in (event.data for event in log):
        fields = {k: v for k, v in to_builtins(data).items() if k not in ("type", "salt")}
        kind = to_builtins(data)["type"].replace("_", " ")
        if isinstance(data, deal.CardPlayed):
            trick.append(f"{data.seat}:{data.card}{'(civil)' * data.civil}")
        elif isinstance(data, deal.TrickWon):
            lines.append(f"  {' '.join(trick)} -> {data.seat}")
            trick = []
        elif isinstance(data, GameCreated):
            lines.append(f"{data.ruleset}: {words(data.options)}")
        elif isinstance(data, deal.Dealt):
            lines += ["", f"deal {data.number}, dealer {data.dealer}"]
            for seat, hand in enumerate(data.hands):
                lines.append(f"  seat {seat} holds {' '.join(cards_of(mask_of(hand)))}")
        elif not isinstance(data, deal.PhaseOpened | GameReleased):
            lines += [f"  {' '.join(trick)}"] * bool(trick)
            lines.append(f"  {kind}: {words(fields)}".removesuffix(": "))
            trick = []
    return "\n".join(lines) + "\n"


def playthrough(key, version):
    table = Table(creation(key, rules_version=version))
    while not table.game.ended and len(table.game.sheet) < DEALS:
        offered = legal(table.game, table.turn)
        # Varied, but fixed for good, and keen enough that the deals get played.
        keen = [a for a in offered if a not in (Pass(), Drop())] or offered
        table.must(table.command(table.turn, keen[table.game.seq * 7 % 11 % len(keen)]))
    last = max(event.seq for event in table.log if isinstance(event.data, deal.DealScored))
    return written(table.log if table.game.ended else table.log[:last])


def file_of(key, version):
    return GOLDEN / (f"{key}.txt" if version == 1 else f"{key}-{version}.txt")


@pytest.mark.parametrize(
    ("key", "version"),
    [(key, number + 1) for key, ruleset in RULESETS.items() for number in range(ruleset.version)],
)
def test_a_ruleset_plays_as_its_golden_file_says(key, version):
    assert playthrough(key, version) == file_of(key, version).read_text()


if __name__ == "__main__":
    for name in sys.argv[1:]:
        file_of(name, RULESETS[name].version).write_text(playthrough(name, RULESETS[name].version))
