"""Best play with all cards open: a position's value, each card's cost, and the line to it."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from domain.actions import Action, PlayCard
from domain.cards.deck import Card, mask_of
from domain.events.base import GAME
from domain.rules.progression import deal_points
from domain.rules.rules import rules_of
from domain.search import solver
from domain.search.kernel import PLAIN, Kernel
from domain.search.kernel import slots as at
from domain.search.kernel.slots import Numbers
from domain.search.solver import Worth, points_as_claimed, resumed
from domain.search.tables import Tables, Unit, can_express, zeros
from domain.state.deal import PLAY, Play
from domain.state.draft import Draft
from domain.state.game import Game

PLAIN_BUDGET: Final = 400_000
"""Cards that the kernel may try as plain Python."""


class Stage(NamedTuple):
    """A kernel, which is fetched only if it is needed, and the cards that it may try."""

    kernel: Callable[[], Kernel]
    budget: int


PLAIN_STAGES: Final = (Stage(lambda: PLAIN, PLAIN_BUDGET),)


def unit_of(game: Game) -> Unit:
    return "tricks" if game.rules.by_tricks and not game.current.bids else "points"


def new_memo(entries: int) -> Numbers:
    chains = entries // 2 | 1
    memo = zeros(at.CHAINS + chains + entries * at.ENTRY_SIZE)
    memo[at.CHAIN_COUNT], memo[at.FREE], memo[at.END] = chains, at.CHAINS + chains, len(memo)
    return memo


class BestPlay:
    """The seat's side plays for it, and every other seat against. None is "not solved".

    The budgets are for all that it is asked. It remembers its last search, so the positions of
    one deal and seat are best asked together.
    """

    def __init__(
        self, stages: Sequence[Stage] = PLAIN_STAGES, reference_budget: int = solver.BUDGET
    ) -> None:
        self.budgets = [stage.budget for stage in stages]
        self._kernels = [stage.kernel for stage in stages]
        self._reference_budget = reference_budget
        self._tables: Numbers | None = None
        self._memo = zeros(0)
        self._last = 0

    def value(self, game: Game, seat: int, unit: Unit) -> int | None:
        """For the whole deal. Tricks that are never played are not lost."""
        game = resumed(game)
        if _is_over(game):
            return _banked(game, seat, unit) + (unit == "tricks") * game.current.tricks_left
        if can_express(game, unit):
            values = self._by_kernel(game, seat, unit, [lawful_now(game)])
            return None if values is None else values[0]
        value, self._reference_budget = solver.searched(
            game, seat, unit == "points", self._reference_budget
        )
        return value

    def values(self, game: Game, seat: int, unit: Unit) -> dict[Card, int] | None:
        """The value after each lawful card of whoever is to play."""
        game = resumed(game)
        if can_express(game, unit):
            cards = lawful_now(game)
            found = self._by_kernel(game, seat, unit, [[card] for card in cards])
            return None if found is None else dict(zip(cards, found, strict=True))
        values: dict[Card, int] = {}
        better = max if game.current.turn in game.rules.side_of(seat) else min
        for play in _plays(game):
            if (value := self.value(_after(game, play), seat, unit)) is None:
                return None
            values[play.card] = better(value, values.get(play.card, value))
        return values

    def worth(self, game: Game, seat: int) -> Worth:
        """Of this seat's claim. The line is for tricks if too many are claimed, else for points."""
        offer = game.current.offer
        claimed = offer.amount if offer and offer.kind == "claim" else None
        total = self.value(game, seat, "tricks")
        tricks = None if total is None else total - _banked(game, seat, "tricks")
        line = None
        if claimed is not None and tricks is not None and tricks < claimed:
            line = self.line(game, seat, "tricks")
        if game.rules.any_number_claimable:
            points = None if tricks is None else points_as_claimed(game, seat, tricks)
            return Worth(tricks, points, line)
        points = self.value(game, seat, "points")
        if claimed is not None and points is not None and line is None:
            is_less = points < points_as_claimed(game, seat, claimed)
            line = self.line(game, seat, "points") if is_less else None
        return Worth(tricks, points, line)

    def line(self, game: Game, seat: int, unit: Unit) -> list[Play] | None:
        """Best play by all to the end, so the side gets exactly its value."""
        game, line = resumed(game), []
        value = self.value(game, seat, unit)
        if value is None:
            return None
        while not _is_over(game):
            # Low cards first, as people play when it makes no difference.
            for play in reversed(_plays(game)):
                if not play.civil and self.value(after := _after(game, play), seat, unit) == value:
                    break
            else:
                return None
            line.append(Play(game.current.turn, play.card))
            game = after
        return line

    def _by_kernel(
        self, game: Game, seat: int, unit: Unit, firsts: list[list[Card]]
    ) -> list[int] | None:
        tables, state = Tables(game, seat, unit), zeros(at.STATE_SIZE)
        tables.set_position(state, game)
        banked = _banked(game, seat, unit)
        growth = 3 if tables.words[at.CAN_CASH] else 4  # of the memo, with each trick left
        values: list[int] = []
        for stage, kernel in enumerate(self._kernels):
            state[at.BUDGET] = budget = self.budgets[stage]
            if budget < 0:
                continue
            memo = self._memo_for(tables, min(budget // 8, growth**game.current.tricks_left, 2**19))
            for cards in firsts[len(values) :]:
                first = tables.bits.mask(mask_of(cards))
                gain = kernel().solve(tables.words, state, memo, first, self._last - banked)
                self.budgets[stage] = state[at.BUDGET]
                if state[at.BUDGET] < 0:
                    break
                self._last = banked + gain
                values.append(self._last)
            else:
                return values
        return None

    def _memo_for(self, tables: Tables, entries: int) -> Numbers:
        if tables.words != self._tables or len(self._memo) < entries * at.ENTRY_SIZE:
            self._tables, self._memo = tables.words, new_memo(max(entries, 64))
        return self._memo


def _banked(game: Game, seat: int, unit: Unit) -> int:
    if unit == "tricks":
        return game.rules.by_side(game.current.won)[seat]
    if game.rules.by_tricks and game.current.tricks_left:
        return points_as_claimed(game, seat, 0)
    return deal_points(game)[seat]


def _is_over(game: Game) -> bool:
    return rules_of(game).phase_named[PLAY].is_over(game)


def _plays(game: Game) -> list[PlayCard]:
    actions = rules_of(game).phase_named[PLAY].legal(game, game.current.turn)
    return [action for action in actions if isinstance(action, PlayCard)]


def lawful_now(game: Game) -> list[Card]:
    return [play.card for play in _plays(game)]


def _after(game: Game, play: Action) -> Game:
    draft = Draft(game, game.at, GAME)
    rules_of(game).phase_named[PLAY].act(draft, game.current.turn, play)
    return draft.game
