"""The reference search: slow, but it asks the rules themselves, so it knows every game.

All the cards are open. The claimer's side plays for the claimer, and every other seat against.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import inf
from typing import Annotated, Final, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.actions import Action, PlayCard
from domain.cards.deck import BIT, DECK, Cards
from domain.events.base import GAME
from domain.rules.progression import deal_points
from domain.rules.rules import rules_of
from domain.rules.tricks import winning
from domain.state.deal import PLAY, Play
from domain.state.draft import Draft
from domain.state.game import Game

BUDGET: Final = 200_000
"""Cards tried in one search. It is not a time, so every machine solves the same positions."""


class Worth(Struct, frozen=True):
    """What best play gives a claimer. Null is not solved."""

    tricks: Annotated[
        int | None,
        Meta(description="Of the tricks not yet complete, those that the side can be sure of."),
    ]
    points: Annotated[
        int | None, Meta(description="The points for the whole deal that it can be sure of.")
    ]
    line: list[Play] | None = None
    """Plays that hold a claim to this, if it asks for more."""


def sure_tricks(game: Game, seat: int, budget: int = BUDGET) -> int | None:
    """Where a deal ends early, the tricks that are never played are not lost."""
    search = _TrickSearch(game, seat, budget)
    total = search.solve()
    return None if total is None else total - search.won(game)


def sure_points(game: Game, seat: int, budget: int = BUDGET) -> int | None:
    return _PointSearch(game, seat, budget).solve()


def searched(game: Game, seat: int, for_points: bool, budget: int) -> tuple[int | None, int]:
    """The points or the tricks of the whole deal, and what is left of the budget."""
    search = (_PointSearch if for_points else _TrickSearch)(game, seat, budget)
    return search.solve(), search.budget


def worth(
    game: Game, seat: int, tricks_by: Callable[[Game, int], int | None] = sure_tricks
) -> Worth:
    """For a game in trick play, just before or after the claim is made."""
    tricks = tricks_by(game, seat)
    if not game.rules.any_number_claimable:
        return Worth(tricks, sure_points(game, seat))
    return Worth(tricks, None if tricks is None else points_as_claimed(game, seat, tricks))


def points_as_claimed(game: Game, seat: int, tricks: int) -> int:
    """The seat's points for the deal, should this claim be accepted."""
    deal = game.current
    winners = (seat,) * tricks + (game.rules.opponents(seat)[0],) * (deal.tricks_left - tricks)
    return deal_points(replace(game, deal=replace(deal, offer=None, claimed=winners)))[seat]


def resumed(game: Game) -> Game:
    """As if the claim were refused, and nobody slipped up from here on."""
    game = replace(game, deal=replace(game.current, offer=None))
    for custom in rules_of(game).customs:
        game = custom.as_if_always_kept(game)
    return game


class _OverBudget(Exception):
    pass


class _Standing(NamedTuple):
    position: Hashable
    """Equal for games whose rest is worth the same."""
    banked: int
    reach: tuple[float, float]
    """Bounds on the rest, before any search."""


class _Search(ABC):
    """Asks "can the side get at least so much?" until the bounds meet, remembering positions."""

    def __init__(self, game: Game, seat: int, budget: int) -> None:
        self.start = resumed(game)
        self.seat = seat
        self.budget = budget
        self.phase = rules_of(game).phase_named[PLAY]
        self.ranking = game.rules.order.under(game.current.trump)
        self.ours = [side == game.rules.sides[seat] for side in game.rules.sides]
        # For each position between tricks, the least and the most that is still to be gained.
        self.known: dict[Hashable, tuple[float, float]] = {}
        # What refuted a line at some moment is likely to refute its neighbours.
        self.refuters: dict[tuple[int, int, str], Action] = {}

    @abstractmethod
    def outcome(self, game: Game) -> int:
        """Of a deal whose play is over."""

    @abstractmethod
    def standing(self, game: Game) -> _Standing: ...

    def solve(self) -> int | None:
        least, most, guess = -inf, inf, float(self.outcome(self.start))
        try:
            while least < most:
                goal = max(guess, least + 1)
                guess = self._bound(self.start, goal)
                least, most = (guess, most) if guess >= goal else (least, guess)
        except _OverBudget:
            return None
        return int(guess)

    def _bound(self, game: Game, goal: float) -> float:
        """A lower bound that reaches the goal, or an upper bound that falls short of it."""
        if game.current.trick:
            return self._best_card(game, goal)
        if self.phase.is_over(game):
            return self.outcome(game)
        position, banked, reach = self.standing(game)
        least, most = self.known.get(position, reach)
        if banked + least >= goal:
            return banked + least
        if banked + most < goal:
            return banked + most
        bound = self._best_card(game, goal)
        self.known[position] = (bound - banked, most) if bound >= goal else (least, bound - banked)
        return bound

    def _best_card(self, game: Game, goal: float) -> float:
        deal = game.current
        ours = self.ours[deal.turn]
        moment = (len(deal.tricks), deal.turn, deal.trick[-1].card if deal.trick else "")
        choices = self._choices(game)
        if len(choices) > 1 and (refuter := self.refuters.get(moment)) in choices:
            choices = sorted(choices, key=lambda action: action != refuter)
        bounds = []
        for action in choices:
            bound = self._bound(self._after(game, action), goal)
            if (bound >= goal) == ours:
                self.refuters[moment] = action
                return bound
            bounds.append(bound)
        return max(bounds) if ours else min(bounds)

    def _choices(self, game: Game) -> Sequence[Action]:
        actions = self.phase.legal(game, game.current.turn)
        if len(actions) == 1:
            return actions
        if game.rules.by_tricks:
            actions = self._without_equals(game, actions)
        return sorted(actions, key=partial(self._priority, self._worth_beating(game)))

    def _after(self, game: Game, action: Action) -> Game:
        self.budget -= 1
        if self.budget < 0:
            raise _OverBudget
        draft = Draft(game, game.at, GAME)
        self.phase.act(draft, game.current.turn, action)
        return draft.game

    def _without_equals(self, game: Game, actions: Sequence[Action]) -> list[Action]:
        """Cards of a suit with no other seat's card between them take the same tricks."""
        deal = game.current
        others = deal.unplayed & ~deal.hands[deal.turn] | deal.exposed
        suits, beaters = self.ranking.suit, self.ranking.beaters
        kinds: dict[object, Action] = {}
        for action in actions:
            assert isinstance(action, PlayCard)
            card = action.card
            above, is_plain = (beaters[card] | BIT[card]) & others, action == PlayCard(card)
            kinds[suits[card], above, BIT[card] & others, is_plain] = action
        return list(kinds.values())

    def _worth_beating(self, game: Game) -> Cards | None:
        """The cards that would take the trick from the other side; None on lead."""
        deal = game.current
        if not deal.trick:
            return None
        best = winning(self.ranking, deal.trick)
        return (
            0 if self.ours[best.seat] == self.ours[deal.turn] else self.ranking.beaters[best.card]
        )

    def _priority(self, beating: Cards | None, action: Action) -> int:
        """Lower is tried first: lead high, win cheaply, otherwise play low."""
        assert isinstance(action, PlayCard)
        weakness = self.ranking.beaters[action.card].bit_count()
        if beating is None:
            return weakness
        return -weakness - (len(DECK) if BIT[action.card] & beating else 0)


class _TrickSearch(_Search):
    def won(self, game: Game) -> int:
        return sum(self.ours[trick.winner] for trick in game.current.tricks)

    def outcome(self, game: Game) -> int:
        return self.won(game) + game.current.tricks_left

    def standing(self, game: Game) -> _Standing:
        deal = game.current
        return _Standing((deal.hands, deal.turn), self.won(game), (0, deal.tricks_left))


class _PointSearch(_Search):
    def outcome(self, game: Game) -> int:
        return deal_points(game)[self.seat]

    def standing(self, game: Game) -> _Standing:
        # Points need not add up trick by trick (a vole, a forfeit), so the past stays in the key.
        deal = game.current
        return _Standing((deal.hands, deal.turn, *deal.won, *deal_points(game)), 0, (-inf, inf))
