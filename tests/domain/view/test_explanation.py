"""Every ruleset explains itself, in every language."""

import re

import pytest
from msgspec.structs import replace

from domain.events.deal import DealScored
from domain.game.aggregate import evolve
from domain.rules.turn import legal, may, to_act
from domain.rulesets import RULESETS
from domain.view.explanation import Speaker, deal_lines, prompt
from service.languages import translations
from tests.domain.random_games import every_variant, random_game
from tests.domain.table import Table, creation

MOST_EVENTS = 150
VAGUE = "It is your turn."


def speaker(game, language="en"):
    return Speaker(translations(language), RULESETS[game.created.ruleset], str)


def prompt_of(game, seat, language="en"):
    return prompt(game, seat, legal(game, seat) + may(game, seat), speaker(game, language))


def with_hidden_cards_swapped(game, seat):
    hands, (one, other, *_) = list(game.deal.hands), game.rules.opponents(seat) * 2
    hands[one], hands[other] = hands[other], hands[one]
    return replace(game, deal=replace(game.deal, hands=tuple(hands), stock=game.deal.stock[::-1]))


@every_variant
def test_each_choice_is_explained_and_the_lines_of_each_deal_add_up(case):
    game, log = None, random_game(case)[0].log
    for event, following in zip(log, [*log[1:], None], strict=True):
        if isinstance(event.data, DealScored):
            lines = speaker(game, "ar").score_lines(deal_lines(game))
            assert (
                tuple(map(sum, zip(*(one.points for one in lines), strict=True)))
                == event.data.points
            )
            assert not re.search("[a-z{]", "".join(one.text for one in lines))
        game = evolve(game, event)
        if following and following.by.type == "game":  # `?at=` can ask for these too
            assert all(prompt_of(game, seat).text for seat in {0, *to_act(game)})
        if event.seq > MOST_EVENTS or (following and following.by.type == "game"):
            continue
        for seat in to_act(game)[:1]:
            asked = prompt_of(game, seat, "ar" if event.seq % 2 else "en")
            assert [one.action for one in asked.choices] == legal(game, seat) + may(game, seat)
            texts = [asked.text, *(text for one in asked.choices for text in (one.label, one.help))]
            assert {"", VAGUE}.isdisjoint(texts)
            assert not re.search("[a-z{]" if event.seq % 2 else "[{`_]", "".join(texts)), texts
            if event.seq % 10 == 0:
                assert prompt_of(with_hidden_cards_swapped(game, seat), seat) == asked
    antes = prompt_of(game, 0).antes
    rows = [row.points for row in game.sheet] + [antes.points if antes else (0,) * game.players]
    assert tuple(map(sum, zip(*rows, strict=True))) == game.scores


def test_a_doubled_queen_has_a_line_of_its_own():
    table = Table(creation("trix"))
    table.say("choose_contract", contract="queens")
    holder = next(seat for seat, hand in enumerate(table.game.deal.dealt.hands) if "QS" in hand)
    for _ in range(4):
        table.say("double", cards=["QS"] * (table.turn == holder))
    taker = (holder + 1) % 4
    table.claim(taker, 13)
    game = None
    for event in table.log:
        if isinstance(event.data, DealScored):
            first, *others = speaker(game).score_lines(deal_lines(game))
        game = evolve(game, event)
    assert (first.text, first.points[taker], first.points[holder]) == (
        "Queen of spades, doubled",
        -50,
        25,
    )
    assert (others[0].text, sum(others[0].points)) == ("Queen of hearts", -25)


def test_contracts_have_the_players_own_arabic_names():
    table = Table(creation("trix"))
    labels = [one.label for one in prompt_of(table.game, table.turn, "ar").choices[:5]]
    assert labels == ["ملك الكبة", "بنات", "ديناري", "لطوش", "تركس"]


def test_each_is_said_only_of_several_cards():
    table = Table(creation("trix"))
    assert [one.help for one in prompt_of(table.game, table.turn).choices[:2]] == [
        "Avoid taking these. King of hearts: -75.",
        "Avoid taking these. Queens: -25 each.",
    ]


@pytest.mark.parametrize(
    ("ruleset", "options", "cost"),
    [
        ("loo", {}, 5),
        ("mouche", {"payout": "winner"}, 20),
        ("bourre", {}, 40),
        ("bourre", {"limit": 30}, 30),
    ],
)
def test_staying_says_what_it_may_cost_and_the_last_one_in_risks_nothing(ruleset, options, cost):
    table = Table(creation(ruleset, options=options))
    assert prompt_of(table.game, table.turn).choices[0].help.endswith(f"you pay {cost}.")
    for _ in range(table.game.players - 1):
        table.say("drop")
    assert prompt_of(table.game, table.turn).choices[0].help.startswith("You take the pool")


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_contre_says_what_is_at_stake(language):
    table = Table(creation("bete", options={"players": 5})).says("declare")
    assert table.phase == "contre"
    assert re.findall(r"\d+", prompt_of(table.game, table.turn, language).choices[0].help) == ["5"]
