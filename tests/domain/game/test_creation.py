"""Creating a game, filling its seats, and calling it off."""

import pytest
from msgspec.structs import replace

from domain.actions import Abort, Resign
from domain.events.base import GAME, Actor
from domain.events.deal import Dealt
from domain.events.game import GameEnded, Seat
from domain.game.aggregate import decide
from domain.game.commands import Act, CallOff, LeaveSeat, TakeSeat
from domain.game.seating import MOST_EVENTS_WAITING
from domain.rulesets import RULESETS
from tests.domain.table import Table, creation, player, set_deal

GOOD = set_deal("trumps", {}, [])
FIRST, *REST = GOOD.hands


def waiting(*seats, **settings):
    return Table(creation("trumps", seats=seats or None, **settings))


@pytest.mark.parametrize(
    ("ruleset", "options", "settings", "named"),
    [
        ("snap", {"players": 4}, {}, "`snap`"),
        ("trumps", {"jokers": True}, {}, "`jokers`"),
        ("trumps", {"hands": "3"}, {}, "`hands`"),
        ("trumps", {"hands": True}, {}, "`hands`"),
        ("trumps", {"hands": 3, "target": 7}, {}, "not both"),
        ("trumps", {"hands": 3, "no_trump_hand": 4}, {}, "`no_trump_hand`"),
        ("trumps", {"first_dealer": 4}, {}, "`first_dealer`"),
        ("trix", {"first_dealer": 0}, {}, "`first_dealer`"),
        ("trix", {"enforcement": "table"}, {}, "`enforcement`"),
        ("loo", {"limit": 12}, {}, "`limit`"),
        ("loo", {"players": 8}, {}, "3, 4, 5, 6, 7"),
        ("trumps", {}, {"seats": (Seat(),) * 3}, "`seats`"),
        ("trumps", {}, {"directors": ("p1",)}, "director"),
        ("trumps", {}, {"deals": (replace(GOOD, hands=(FIRST[1:], *REST)),)}, "hands[0]` has 12"),
        ("trumps", {}, {"deals": (replace(GOOD, hands=(REST[0], *REST)),)}, "AH is listed 2"),
        ("trumps", {}, {"deals": (GOOD, replace(GOOD, dealer=4))}, "deals[1].dealer"),
        ("trumps", {}, {"deals": (replace(GOOD, hands=tuple(REST)),)}, "3 hands"),
        ("trix", {}, {"deals": (replace(GOOD, trump="S"),)}, "trump"),
        ("bete", {}, {"deals": (set_deal("triomphe", {}, []),)}, "6S"),
        ("trumps", {"target": 7}, {"fixed_deals": 2}, "`target`"),
        ("trix", {}, {"fixed_deals": 2}, "20 deals"),
        ("triunfo", {"draw_partners": True}, {"tournament": "t"}, "`draw_partners`"),
    ],
)
def test_a_bad_game_is_refused_with_a_message_that_names_the_fault(
    ruleset, options, settings, named
):
    refusal = decide(None, creation(ruleset, options, **settings))
    assert refusal.code == "invalid_request"
    assert named in refusal.detail


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_option_is_described_and_its_settled_value_can_be_sent_again(ruleset):
    assert all(option["description"] for option in ruleset.schema["properties"].values())
    assert ruleset.settle(ruleset.defaults) == ruleset.defaults


def test_the_number_of_seats_sets_the_number_of_players():
    table = Table(creation("mouche", seats=(Seat(),) * 6))
    assert table.game.created.options == RULESETS["mouche"].defaults | {"players": 6, "hands": 12}


@pytest.mark.parametrize("key", ["trumps-individual", "triomphe", "auvergne", "loo"])
def test_a_duplicate_game_has_fixed_dealers_and_exactly_its_deals(key):
    table = Table(creation(key, fixed_deals=7, tournament="t")).play_on(lambda game: False)
    assert [row.dealer for row in table.game.sheet] == [n % table.game.players for n in range(7)]


def test_the_last_seat_starts_the_game_with_one_deal():
    table = waiting()
    for seat in (1, 2, 3):
        assert (table.game.status, table.facts(Dealt)) == ("waiting", [])
        table.must(TakeSeat(0, player(seat)))
    assert (table.game.status, len(table.facts(Dealt))) == ("playing", 1)
    assert table.attempt(TakeSeat(0, player(4))).code == "seat_taken"


def test_a_reserved_seat_is_its_players_first_and_nobody_elses_even_after_leaving():
    table = waiting(Seat("p0"), Seat(), Seat(reserved="p2"), Seat())
    table.must(TakeSeat(0, player(2)))
    assert table.game.seats_of("p2") == [2]
    table.must(LeaveSeat(0, player(2)))
    assert table.attempt(TakeSeat(0, player(1), seat=2)).code == "seat_taken"


def test_only_its_creator_aborts_a_game_and_only_before_the_start():
    table = waiting(Seat(), Seat("p1"), Seat(), Seat())
    assert table.attempt(Act(0, player(1), Abort())).code == "not_your_turn"
    assert table.attempt(Act(0, player(1), Resign())).code == "not_your_turn"
    table.must(Act(0, player(0), Abort()))
    assert (table.game.status, table.view().result) == ("aborted", None)
    assert len(table.facts(GameEnded)) == 1
    started = Table(creation("trumps"))
    assert started.refusal(0, "abort").code in ("not_your_turn", "illegal_action")
    assert started.attempt(CallOff(0, GAME)).code == "illegal_action"


@pytest.mark.parametrize(
    ("options", "settings", "rated"),
    [
        ({}, {}, True),
        ({}, {"rated": False}, False),
        ({}, {"visibility": "private"}, False),
        ({}, {"deals": (GOOD,)}, False),
        ({"enforcement": "table"}, {}, False),
        ({}, {"seats": (Seat("a"), Seat("b"), Seat("c"), Seat("a"))}, False),
        ({}, {"seats": (Seat("a"), Seat("b"), Seat("c"), Seat(bot="club"))}, False),
    ],
)
def test_a_game_is_rated_only_if_public_strict_shuffled_and_among_four_players(
    options, settings, rated
):
    assert Table(creation("trumps", options, **settings)).game.rated is rated


def test_an_action_is_checked_in_the_documented_order():
    table = Table(creation("trumps", {"first_dealer": 3}))
    unheld = table.command(1, table.view(0).legal[0], decision=1)
    assert table.attempt(replace(unheld, by=Actor("player", "stranger"))).code == "forbidden"
    assert table.attempt(unheld).code == "stale_decision"
    assert table.attempt(replace(unheld, decision=None)).code == "not_your_turn"
    table.act(2, "resign")
    assert table.attempt(unheld).code == "game_over"


def test_an_abort_cannot_name_a_seat_that_is_not_the_creator_s():
    table = Table(creation("trumps", seats=None))
    assert table.attempt(Act(0, player(0), Abort(), seat=5)).code == "forbidden"


def test_seats_cannot_change_hands_without_end():
    table = Table(creation("trumps", seats=None))
    while table.game.seq < MOST_EVENTS_WAITING:
        table.must(TakeSeat(0, player(1)))
        table.must(LeaveSeat(0, player(1)))
    assert table.attempt(TakeSeat(0, player(1))).code == "forbidden"
