"""Options that cannot work are refused, with the reason."""

import pytest

from domain.game.aggregate import decide
from domain.rulesets import RULESETS
from tests.domain.table import creation


@pytest.mark.parametrize(
    ("ruleset", "options", "reason"),
    [
        ("trumps", {"hands": 8, "target": 31}, "`target` or `hands`, not both"),
        ("trumps-individual", {"hands": 8, "target": 31}, "`target` or `hands`, not both"),
        ("trumps-individual", {"no_trump_hand": 9}, "`no_trump_hand` is never reached"),
        ("trumps-individual", {"players": 2, "first_dealer": 2}, "a seat from 0 to 1"),
        ("trumps-bid", {"target": 31}, "no option `target`"),
        ("trumps", {"hands": 0}, "`hands`"),
        ("trumps", {"hands": 201}, "`hands`"),
        ("trumps", {"target": 0}, "`target`"),
        ("trumps", {"trump_choice": "youngest"}, "dealer, eldest, turned"),
        ("trix", {"kingdoms": 3}, "1, 2, 4"),
        ("trix", {"kingdoms": True}, "1, 2, 4"),
        ("trix-complex", {"first_dealer": 0}, "no option `first_dealer`"),
        ("king", {"first_dealer": 0}, "no option `first_dealer`"),
        ("triomphe", {"pack": 36}, "32, 52"),
        ("triomphe", {"exposed_card": True}, "no option `exposed_card`"),
        ("triomphe-toulouse", {"robbing": True}, "no option `robbing`"),
        ("french-ruff", {"vole_points": 3}, "2, 5"),
        ("triunfo", {"max_stake": 0}, "`max_stake`"),
        ("english-triumph", {"cards": 13}, "9, 12"),
        ("bete", {"limit": 0}, "`limit`"),
        ("mouche", {"limit": 12}, "multiple of 5"),
        ("bourre", {"enforcement": "table"}, "no option `enforcement`"),
    ],
)
def test_a_refusal_of_options_gives_the_reason(ruleset, options, reason):
    refusal = decide(None, creation(ruleset, options))
    assert refusal.code == "invalid_request"
    assert reason in refusal.detail


@pytest.mark.parametrize("key", RULESETS)
def test_any_other_number_of_players_is_refused(key):
    for players in {*range(1, 9)} - {*RULESETS[key].players}:
        assert "`players`" in decide(None, creation(key, {"players": players})).detail
