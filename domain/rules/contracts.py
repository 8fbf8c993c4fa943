"""Contracts: what the cards and the tricks of a deal are worth to whoever takes them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_

from domain.cards.deck import SUITS, Cards, Suit, cards_of, of_rank, of_suit
from domain.language.words import Words, say
from domain.rules.lines import Line, line
from domain.state.deal import Deal
from domain.state.game import Game

type CardValues = Mapping[Cards, int]
"""What each card of a mask is worth. A card in several masks has the sum."""

MOST_NAMED_ONE_BY_ONE = 4


def rank_values(**values: int) -> dict[Cards, int]:
    return {of_rank(rank): value for rank, value in values.items()}


def worth(cards: Cards, values: CardValues) -> int:
    return sum((cards & kind).bit_count() * value for kind, value in values.items())


def captured(deal: Deal, values: CardValues) -> list[int]:
    """What each seat's own tricks hold."""
    points = [0] * len(deal.hands)
    for capture in deal.captures():
        points[capture.winner] += worth(capture.cards, values)
    return points


@dataclass(frozen=True)
class Contract:
    cards: CardValues = field(default_factory=dict)
    trick: int = 0
    from_trick: int = 1
    """Earlier tricks are worth nothing."""
    title: Words = field(default=say("Tricks"), compare=False)
    goal: Words | None = field(default=None, compare=False)
    """Needed only where the values above do not tell it."""

    @cached_property
    def counted(self) -> Cards:
        return reduce(or_, self.cards, 0)

    def points(self, deal: Deal) -> list[int]:
        points = captured(deal, self.cards)
        for winner in deal.winners[self.from_trick - 1 :]:
            points[winner] += self.trick
        return points

    def lines(self, game: Game) -> Iterator[Line]:
        """As `points`, with a line for each card where they are few."""
        deal = game.current
        captures = list(deal.captures())
        for kind, value in self.cards.items():
            if kind.bit_count() > MOST_NAMED_ONE_BY_ONE:
                yield line(game, self._name_of(kind), captured(deal, {kind: value}))
                continue
            for capture in captures:
                for card in cards_of(capture.cards & kind):
                    yield line(game, say("{card}", card=card), {capture.winner: value})
        if self.trick:
            winners = deal.winners[self.from_trick - 1 :]
            won = [self.trick * winners.count(seat) for seat in range(game.players)]
            yield line(game, self._tricks_name, won)

    def explained(self) -> Words:
        each = [
            _priced(self._name_of(kind), points, several=kind.bit_count() > 1)
            for kind, points in self.cards.items()
        ]
        each += [_priced(self._tricks_name, self.trick, several=True)] if self.trick else []
        if min([self.trick, *self.cards.values()]) < 0:
            return say("Avoid taking these. {values}.", values=each)
        return self.goal or say("Try to take these. {values}.", values=each)

    @property
    def _tricks_name(self) -> Words:
        return self.title if self.from_trick > 1 else say("Tricks")

    def _name_of(self, kind: Cards) -> Words:
        if kind.bit_count() == 1:
            return say("{card}", card=cards_of(kind)[0])
        suits = [say("{suit}", suit=suit) for suit in SUITS if kind == of_suit(suit)]
        return suits[0] if suits else say("Queens") if kind == of_rank("Q") else self.title


def _priced(what: Words, points: int, *, several: bool) -> Words:
    if several:
        return say("{what}: {points} each", what=what, points=points)
    return say("{what}: {points}", what=what, points=points)


A_POINT_A_TRICK = Contract(trick=1)


@dataclass(frozen=True)
class Contracts:
    """Those among which a declarer chooses."""

    named: Mapping[str, Contract]

    def worth(self, contract: str | None, _trump: Suit | None) -> Contract:
        return self.named[contract or ""]

    def of(self, deal: Deal) -> Contract:
        return self.worth(deal.contract, deal.trump)

    def last_to_be_taken(self, deal: Deal) -> Cards:
        """Where only cards count, the deal ends once they are all taken."""
        contract = self.of(deal)
        return 0 if contract.trick else contract.counted
