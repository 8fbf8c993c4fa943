from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from domain.bots import expert
from domain.bots.guessing import Guess
from domain.cards.deck import BIT, cards_of
from domain.cards.ranking import ACE_HIGH
from domain.events.game import SetDeal
from domain.game.aggregate import fold
from domain.rules.tricks import lawful_cards
from domain.rules.turn import to_act
from domain.rulesets import RULESETS
from domain.search.kernel import PLAIN
from domain.search.kernel import slots as at
from domain.search.tables import bits_for
from domain.view.game_view import view
from domain.view.redaction import seated
from tests.domain.positions import act, endings, new_game
from triomphe import Refused, Table, compiled
from triomphe.arena import BotFault, Contest

needs_the_extra = pytest.mark.skipif(not compiled.is_installed(), reason="numba is not installed")


def seen_by_turn(game, head=b""):
    seat = to_act(game)[0]
    return view(game, seated(seat), seat, head=head)


@needs_the_extra
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_expert_plays_a_deal_of_every_ruleset_lawfully(ruleset):
    game = fold(new_game(ruleset, Random(1)))
    while not game.sheet:
        seen = seen_by_turn(game)
        action = expert.choose(seen, compiled.kernel(), effort=0.02)
        assert action in seen.legal
        game = fold(act(game, seen.you, action), game)


@needs_the_extra
def test_two_games_that_differ_only_in_hidden_cards_get_the_same_card():
    luck = Random(2)
    for _ in range(8):
        pack, choices = luck.sample(list(BIT), 52), set()
        for other in range(3):
            pack[13:] = luck.sample(pack[13:], 39)
            hands = tuple(tuple(pack[first : first + 13]) for first in range(0, 52, 13))
            game = fold(new_game("trumps", luck, deals=(SetDeal(hands, dealer=3, trump="S"),)))
            choices.add(expert.choose(seen_by_turn(game, bytes([other] * 32)), compiled.kernel()))
        assert len(choices) == 1


@needs_the_extra
@pytest.mark.parametrize("ruleset", ["trumps", "king"])
def test_the_kernel_chooses_the_same_compiled_or_not(ruleset):
    for game in islice(endings(ruleset, Random(3), 5), 4):
        choices = (
            expert.choose(seen_by_turn(game), one, 0.02) for one in (PLAIN, compiled.kernel())
        )
        assert len(set(choices)) == 1


def test_in_every_deal_that_it_supposes_all_the_cards_so_far_were_lawful():
    bits, layouts = bits_for(ACE_HIGH, None), set()
    for game in islice(endings("king", Random(5), 6), 0, 40, 4):
        guess = Guess(seen_by_turn(game))
        state, deal = guess.state(bits), guess.game.current
        for seat, hand in enumerate(deal.hands):
            state[at.HANDS + seat] = hand
        for _ in range(5):
            PLAIN.redeal(state)
            supposed = replace(deal, hands=tuple(state[at.HANDS : at.HANDS + 4]))
            layouts.add(supposed.hands)
            assert supposed.hands[deal.turn] == game.current.hands[deal.turn]
            for number, trick in enumerate(deal.tricks, 1):
                for play in trick.plays:
                    then = supposed.before(number, play.seat)
                    assert play.card in cards_of(lawful_cards(game.rules, then, play.seat))
    assert len(layouts) > 40


@needs_the_extra
def test_a_table_offers_the_expert():
    table = Table("trix", seed=1)
    seat = table.to_act[0]
    assert table.house_bot(seat, "expert") in table.view(seat)["legal"]


def test_without_the_extra_the_table_and_the_arena_name_it(monkeypatch):
    monkeypatch.setattr(compiled, "is_installed", lambda: False)
    table = Table("trumps", seed=1)
    with pytest.raises(Refused, match=r"triomphe\[search\]"):
        table.house_bot(table.to_act[0], "expert")
    with pytest.raises(BotFault, match=r"triomphe\[search\]"):
        Contest("trumps", "expert", "club").seeds(0, 2)
