"""What a ruleset is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from domain.actions import Action, name_of
from domain.cards.deck import Suit
from domain.events.deal import PhaseOpened
from domain.language.words import Words, say
from domain.refusal import Refusal
from domain.rules.contracts import A_POINT_A_TRICK, Contract
from domain.rules.duty import Duty
from domain.state.basic_rules import BasicRules
from domain.state.draft import Draft
from domain.state.game import Game

type Score = Callable[[Game], Sequence[int]]
"""The points of the deal in play, for each seat."""


class Choice(NamedTuple):
    label: Words
    help: Words


class Rule:
    """Offers a seat actions, and turns the one chosen into events."""

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        """Asked only of a seat that is to act."""
        return ()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        """Given only an action that this rule has just offered."""
        raise NotImplementedError(action)

    def question(self, game: Game, seat: int) -> Words:
        """What a seat that has `legal` actions here is asked. It tells no more than its view."""
        return say("It is your turn.")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        """For an action that this rule offers. It too tells no more than the seat's view."""
        return Choice(Words(name_of(action).replace("_", " ")), Words(type(action).__doc__ or ""))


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

    def as_if_always_kept(self, game: Game) -> Game:
        """For the solver: the game as if, from here on, every seat kept this custom in time."""
        return game


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(BasicRules):
    """A ruleset with its options settled."""

    duty: Duty
    phases: tuple[Phase, ...]
    score: Score
    customs: tuple[Custom, ...]
    worth: Callable[[str | None, Suit | None], Contract] = lambda contract, trump: A_POINT_A_TRICK
    """What cards and tricks are worth to their taker, given the contract and trumps."""
    between_deals: Phase | None = None
    adds_up: bool = False
    """A side's points are the `worth` of its own cards, and something for its number of tricks."""

    def __post_init__(self) -> None:
        # A deal finds its place by its phase's name, so it would skip all between two namesakes.
        names = [phase.name for phase in (*self.phases, self.between_deals) if phase and phase.name]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"Two phases are named `{twice[0]}`. Give one of them another name.")

    @cached_property
    def phase_named(self) -> dict[str, Phase]:
        phases = (*self.phases, self.between_deals)
        return {phase.name: phase for phase in phases if phase and phase.name}

    def phases_after(self, name: str) -> tuple[Phase, ...]:
        """All of them, for a deal that has asked nobody yet."""
        phase = self.phase_named.get(name)
        return self.phases[self.phases.index(phase) + 1 :] if phase else self.phases


def rules_of(game: Game) -> Rules:
    """`game.rules` with its phases and scoring, of which the state's own types know nothing."""
    return game.rules  # type: ignore[return-value]


def alone(players: int) -> tuple[int, ...]:
    return tuple(range(players))


def partnerships(players: int = 4) -> tuple[int, ...]:
    return tuple(seat % 2 for seat in range(players))
