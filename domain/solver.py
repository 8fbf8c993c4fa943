"""What a claim is worth with best play: one exact search, over the rules of any game.

All the cards are open. The claimer's side plays for the claimer, and every other seat against.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.actions import Action, Count, PlayCard
from domain.cards import BIT, DECK, Cards
from domain.course import deal_points
from domain.customs.counting import Counting
from domain.deal import PLAY
from domain.draft import Draft
from domain.events.base import GAME
from domain.state import Game
from domain.tricks import winning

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


def sure_tricks(game: Game, seat: int, budget: int = BUDGET) -> int | None:
    """Where a deal ends early, the tricks that are never played are not lost."""
    search = _TrickSearch(_resumed(game), seat, budget)
    already, left = search.won(game), game.current.tricks_left
    try:
        # Questions of yes or no prune the most, and each reuses what the last one found.
        while (
            left and search.value(search.start, already + left - 1, already + left) < already + left
        ):
            left -= 1
    except _OverBudget:
        return None
    return left


def sure_points(game: Game, seat: int, budget: int = BUDGET) -> int | None:
    search = _Search(_resumed(game), seat, budget)
    try:
        return int(search.value(search.start, -inf, inf))
    except _OverBudget:
        return None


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


def _resumed(game: Game) -> Game:
    """As if the claim were refused, and nobody forgot to count a trick from here on."""
    game = replace(game, deal=replace(game.current, offer=None))
    deal = game.current
    in_time = any(Count() in Counting().legal(game, seat) for seat in range(game.players))
    to_count = range(deal.trick_number - in_time, deal.trick_number + deal.tricks_left)
    return replace(game, deal=replace(deal, counted=(*deal.counted, *to_count)))


class _OverBudget(Exception):
    pass


class _Search:
    """Alpha-beta for the deal's points, which may turn on anything that was ever played."""

    def __init__(self, start: Game, seat: int, budget: int) -> None:
        self.start = start
        self.seat = seat
        self.budget = budget
        self.phase = start.rules.phase_named[PLAY]
        self.ranking = start.rules.order.under(start.current.trump)
        self.ours = [side == start.rules.sides[seat] for side in start.rules.sides]
        # What refuted a line at some depth is likely to refute its neighbours.
        self.refuters: dict[tuple[int, int, str], Action] = {}

    def outcome(self, game: Game) -> int:
        return deal_points(game)[self.seat]

    def value(self, game: Game, alpha: float, beta: float) -> float:
        """Exact between `alpha` and `beta`; otherwise a bound on the side where it falls."""
        if self.phase.is_over(game):
            return self.outcome(game)
        deal = game.current
        seat, ours = deal.turn, self.ours[deal.turn]
        moment = (len(deal.tricks), seat, deal.trick[-1].card if deal.trick else "")
        choices = self.choices(game)
        if len(choices) > 1 and (refuter := self.refuters.get(moment)) in choices:
            choices = sorted(choices, key=lambda action: action != refuter)
        best = -inf if ours else inf
        for action in choices:
            value = self.value(self._after(game, seat, action), alpha, beta)
            if ours:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if alpha >= beta:
                self.refuters[moment] = action
                break
        return best

    def choices(self, game: Game) -> Sequence[Action]:
        actions = self.phase.legal(game, game.current.turn)
        if len(actions) == 1:
            return actions
        if game.rules.by_tricks:
            actions = self._without_equals(game, actions)
        return sorted(actions, key=partial(self._promise, self._worth_beating(game)))

    def _after(self, game: Game, seat: int, action: Action) -> Game:
        self.budget -= 1
        if self.budget < 0:
            raise _OverBudget
        draft = Draft(game, game.at, GAME)
        self.phase.act(draft, seat, action)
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
            kinds[
                suits[card], (beaters[card] | BIT[card]) & others, BIT[card] & others, action.civil
            ] = action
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

    def _promise(self, beating: Cards | None, action: Action) -> int:
        """Lower is tried first: lead high, win cheaply, otherwise play low."""
        assert isinstance(action, PlayCard)
        weakness = self.ranking.beaters[action.card].bit_count()
        if beating is None:
            return weakness
        return -weakness - (len(DECK) if BIT[action.card] & beating else 0)


class _TrickSearch(_Search):
    """The tricks to come turn only on the hands and the lead, so positions can be remembered."""

    def __init__(self, start: Game, seat: int, budget: int) -> None:
        super().__init__(start, seat, budget)
        self.known: dict[tuple[tuple[Cards, ...], int], tuple[float, float]] = {}

    def won(self, game: Game) -> int:
        return sum(self.ours[trick.winner] for trick in game.current.tricks)

    def outcome(self, game: Game) -> int:
        return self.won(game) + game.current.tricks_left

    def value(self, game: Game, alpha: float, beta: float) -> float:
        deal = game.current
        if deal.trick:
            return super().value(game, alpha, beta)
        won, position = self.won(game), (deal.hands, deal.turn)
        least, most = self.known.get(position) or (0, deal.tricks_left)
        if won + least >= beta:
            return won + least
        if won + most <= alpha:
            return won + most
        value = super().value(game, alpha, beta)
        self.known[position] = (
            max(least, value - won) if value > alpha else least,
            min(most, value - won) if value < beta else most,
        )
        return value
