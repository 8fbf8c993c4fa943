"""From a game's `Rules` and its deal to the numbers that the kernel reads."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise, product
from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain.cards.deck import ALL_CARDS, BIT, DECK, Card, Cards, Suit, cards_of, mask_of
from domain.cards.ranking import Order
from domain.rules import duty
from domain.rules.contracts import A_POINT_A_TRICK, Contract, worth
from domain.rules.phases.play import Tricks
from domain.rules.progression import deal_points
from domain.rules.rules import rules_of
from domain.rules.tricks import winning
from domain.search.habits import TO_LOSE, TO_WIN
from domain.search.kernel import slots as at
from domain.search.kernel.slots import Numbers
from domain.search.solver import points_as_claimed
from domain.state.deal import PLAY, Play, Trick
from domain.state.game import Game

type Unit = Literal["tricks", "points"]
NOISE = 16
_ANY_TIME = duty.ON_LEAD | duty.WHEN_FOLLOWING | duty.WHEN_VOID


class Bits(NamedTuple):
    """The kernel's numbering of the cards, under one order and trump suit."""

    of: dict[Card, int]
    blank: Numbers
    """Tables that hold only the ranking and the habits."""
    as_in_deck: bool

    def mask(self, cards: Cards) -> int:
        return (
            cards
            if self.as_in_deck
            else sum(1 << n for card, n in self.of.items() if BIT[card] & cards)
        )


def zeros(size: int) -> Numbers:
    return array("q", [0]) * size


def can_express(game: Game, unit: Unit) -> bool:
    """Whether the kernel's answer is exact. A bot may do with less."""
    rules, deal = rules_of(game), game.current
    if rules.duty[0] != duty.FOLLOW_SUIT or len(rules.duty) > at.MOST_DEMANDS:
        return False
    if not all(isinstance(obligation.cards, duty.Demand) for obligation in rules.duty[1:]):
        return False
    if (rules.hand_size + 1) ** (3 * len(deal.still_in) + 1) >= 2**63:
        return False
    if unit == "tricks":
        return True
    # The tricks that a revoke passes depend on what a third seat wins.
    return rules.any_number_claimable or (rules.adds_up and not deal.penalised_revokes)


class Tables:
    """What one seat's side is after in a deal. They hold for the whole of its play."""

    def __init__(self, game: Game, seat: int, unit: Unit) -> None:
        rules, deal = rules_of(game), game.current
        self.bits = bits = bits_for(rules.order, deal.trump)
        self.words = t = bits.blank[:]
        self._ours, self._can_lose_by_others = rules.side_of(seat), False
        t[at.IN_PLAY], t[at.RADIX] = len(deal.still_in), rules.hand_size + 1
        t[at.OURS] = sum(1 << own for own in self._ours)
        for one, after in pairwise([*deal.still_in, deal.still_in[0]]):
            t[at.NEXT + one] = after
            t[at.SIDE + one] = sum(1 << own for own in rules.side_of(one))
        phase = rules.phase_named[PLAY]
        assert isinstance(phase, Tricks)
        until = phase.until_taken(deal) if phase.until_taken else 0
        t[at.UNTIL], t[at.UNPLAYED_GAIN] = bits.mask(until), unit == "tricks"
        contract = rules.worth(deal.contract, deal.trump) if unit == "points" else A_POINT_A_TRICK
        self._set_steps(game, seat, unit, contract)
        kinds = self._set_kinds(game, seat, contract)
        self._set_likenesses([t[at.UNTIL], *kinds], self._set_demands(game))
        is_plain = set(t[at.STEP : at.STEP + rules.hand_size]) == {1} and contract.from_trick == 1
        t[at.CAN_CASH] = is_plain and not (kinds or until or t[at.DEMAND_COUNT])
        is_free = not (t[at.TRUMPS] or t[at.DEMAND_COUNT]) and len(self._ours) == 1
        t[at.CAN_DUCK_OUT] = t[at.DUCKING] and is_free and not self._can_lose_by_others

    def set_position(self, s: Numbers, game: Game) -> None:
        deal, bits, f = game.current, self.bits, at.ROOT
        hands = array("q", map(bits.mask, deal.hands))
        s[at.HANDS : at.HANDS + len(hands)] = hands
        s[f + at.LEFT], s[f + at.TURN], s[f + at.PLACE] = sum(hands), deal.turn, len(deal.trick)
        s[f + at.WON] = sum(trick.winner in self._ours for trick in deal.tricks)
        s[f + at.TABLE], s[f + at.LED] = bits.mask(mask_of(p.card for p in deal.trick)), 0
        if deal.trick:
            first, best = deal.trick[0], winning(game.rules.order.under(deal.trump), deal.trick)
            s[f + at.LEADER], s[f + at.LED] = first.seat, self.words[at.SUIT + bits.of[first.card]]
            s[f + at.WINNER], s[f + at.BEST] = best.seat, bits.of[best.card]

    def _set_steps(self, game: Game, seat: int, unit: Unit, contract: Contract) -> None:
        t, rules, deal = self.words, rules_of(game), game.current
        size, won = rules.hand_size, rules.by_side(deal.won)[seat]
        steps = [contract.trick] * size
        if unit == "points" and rules.by_tricks:
            # Only the steps from here on are read, but equal tables can share a memo.
            start = game if deal.revoke_claims else _without_tricks(game, seat)
            totals = [
                points_as_claimed(start, seat, n) for n in range(start.current.tricks_left + 1)
            ]
            passed = size - start.current.tricks_left and won
            steps[passed : passed + len(totals) - 1] = [b - a for a, b in pairwise(totals)]
        elif unit == "points" and rules.adds_up and won == len(deal.tricks):
            steps[-1] += _for_all_tricks(game, seat, contract)
        t[at.STEP : at.STEP + size] = array("q", steps)
        t[at.UNEVEN], t[at.LAST_TRICKS] = len(set(steps)) > 1, size + 1 - contract.from_trick
        t[at.DUCKING] = contract.trick + sum(contract.cards.values()) < 0

    def _set_kinds(self, game: Game, seat: int, contract: Contract) -> list[int]:
        t, seats = self.words, range(game.players)
        doubled = {play.card for play in game.current.doubled}
        kinds: dict[int | Card, int] = defaultdict(int)
        for card in cards_of(contract.counted & game.rules.pack):
            t[at.WORTH + self.bits.of[card]] = value = worth(BIT[card], contract.cards)
            kinds[card if card in doubled else value] |= 1 << self.bits.of[card]
        t[at.KIND_COUNT] = len(kinds)
        for number, (name, members) in enumerate(kinds.items()):
            kind = at.KINDS + number * at.KIND_SIZE
            if isinstance(name, str):
                gains = list(_gains_as_scored(game, seat, name))
            else:
                gains = [name * (winner in self._ours) for winner, _ in product(seats, seats)]
            for (winner, leader), gain in zip(product(seats, seats), gains, strict=True):
                t[kind + at.GAINS + winner * at.MOST_SEATS + leader] = gain
                self._can_lose_by_others |= gain < 0 and winner != seat
            t[kind + at.MEMBERS] = members
            t[kind + at.LEAST_GAIN], t[kind + at.MOST_GAIN] = min(gains), max(gains)
        return list(kinds.values())

    def _set_demands(self, game: Game) -> list[int]:
        t, deal, rows = self.words, game.current, []
        for obligation in rules_of(game).duty:
            if not isinstance(demand := obligation.cards, duty.Demand):
                continue
            if callable(demand.cards):
                named = self.bits.mask(demand.cards(deal))
            else:
                named = t[at.TRUMPS] if demand.cards == "trumps" else at.THE_BEATERS
            if named:
                rows.append((demand.when, named, self.bits.mask(demand.until_one_is_taken)))
            if named == at.THE_BEATERS or demand.when & duty.WHEN_VOID_AND_ABLE_TO_WIN:
                t[at.RANKED] = ALL_CARDS
        if exposed := deal.exposed & sum(deal.hands):
            rows.append((_ANY_TIME, self.bits.mask(exposed), 0))
        t[at.DEMAND_COUNT] = len(rows)
        flat = array("q", [word for row in rows for word in row])
        t[at.DEMANDS : at.DEMANDS + len(flat)] = flat
        return [mask for _, *masks in rows for mask in masks]

    def _set_likenesses(self, scoring: list[int], demanded: list[int]) -> None:
        t = self.words
        for suit in t[at.SUITS : at.SUITS + 4]:
            groups = [suit]
            for mask in (*scoring, *demanded):
                groups = [
                    part for group in groups for part in (group & mask, group & ~mask) if part
                ]
            t[at.SPECIAL] |= suit & ~max(groups)
            for group in groups:
                for card in cards_of(group):
                    t[at.ALIKE + BIT[card].bit_length() - 1] = group
            # A demand for some cards of a suit can turn on how they rank against the trick.
            t[at.SPECIAL] |= sum({suit & mask for mask in demanded if suit & ~mask} & {max(groups)})


@cache
def bits_for(order: Order, trump: Suit | None) -> Bits:
    ranking = order.under(trump)
    suits = sorted(set(ranking.suit.values()))
    cards = sorted(ranking.suit, key=lambda c: (ranking.suit[c], ranking.beaters[c].bit_count()))
    bits = Bits({card: n for n, card in enumerate(cards)}, zeros(at.TABLES_SIZE), cards == [*DECK])
    bits.blank[at.OUR_HABITS :] = array("q", 2 * [*chain(*TO_WIN, *TO_LOSE)])
    bits.blank[at.NOISE] = NOISE
    bits.blank[at.TRUMPS] = bits.mask(ranking.trumps)
    bits.blank[at.SUITS : at.SUITS + 4] = array("q", map(bits.mask, suits))
    for card, number in bits.of.items():
        bits.blank[at.SUIT + number] = bits.mask(ranking.suit[card])
        bits.blank[at.BEATERS + number] = bits.mask(ranking.beaters[card])
    return bits


def _without_tricks(game: Game, seat: int) -> Game:
    """A stand-in for the start of play, where only the number of tricks scores."""
    hands = [0] * game.players
    hands[seat] = (1 << game.rules.hand_size) - 1
    return replace(game, deal=replace(game.current, hands=tuple(hands), trick=(), tricks=()))


def _for_all_tricks(game: Game, seat: int, contract: Contract) -> int:
    """What the ruleset gives for taking every trick, beyond the worth of all that they hold."""
    plain = replace(game.current, doubled=())
    game, swept = replace(game, deal=plain), replace(plain, claimed=(seat,) * plain.tricks_left)
    more = points_as_claimed(game, seat, plain.tricks_left) - deal_points(game)[seat]
    return more - (contract.points(swept)[seat] - contract.points(plain)[seat])


def _gains_as_scored(game: Game, seat: int, card: Card) -> Iterator[int]:
    """For each winner and leader, what the ruleset's own scoring makes of a doubled card."""
    rules = rules_of(game)
    other = cards_of(rules.pack & ~rules.worth(game.current.contract, None).counted)[0]

    def points(held: Card, winner: int, leader: int) -> int:
        deal = replace(game.current, tricks=(Trick((Play(leader, held),), winner),))
        return rules.score(replace(game, deal=deal))[seat]

    for winner in range(game.players):
        without = points(other, winner, winner)
        for leader in range(game.players):
            yield points(card, winner, leader) - without
