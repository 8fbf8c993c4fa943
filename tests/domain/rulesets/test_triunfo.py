"""Triunfo: court cards, conceding and the stake. Counting is tested with table enforcement."""

import pytest

from domain.cards import shuffle
from domain.events.game import Reseated
from domain.rulesets import RULESETS
from tests.domain.deals import facing, first_deal, pack, shuffled, won_by
from tests.domain.table import given, kinds, rules_of

SEATED = {"draw_partners": False}
ALONE = {"partners": False}
# With swords as trumps, seat 0 wins every trick. The hands hold 10, 6, 6 and 6 points.
SUITS = ("AKQJ98765S", "KQJ987654H", "KQJ987654D", "KQJ987654C")


def suited(options=SEATED):
    return given("triunfo", *SUITS, options=options, stock="2S")


def counters(table):
    return list(table.view().counters)


def test_nine_cards_each_from_a_pack_without_tens():
    assert first_deal("triunfo") == (pack("AKQJ98765432"), [9] * 4)


def test_the_suits_and_the_knight_have_their_spanish_names():
    triunfo = RULESETS["triunfo"]
    assert triunfo.suit_names == {"S": "swords", "C": "batons", "H": "cups", "D": "coins"}
    assert triunfo.rank_names["Q"] == "knight"


@pytest.mark.parametrize(
    ("round_suits", "suit", "trump", "ranks"),
    [
        ("plain", "S", "H", "KQJ98765432A"),
        ("plain", "C", "H", "KQJ98765432A"),
        ("plain", "H", "S", "KQJA98765432"),
        ("plain", "D", "S", "KQJA98765432"),
        ("plain", "S", "S", "AKQJ98765432"),
        ("plain", "D", "D", "AKQJ98765432"),
        ("reversed", "C", "H", "KQJ98765432A"),
        ("reversed", "H", "S", "KQJA23456789"),
        ("reversed", "D", "D", "AKQJ23456789"),
    ],
)
def test_how_the_cards_of_a_suit_rank(round_suits, suit, trump, ranks):
    beaters = rules_of("triunfo", {"round_suits": round_suits}).order.under(trump).beaters
    assert (
        "".join(sorted(sorted(ranks), key=lambda rank: beaters[rank + suit].bit_count())) == ranks
    )


def test_a_void_seat_need_not_trump():
    assert len(facing("triunfo", "9H", "KS", **SEATED).legal_cards()) == 9


def test_the_draw_pairs_the_two_highest_cards_and_reseats_the_players():
    # These draws hold four court cards, which rank alike in every suit.
    draws = ((f"{n:064x}", rules_of("triunfo").pack) for n in range(3000))
    draws = ((s, shuffle.shuffled(cards, s, (), "draw", 0, 0)[:4]) for s, cards in draws)
    secret, drawn = next((s, four) for s, four in draws if all(c[0] in "KQJ" for c in four))
    ranked = sorted(drawn, key=lambda card: ("KQJ".index(card[0]), "SHDC".index(card[1])))
    seats = shuffled("triunfo", secret).game.seats
    assert {seats[0].player, seats[2].player} == {f"p{drawn.index(card)}" for card in ranked[:2]}


@pytest.mark.parametrize("options", [SEATED, ALONE])
def test_nobody_changes_seats_without_a_draw_or_without_partners(options):
    assert not shuffled("triunfo", **options).facts(Reseated)


@pytest.mark.parametrize("turned", ["AD", "KD", "QD", "JD"])
def test_the_dealer_may_rob_a_turned_ace_or_court_card_without_the_run(turned):
    table = given("triunfo", options=SEATED, stock=f"{turned} 9D")
    assert (table.to_act, kinds(table.legal())) == ([3], ["rob", "pass"])
    assert table.says("rob").view().deal.robbed.cards == (turned,)


def test_nobody_is_asked_to_rob_any_other_card():
    assert given("triunfo", "AD", options=SEATED, stock="9D").phase == "play"


def test_robbing_adds_3_and_a_discard_counts_for_nobody():
    table = given("triunfo", "AKQ987654S", *SUITS[1:], options=SEATED, stock="JS").says("rob")
    table.say("discard", card="KC")
    assert table.claim(0, 9).points == [2 * 25, 3, 2 * 25, 3]


def test_the_ace_of_trumps_counts_4_and_court_cards_3_2_and_1_and_the_winner_doubles():
    table = suited().play_as_listed()
    assert (table.points, table.places) == ([56, 0, 56, 0], [1, 2, 1, 2])


@pytest.mark.parametrize(
    ("options", "winners", "points", "paid"),
    [
        (SEATED, "021111111", [24, 6, 24, 6], [1, -1, 1, -1]),
        (ALONE, "001222222", [24, 6, 0, 0], [3, -1, -1, -1]),
        (ALONE, "012333333", [6, 6, 6, 0], [0, 0, 0, 0]),
    ],
)
def test_only_an_outright_winner_doubles_and_is_paid_the_stake(options, winners, points, paid):
    table = won_by("triunfo", winners, **options).play_as_listed()
    assert (table.points, counters(table), table.places) == (points, paid, None)


def test_a_side_that_concedes_scores_nothing_and_the_other_adds_all_unplayed_cards():
    table = suited().play("AS KH KD KC KS")
    table.act(2, "concede")
    assert (table.points, counters(table)) == ([0, 30, 0, 30], [-1, 1, -1, 1])
    assert (table.game.deal.dealt.number, table.game.deal.dealer) == (2, 0)


@pytest.mark.parametrize(
    ("winners", "tricks", "conceder", "points"),
    [
        ("022000000", 3, 3, [6, 0, 24, 0]),
        ("020000000", 2, 1, [6, 0, 24, 0]),
        ("020000000", 2, 3, [24, 0, 6, 0]),
        ("020000000", 2, 2, [24, 0, 0, 0]),
    ],
)
def test_the_best_of_the_others_or_the_next_wins_a_conceded_deal(winners, tricks, conceder, points):
    table = won_by("triunfo", winners, **ALONE).play_as_listed(tricks)
    table.act(conceder, "concede")
    assert table.points == points


def test_a_seat_may_concede_before_play():
    table = given("triunfo", options=SEATED, stock="KD")
    assert all("concede" in kinds(table.may(seat)) for seat in range(4))


def test_the_leader_may_raise_once_a_trick_and_leads_when_it_is_accepted():
    table = suited()
    assert kinds(table.legal()) == ["play", "raise"]
    assert table.says("raise").to_act == [1]
    assert kinds(table.legal()) == ["accept_raise", "concede", "raise"]
    table.says("accept_raise")
    assert (table.view().deal.stake, table.turn, kinds(table.legal())) == (2, 0, ["play"])
    assert kinds(table.play("AS").legal()) == ["play"]
    assert kinds(table.play("KH KD KC").legal()) == ["play", "raise"]


def test_the_stake_pays_counters_and_leaves_the_points_alone():
    table = suited().says("raise accept_raise").claim(0, 9)
    assert (table.points, counters(table)) == ([56, 0, 56, 0], [2, -2, 2, -2])


@pytest.mark.parametrize(
    ("said", "paid"),
    [
        ("raise concede", [1, -1, 1, -1]),
        ("raise raise concede", [-2, 2, -2, 2]),
        ("raise raise raise concede", [3, -3, 3, -3]),
    ],
)
def test_a_raise_accepts_the_last_and_whoever_concedes_pays_the_stake_that_stands(said, paid):
    assert counters(suited().says(said)) == paid


def test_a_counter_raise_is_answered_by_the_next_seat_and_then_the_leader_leads():
    table = suited().says("raise raise")
    assert table.to_act == [2]
    assert (table.says("accept_raise").turn, table.view().deal.stake) == (0, 3)


def test_no_raise_goes_past_the_highest_stake():
    table = suited().says("raise raise raise")
    assert kinds(table.legal()) == ["accept_raise", "concede"]
    assert kinds(table.says("accept_raise").play("AS KH KD KC").legal()) == ["play"]
    assert kinds(suited(SEATED | {"max_stake": 1}).legal()) == ["play"]


def test_alone_an_offer_stands_only_when_all_three_have_accepted():
    table = suited(ALONE).says("raise accept_raise accept_raise")
    assert (table.to_act, table.view().deal.stake) == ([3], 1)
    assert counters(table.says("concede")) == [3, -1, -1, -1]

    table = suited(ALONE).says("raise accept_raise accept_raise accept_raise")
    assert counters(table.claim(0, 9)) == [6, -2, -2, -2]
