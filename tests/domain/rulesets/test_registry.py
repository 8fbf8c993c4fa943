"""What the list of rulesets promises."""

from dataclasses import replace
from importlib import import_module
from inspect import getsource

import pytest

from domain.rules.phases.play import Tricks
from domain.rulesets import RULESETS

SHARED = {"players": 4, "first_dealer": None}
TABLE = SHARED | {"enforcement": "strict", "lead_out_of_turn": "returned"}
TRUMPS = TABLE | {
    "exposed_card": False,
    "trump_choice": "turned",
    "no_trump_hand": None,
    "no_trump_double": True,
}
TRIX = {
    "players": 4,
    "kingdoms": 4,
    "partners": False,
    "doubling": True,
    "self_capture": "net",
    "forced_king_discard": False,
    "no_heart_lead": False,
    "show_twos": False,
    "redeal_by_right": False,
}
POOL = SHARED | {"hands": 8, "limit": 100}
FRENCH_RUFF = {"cut": "highest", "vole_points": 5, "robbing": "ace", "target": 5}
TRIUNFO = {"partners": True, "draw_partners": True, "round_suits": "plain", "max_stake": 4}

PROMISED = {
    "trumps": ("4", TRUMPS | {"target": 7, "hands": None}),
    "trumps-individual": ("234", TRUMPS | {"target": None, "hands": 8}),
    "trumps-bid": ("234", TRUMPS | {"hands": 8}),
    "trix": ("4", TRIX),
    "trix-complex": ("4", TRIX),
    "king": ("4", {"players": 4, "penalties_first": True}),
    "triomphe": ("4", TABLE | {"pack": 52, "target": 5, "robbing": True}),
    "triomphe-toulouse": ("4", TABLE | {"pack": 52, "target": 5}),
    "french-ruff": ("246", TABLE | FRENCH_RUFF | {"penalties": True, "revoke_points": 1}),
    "triunfo": ("4", TABLE | TRIUNFO | {"target": 32}),
    "english-triumph": ("4", SHARED | {"cards": 12, "target": 31}),
    "trumpfspiel": ("2345", SHARED | {"hands": 4}),
    "auvergne": ("2345", TABLE | {"target": 7}),
    "bete": ("345", POOL | {"first_to_two": False}),
    "lenturlu": ("3456", POOL | {"first_to_two": False, "flush_bonus": 2}),
    "mouche": ("3456", POOL | {"payout": "tricks"}),
    "loo": ("34567", POOL | {"players": 5, "hands": 10, "unlimited": False}),
    "bourre": ("34", POOL),
}


@pytest.mark.parametrize("key", RULESETS)
def test_a_ruleset_has_tests_of_its_own_rules(key):
    tests = import_module(f"{__package__}.test_{key.replace('-', '_')}")
    assert any(name.startswith("test_") for name in vars(tests))
    assert f'"{key}"' in getsource(tests)


@pytest.mark.parametrize("key", RULESETS | PROMISED)
def test_a_ruleset_has_these_player_counts_options_and_defaults(key):
    players, defaults = PROMISED[key]
    assert RULESETS[key].players == tuple(map(int, players))
    assert RULESETS[key].defaults == defaults


def test_only_trumps_and_loo_run_clockwise():
    clockwise = {key for key, ruleset in RULESETS.items() if ruleset.direction == "clockwise"}
    assert clockwise == {"trumps", "trumps-individual", "trumps-bid", "loo"}


def test_a_ruleset_with_two_phases_of_one_name_cannot_be_defined():
    sound, twice = RULESETS["trumps"], (Tricks(), Tricks())
    with pytest.raises(ValueError, match="Two phases are named `play`"):
        replace(sound, rules=lambda options: replace(sound.rules(options), phases=twice))
