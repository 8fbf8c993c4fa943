"""The rules that the games share: the cut, the duties, and the end."""

import pytest

from domain.cards import shuffle
from domain.events.deal import Dealt
from domain.events.game import CutWon
from tests.domain.deals import facing, shuffled
from tests.domain.table import cards, given, rules_of

DUTIES = {"follow": "trumps", "ruff": "triomphe", "head": "bete", "loo": "loo"}


@pytest.mark.parametrize(
    ("duty", "trick", "hand", "lawful"),
    [
        ("follow", "9H", "K7H QS", "K7H"),
        ("follow", "9H", "Q7S AKQJT987654D", "Q7S AKQJT987654D"),
        ("ruff", "9H", "K7H QS", "K7H"),
        ("ruff", "9S", "K7S", "K7S"),
        ("ruff", "9H", "Q7S", "Q7S"),
        ("ruff", "KH 9S", "Q7S", "QS"),
        ("ruff", "KH KS", "Q7S", "Q7S"),
        ("ruff", "9H", "KQJD 87C", "KQJD 87C"),
        ("head", "9H", "KQ7H QS", "KQH"),
        ("head", "KH", "Q7H QS", "Q7H"),
        ("head", "9H 9S", "K7H QS", "K7H"),
        ("head", "KH 9S", "Q7S", "QS"),
        ("head", "KH KS", "Q7S", "Q7S"),
        ("head", "9H", "KQJD 87C", "KQJD 87C"),
        ("loo", "9H", "KQ7H QS", "KQH"),
        ("loo", "9H 9S", "K7H QS", "K7H"),
        ("loo", "9H", "Q7S", "Q7S"),
        ("loo", "KH 9S", "Q7S", "QS"),
        ("loo", "KH KS", "Q7S 987D", "Q7S 987D"),
    ],
)
def test_a_duty_leaves_exactly_these_cards(duty, trick, hand, lawful):
    assert facing(DUTIES[duty], trick, hand).legal_cards() == cards(lawful)


@pytest.mark.parametrize(
    ("duty", "trick", "hand", "card", "code"),
    [
        ("follow", "9H", "7H QS", "QS", "must_follow_suit"),
        ("follow", "9H", "7H QS", "AH", "card_not_held"),
        ("ruff", "9H", "7S KD", "KD", "must_trump"),
        ("ruff", "KH 9S", "Q7S", "7S", "must_beat"),
        ("head", "9H", "K7H", "7H", "must_beat"),
        ("loo", "9H", "7S KD", "KD", "must_trump"),
    ],
)
def test_a_refusal_names_the_rule_that_the_card_breaks(duty, trick, hand, card, code):
    table = facing(DUTIES[duty], trick, hand)
    assert table.refusal(table.turn, "play", card=card).code == code


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("JH AH KH QH", "KH"), ("AH JH TH 9H", "JH"), ("2H KD KC AD", "2H"), ("KH 2S 3S KD", "3S")],
)
def test_a_trick_goes_to_the_highest_trump_or_else_the_highest_of_the_suit_led(trick, winner):
    *before, last = played = trick.split()
    table = facing("triomphe", " ".join(before), last, robbing=False).play(last)
    assert played[table.turn] == winner


def test_eldest_leads_first_and_then_each_tricks_winner():
    table = given("trumps", "2H", "3H", "4H", "AH", dealer=1, trump="S")
    assert table.to_act == [2]
    assert table.play("4H AH 2H 3H").to_act == [3]


def test_the_last_card_is_asked_for_like_any_other():
    table = given("trumps", trump="S").play_as_listed(12)
    assert (table.legal(), table.game.sheet) == ([{"type": "play", "card": "2S"}], ())


@pytest.mark.parametrize(
    ("ruleset", "options", "ranks", "pick"),
    [
        ("trumps", {}, "AKQJT98765432", min),
        ("triomphe", {}, "KQJAT98765432", min),
        ("french-ruff", {"cut": "lowest"}, "KQJAT98765432", max),
        ("trumpfspiel", {}, "AKQJT98765432", max),
    ],
)
def test_the_cut_goes_by_rank_and_then_spades_hearts_diamonds_clubs(ruleset, options, ranks, pick):
    for secret in (f"{n:064x}" for n in range(40)):
        drawn = shuffle.shuffled(rules_of(ruleset).pack, secret, (), "cut", 0, 0)[:4]
        winner = pick(drawn, key=lambda card: (ranks.index(card[0]), "SHDC".index(card[1])))
        assert shuffled(ruleset, secret, **options).game.deal.dealer == drawn.index(winner)


def test_the_first_dealer_can_be_fixed_and_the_deal_then_moves_on():
    table = shuffled("trumps", first_dealer=2, hands=4)
    for _ in range(3):
        table.claim(0, 7)
    assert [dealt.dealer for dealt in table.facts(Dealt)] == [2, 3, 0, 1]
    assert not table.facts(CutWon)


def test_any_game_stops_after_its_200th_deal_and_equal_scores_share_a_place():
    table = shuffled("auvergne", players=2, target=1000)
    while not table.game.ended:
        table.say("pass")
    assert table.game.deal.dealt.number == 200

    table = shuffled("bete", hands=1).says("pass " * 4)
    assert table.places == [1, 1, 1, 1]


def test_an_action_takes_its_cards_in_any_order_but_each_only_once():
    table = given("bourre", "987H 87D", stock="7S KQS")
    assert table.refusal(0, "stay", cards=["7H", "7H"]).code == "illegal_action"
    assert table.refusal(0, "stay", cards=["KC"]).code == "card_not_held"
    table.say("stay", cards=["7D", "9H"])
    assert table.view(0).hand == cards("KQS 87H 8D")
