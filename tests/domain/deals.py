"""Deals made to order, so that a test names only what its rule is about."""

from itertools import chain, zip_longest

from domain.cards.deck import BIT, RANKS, SUITS, cards_of
from domain.events.deal import Dealt
from domain.rulesets import RULESETS
from tests.domain.table import SECRET, Table, creation, given, listed, rules_of

SPADES, HEARTS, DIAMONDS, CLUBS = (f"AKQJT98765432{suit}" for suit in SUITS)
FIRST_TO_CHOOSE = {"trix": "7H", "trix-complex": "7H", "king": "2D"}


def shuffled(ruleset, secret=SECRET, **options):
    return Table(creation(ruleset, options, secret=secret))


def first_deal(ruleset, **options):
    """The pack, and how many cards each seat gets."""
    dealt = shuffled(ruleset, **options).facts(Dealt)[0]
    return {*chain(*dealt.hands), *dealt.stock}, [len(hand) for hand in dealt.hands]


def pack(ranks):
    return {rank + suit for rank in ranks for suit in SUITS}


def won_by(ruleset, winners, deals=1, **options):
    """Spades are trumps, and `play_as_listed` gives the tricks to the seats in `winners`.

    The tricks are the top hearts, diamonds and clubs, then the next of each, and last the spades.
    """
    rules = rules_of(ruleset, options)
    players, tricks, odd = len(rules.sides), [], []
    for suit, ranks in zip(SUITS, rules.order.ranks, strict=True):
        run = [rank + suit for rank in ranks if BIT[rank + suit] & rules.pack]
        run = [card for card in run if card not in rules.order.top_trumps]
        whole = len(run) - len(run) % players
        tricks.append([run[top : top + players] for top in range(0, whole, players)])
        odd += run[whole:]
    spades, *plain = tricks
    tricks = [*filter(None, chain(*zip_longest(*plain))), *spades, odd]
    hands = [
        " ".join(tricks[n][(seat - int(winner)) % players] for n, winner in enumerate(winners))
        for seat in range(players)
    ]
    return given(ruleset, *hands, options=options, deals=deals, **_spades_trumps(ruleset, "8S"))


def facing(ruleset, trick, hand, *, contract=None, **options):
    """Spades are trumps, if anything is. After these cards, this hand is to play.

    A short hand is made up with low cards that neither follow, trump nor count.
    """
    rules, played = rules_of(ruleset, options), trick.split()
    hands = [*([card] for card in played), listed(hand)]
    hands += [[] for _ in rules.sides[len(hands) :]]
    if contract and (first := FIRST_TO_CHOOSE[ruleset]) not in hands[0]:
        hands[0].append(first)
    spare = sorted({*cards_of(rules.pack)} - {*chain(*hands)}, key=_low_first)
    turned = next(card for card in spare if card[1] == "S")
    if rules.pack.bit_count() > rules.hand_size * len(hands):
        spare.remove(turned)

    def make_up(seat, barred):
        wanted = rules.hand_size - len(hands[seat])
        for card in [card for card in spare if card[1] not in barred][:wanted]:
            hands[seat].append(card)
            spare.remove(card)

    void = trick[1:2] + ("S" if contract in (None, "trumps") else "")
    make_up(len(played), void + "H")
    for seat in [*range(1, len(hands)), 0]:
        make_up(seat, void if 0 < seat < len(played) else "")
    table = given(
        ruleset, *map(" ".join, hands), options=options, **_spades_trumps(ruleset, turned)
    )
    if contract:
        table.say("choose_contract", contract=contract)
    return table.play_on(lambda game: game.deal.phase == "play").play(trick)


def _low_first(card):
    return -RANKS.index(card[0]), card


def _spades_trumps(ruleset, turned):
    return {"trumps": {"trump": "S"}, "trix": {}}.get(RULESETS[ruleset].family, {"stock": turned})
