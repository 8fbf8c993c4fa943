"""Seeded random play of every ruleset, player count and option value."""

import random
from functools import cache
from typing import NamedTuple

import pytest

from domain.actions import Concede, CorrectRevoke, Resign
from domain.events import Event
from domain.game.commands import Act
from domain.rules.turn import legal, may, to_act
from domain.rulesets import RULESETS
from domain.state.game import Game
from tests.domain.table import Table, creation

# Options that take any number, and the values to try.
NUMBERS = {
    "first_dealer": [1],
    "no_trump_hand": [2],
    "hands": [1],
    "target": [1, 40],
    "limit": [5],
    "max_stake": [1, 9],
    "flush_bonus": [0],
}
# Options that do nothing without another.
ONLY_WITH = {"no_trump_double": {"no_trump_hand": 2}} | {
    name: {"enforcement": "table"}
    for name in ("lead_out_of_turn", "exposed_card", "penalties", "revoke_points")
}
SHORTER = {"kingdoms": 1, "hands": 3}


def values_of(name, schema):
    return schema.get("enum") or (
        [True, False] if schema.get("type") == "boolean" else NUMBERS[name]
    )


def variants(ruleset):
    """The defaults; each other value of each option; and a few mixtures of them all."""
    choices = {
        name: values_of(name, schema) for name, schema in ruleset.schema["properties"].items()
    }
    shorter = {name: value for name, value in SHORTER.items() if name in choices}
    yield {}
    for name, values in choices.items():
        for value in values:
            if value != ruleset.defaults[name]:
                length = {} if name == "target" else shorter
                yield length | ONLY_WITH.get(name, {}) | {name: value}
    luck = random.Random(ruleset.key)
    for players in ruleset.players:
        mixed = {name: luck.choice(values) for name, values in choices.items() if name != "target"}
        table = {"enforcement": "table"} if "enforcement" in choices else {}
        yield mixed | shorter | table | {"players": players}


CASES = [(key, options) for key, ruleset in RULESETS.items() for options in variants(ruleset)]
# Each ruleset's last case is a short game with a mixture of options. The others are deep.
_QUICK = {key: case for case, (key, _) in enumerate(CASES)}
every_variant = pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case,
            id="-".join([key, *(f"{k}={v}" for k, v in options.items())]),
            marks=() if case == _QUICK[key] else pytest.mark.deep,
        )
        for case, (key, options) in enumerate(CASES)
    ],
)


class Move(NamedTuple):
    before: Game
    command: Act
    events: list[Event]


def random_choice(game, luck):
    """Mostly from `legal`; now and then any seat does something from `may`."""
    if game.rules.at_table and game.deal.trick and luck.random() < 0.3:
        last = game.deal.trick[-1].seat
        if CorrectRevoke() in may(game, last):
            return last, CorrectRevoke()
    if luck.random() < 0.06:
        seat = luck.randrange(game.players)
        besides = [a for a in may(game, seat) if a != Resign()]
        if besides:
            kind = luck.choice(list(dict.fromkeys(map(type, besides))))
            if kind is not Concede or luck.random() < 0.3:
                return seat, luck.choice([a for a in besides if type(a) is kind])
    seat = luck.choice(to_act(game))
    return seat, luck.choice(legal(game, seat))


def play_randomly(table, luck, until=lambda game: False):
    moves = []
    while not table.game.ended and not until(table.game):
        assert len(moves) < 50_000, "random play does not end"
        table.now += luck.randrange(3000)
        before, command = table.game, table.command(*random_choice(table.game, luck))
        moves.append(Move(before, command, table.must(command)))
    return moves


@cache
def random_game(case):
    key, options = CASES[case]
    luck = random.Random(f"{key} {options}")
    table = Table(creation(key, options, secret=luck.randbytes(32).hex()))
    return table, play_randomly(table, luck)
