"""Every kind of action is made by clicking, from seats that one player holds."""

import re
from typing import NamedTuple, get_args

import pytest
from playwright.sync_api import expect

from domain.actions import Action
from tests.harness import ME, OPEN
from tests.service.web.browsing import button, confirm, expect_seq
from tests.service.web.games import SUITS, deal, suit, trumps


class Move(NamedTuple):
    seat: int
    clicks: tuple[str, ...]
    action: dict


def move(seat, /, *clicks, **action):
    """A click is on a card, a button's name, a dialog's `option:`, or `confirm`."""
    return Move(seat, clicks, action)


FIVES = (suit("S", "AKQJT"), suit("H", "AKQJT"), suit("D", "AKQJT"), suit("C", "AKQT9"))
NINES = [suit(letter, "KQJ987654") for letter in "SHDC"]
TABLE = {"enforcement": "table"}

SCRIPTS = {
    "trumps-bid": (
        TABLE | {"trump_choice": "eldest"},
        deal(*SUITS),
        move(0, re.compile("^Clubs"), type="call_trump", suit="C"),
        move(0, "Bid 3", type="bid", tricks=3),
        *(move(seat, "Bid 0", type="bid", tricks=0) for seat in (1, 2, 3)),
        move(0, "Ask for a redeal", type="redeal"),
        move(1, "Agree", type="accept_redeal"),
        move(2, "Refuse", type="reject_redeal"),
        move(0, "AS", type="play", card="AS"),
        move(1, "AH", "confirm", type="play", card="AH"),
        move(1, "Take back my revoke", type="correct_revoke"),
        move(1, "KH", "confirm", type="play", card="KH"),
        move(
            2,
            "Claim a revoke",
            r"option:\(2\).* correct trick 1",
            "confirm",
            type="claim_revoke",
            seat=1,
            trick=1,
            remedy="correction",
        ),
        move(0, "Claim the rest", "confirm", type="claim", tricks=13),
        move(0, "Withdraw the claim", type="withdraw_claim"),
        move(3, "Resign", "confirm", type="resign"),
    ),
    "trumps": (
        TABLE,
        deal(*SUITS, trump="C"),
        move(0, "Claim the rest", "option:Claim 4 tricks", "confirm", type="claim", tricks=4),
        move(1, "Play on", type="reject_claim"),
        move(3, "Claim the rest", "confirm", type="claim", tricks=13),
        *(move(seat, "Accept the claim", type="accept_claim") for seat in (0, 2)),
        move(0, "Accept the score", type="accept_score"),
    ),
    "trix": (
        {},
        deal(SUITS[1], SUITS[0], *SUITS[2:]),
        move(0, "Queens", type="choose_contract", contract="queens"),
        move(0, "QH", "Double queen of hearts", type="double", cards=["QH"]),
        move(1, "No double", type="double", cards=[]),
    ),
    "trix-complex": (
        {"redeal_by_right": True},
        deal(
            "2S 2H 2D 2C " + suit("H", "AKQJT9876"),
            "5H 4H 3H " + suit("S", "AKQJT98765"),
            "4S 3S " + suit("D", "AKQJT987654"),
            "3D " + suit("C", "AKQJT9876543"),
        ),
        move(0, "Trix", type="choose_contract", contract="trix"),
        move(0, "Demand a redeal", type="demand_redeal"),
    ),
    "triomphe": (
        {},
        deal(*FIVES, stock=["2S", "2H"]),
        move(0, "Rob", type="rob"),
        move(0, "2S", type="discard", card="2S"),
        move(0, "Claim the rest", "confirm", type="claim", tricks=5),
        *(move(seat, "Accept the claim", type="accept_claim") for seat in (1, 3)),
        move(3, re.compile(r"\(3\)"), type="choose_dealer", seat=2),
    ),
    "triomphe-toulouse": ({}, deal(*FIVES), move(1, "KS", type="signal", card="KS")),
    "triunfo": (
        TABLE | {"draw_partners": False},
        deal(*NINES, stock=["2S"]),
        move(0, "Raise the stake", type="raise"),
        move(1, "Accept the raise", type="accept_raise"),
        *(move(n, f"K{letter}", type="play", card=f"K{letter}") for n, letter in enumerate("SHDC")),
        move(0, "Count the trick", type="count"),
        move(1, "Concede the deal", "confirm", type="concede"),
    ),
    "bete": (
        {},
        deal(*FIVES),
        move(0, "Pass", type="pass"),
        move(1, "Declare", type="declare"),
        move(2, "Contre", type="contre"),
    ),
    "loo": (
        {"players": 3},
        deal("AS KS 2H 3D 4C", "QS JC 5H 6D 7H", "2S 3S 8H 9D TC", stock=["4S", "9H", "8D"]),
        move(0, "2H", "3D", re.compile("Stay, and change"), type="stay", cards=["2H", "3D"]),
        move(1, "Stay with these cards", type="stay", cards=[]),
        move(2, "Drop", type="drop"),
        move(0, re.compile("Pam be civil"), type="play", card="AS", civil=True),
    ),
}


def click(page, what):
    if what == "confirm":
        confirm(page)
    elif isinstance(what, re.Pattern):
        page.locator(".turn").get_by_role("button", name=what).click()
    elif what.startswith("option:"):
        option = page.locator("dialog option", has_text=re.compile(what.removeprefix("option:")))
        page.get_by_label("Which").select_option(option.get_attribute("value"))
    elif re.fullmatch("[2-9TJQKA][SHDC]", what):
        page.locator(f"button[data-card='{what}']").click()
    else:
        page.locator(".turn").get_by_text(what, exact=True).click()


@pytest.mark.deep(except_for="^(trumps-bid|trix|loo)$")
@pytest.mark.parametrize("ruleset", SCRIPTS)
def test_a_control_makes_the_action_that_it_names(api, visit, ruleset):
    options, dealt, *moves = SCRIPTS[ruleset]
    ann = api.register()
    game = ann.create(ruleset, options=options, seats=[ME] * len(dealt["hands"]), deals=[dealt])
    page = visit(f"/games/{game['id']}", ann)
    for seat, clicks, action in moves:
        page.get_by_label("See as").select_option(str(seat))
        page.locator(f".bottom [data-seat='{seat}']").wait_for()
        with page.expect_response("**/actions?*") as caught:
            for what in clicks:
                click(page, what)
        sent = caught.value.request.post_data_json
        assert (sent["seat"], sent["action"], caught.value.status) == (seat, action, 200)
        expect_seq(page, caught.value.json()["view"]["seq"])


def test_whoever_set_a_table_may_get_up_and_call_the_game_off(api, visit):
    ann = api.register()
    game = trumps(ann, seats=[ME, OPEN, OPEN, OPEN])
    page = visit(f"/games/{game}", ann)
    button(page, "Get up").click()
    expect(button(page, "Sit here")).to_have_count(4)
    button(page, "Call the game off").click()
    confirm(page)
    expect(page.locator(".plaque")).to_have_text("No result.")
    assert api.view(game)["status"] == "aborted"


def test_these_tests_click_every_kind_of_action():
    scripted = {one.action["type"] for _, _, *moves in SCRIPTS.values() for one in moves}
    with_own_tests = {"abort", "come_back"}  # the one above, and test_away.py
    assert scripted | with_own_tests == {kind.__struct_config__.tag for kind in get_args(Action)}
