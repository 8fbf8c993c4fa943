"""Contracts: what the cards and the tricks of a deal are worth to whoever takes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_

from domain.cards import Cards, Suit
from domain.deal import Deal
from domain.scoring import CardValues, captured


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
