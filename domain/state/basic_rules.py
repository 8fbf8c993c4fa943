"""The part of a game's rules that is plain data. `domain.rules` adds the part that acts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from domain.cards.deck import Cards
from domain.cards.ranking import Order


@dataclass(frozen=True)
class Ending:
    target: int | None = None
    deals: int | None = None
    """Counts every deal, redeals too."""
    boards: int | None = None
    """Leaves redeals out: for games in which each contract has to be played."""
    play_off: bool = False
    """Deals go on while the lead is shared."""


@dataclass(frozen=True, eq=False, kw_only=True)
class BasicRules:
    sides: tuple[int, ...]
    pack: Cards
    order: Order
    hand_size: int
    ending: Ending
    packets: tuple[int, ...] | None = None
    """How many cards each seat gets in each round of dealing. By default, one."""
    cut: Literal["highest", "lowest"] = "highest"
    first_dealer: int | None = None
    by_tricks: bool = False
    """Only the number of tricks counts, not their cards or their order."""
    has_pool: bool = False
    has_stakes: bool = False
    at_table: bool = False

    @cached_property
    def any_number_claimable(self) -> bool:
        return self.by_tricks and len(set(self.sides)) == 2

    def opponents(self, seat: int) -> list[int]:
        """In order of play after this seat."""
        players = len(self.sides)
        others = ((seat + step) % players for step in range(1, players))
        return [other for other in others if self.sides[other] != self.sides[seat]]

    def partners(self, seat: int) -> list[int]:
        side = self.sides[seat]
        return [other for other, its in enumerate(self.sides) if its == side and other != seat]

    def side_of(self, seat: int) -> list[int]:
        return [seat, *self.partners(seat)]

    def is_level_for_partners(self, points: Sequence[int]) -> bool:
        return len(set(zip(self.sides, points, strict=True))) == len(set(self.sides))

    def by_side(self, points: Sequence[int]) -> list[int]:
        """For each seat, the sum of its side's points."""
        totals = dict.fromkeys(self.sides, 0)
        for side, more in zip(self.sides, points, strict=True):
            totals[side] += more
        return [totals[side] for side in self.sides]
