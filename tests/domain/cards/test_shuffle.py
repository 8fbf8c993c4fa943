"""Fair deals."""

from collections import Counter

from domain.cards.deck import ALL_CARDS, DECK, mask_of
from domain.cards.shuffle import entropy_digest, shuffled
from domain.events.game import Seat
from domain.game.commands import TakeSeat
from tests.domain.table import SECRET, Table, creation, player


def test_every_order_of_a_small_pack_is_about_as_likely():
    pack, draws = mask_of(DECK[:4]), 4800
    orders = Counter(tuple(shuffled(pack, SECRET, (), "deal", board, 0)) for board in range(draws))
    expected = draws / 24
    assert len(orders) == 24
    # Chi-squared with 23 degrees of freedom passes 49.7 once in a thousand.
    assert sum((seen - expected) ** 2 / expected for seen in orders.values()) < 49.7


def test_each_input_changes_the_shuffle():
    inputs = [
        (SECRET, (), "deal", 1, 0),
        ("00" * 32, (), "deal", 1, 0),
        (SECRET, (entropy_digest("x"),), "deal", 1, 0),
        (SECRET, (), "cut", 1, 0),
        (SECRET, (), "deal", 2, 0),
        (SECRET, (), "deal", 1, 1),
    ]
    assert len({tuple(shuffled(ALL_CARDS, *given)) for given in inputs}) == len(inputs)


def test_the_last_players_entropy_changes_the_cards():
    def hands(entropy):
        table = Table(creation("trumps", {"first_dealer": 0}, seats=(*[Seat("a")] * 3, Seat())))
        table.must(TakeSeat(0, player(3), entropy=entropy_digest(entropy)))
        return table.game.deal.hands

    assert hands("one") == hands("one") != hands("two")
