"""Contracts: what the cards and the tricks of a deal are worth to whoever takes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import TypeAlias

from domain.cards.deck import Cards, Suit, of_rank
from domain.state.deal import Deal

CardValues: TypeAlias = Mapping[Cards, int]
"""What each card of a mask is worth. A card in several masks has the sum."""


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

    @cached_property
    def counted(self) -> Cards:
        return reduce(or_, self.cards, 0)

    def points(self, deal: Deal) -> list[int]:
        points = captured(deal, self.cards)
        for winner in deal.winners[self.from_trick - 1 :]:
            points[winner] += self.trick
        return points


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
