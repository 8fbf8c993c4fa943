"""What a ruleset is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, TypeAlias

from domain.actions import Action
from domain.cards import Cards, Suit
from domain.contracts import A_POINT_A_TRICK, Contract
from domain.draft import Draft
from domain.duty import Duty
from domain.events.deal import PhaseOpened
from domain.order import Order
from domain.refusal import Refusal
from domain.state import Game

Score: TypeAlias = Callable[[Game], Sequence[int]]
"""The points of the deal in play, for each seat."""


class Rule:
    """Offers a seat actions, and turns the one chosen into events."""

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        """Asked only of a seat that is to act."""
        return ()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        """Given only an action that this rule has just offered."""
        raise NotImplementedError(action)


class Phase(Rule):
    """One step of a deal. It lasts while it has a seat to act."""

    name: ClassVar[str] = ""
    """Shown as `deal.phase`. A step that asks nobody needs none."""

    def open(self, draft: Draft) -> None:
        """Do what needs no asking, then `ask`, if the phase applies to this deal at all."""
        raise NotImplementedError

    def ask(self, draft: Draft, first: int) -> None:
        draft.record(PhaseOpened(self.name, first))

    def is_over(self, game: Game) -> bool:
        """By default each seat has one say."""
        return len(game.current.spoken) == game.players

    def to_act(self, game: Game) -> tuple[int, ...]:
        return () if self.is_over(game) else (game.current.turn,)

    def objection(self, game: Game, seat: int, action: Action) -> Refusal | None:
        """The rule that this action breaks, where the phase can name one."""
        return None


class Custom(Rule):
    """A rule that runs beside the phases, such as claiming or raising."""

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        return ()

    def before_game(self, draft: Draft) -> None:
        pass

    def after_deal(self, draft: Draft) -> None:
        pass

    def after_game(self, draft: Draft) -> None:
        pass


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
class Rules:
    """A ruleset with its options settled."""

    sides: tuple[int, ...]
    pack: Cards
    order: Order
    hand_size: int
    duty: Duty
    phases: tuple[Phase, ...]
    score: Score
    ending: Ending
    customs: tuple[Custom, ...]
    worth: Callable[[str | None, Suit | None], Contract] = lambda contract, trump: A_POINT_A_TRICK
    """What cards and tricks are worth to their taker, given the contract and trumps."""
    between_deals: Phase | None = None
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
    def phase_named(self) -> dict[str, Phase]:
        phases = (*self.phases, self.between_deals)
        return {phase.name: phase for phase in phases if phase and phase.name}

    @cached_property
    def any_number_claimable(self) -> bool:
        return self.by_tricks and len(set(self.sides)) == 2

    def phases_after(self, name: str) -> tuple[Phase, ...]:
        """All of them, for a deal that has asked nobody yet."""
        phase = self.phase_named.get(name)
        return self.phases[self.phases.index(phase) + 1 :] if phase else self.phases

    def opponents(self, seat: int) -> list[int]:
        """In order of play after this seat."""
        players = len(self.sides)
        others = ((seat + step) % players for step in range(1, players))
        return [other for other in others if self.sides[other] != self.sides[seat]]

    def partners(self, seat: int) -> list[int]:
        side = self.sides[seat]
        return [other for other, its in enumerate(self.sides) if its == side and other != seat]

    def by_side(self, points: Sequence[int]) -> list[int]:
        """For each seat, the sum of its side's points."""
        pairs = list(zip(self.sides, points, strict=True))
        return [sum(more for its, more in pairs if its == side) for side in self.sides]


def alone(players: int) -> tuple[int, ...]:
    return tuple(range(players))


def partnerships(players: int = 4) -> tuple[int, ...]:
    return tuple(seat % 2 for seat in range(players))
