"""The worth of a claim, by the quickest exact solver that knows the game."""

from domain.cards.deck import Card
from domain.search import solver
from domain.search.best_play import BestPlay
from domain.search.tables import Unit
from domain.state.game import Game
from service.features.solver import dds
from triomphe import compiled


class Quickest(BestPlay):
    """Blocks, so it is for a worker."""

    def __init__(self, share: int = 1) -> None:
        """It gets one `share` of a claim's budget."""
        super().__init__(compiled.stages(share), solver.BUDGET // share)

    def value(self, game: Game, seat: int, unit: Unit) -> int | None:
        if not _is_for_dds(game, unit):
            return super().value(game, seat, unit)
        return game.rules.by_side(game.current.won)[seat] + dds.sure_tricks(game, seat)

    def values(self, game: Game, seat: int, unit: Unit) -> dict[Card, int] | None:
        if not _is_for_dds(game, unit):
            return super().values(game, seat, unit)
        won = game.rules.by_side(game.current.won)[seat]
        return {card: won + more for card, more in dds.tricks_after_each(game, seat).items()}


def _is_for_dds(game: Game, unit: Unit) -> bool:
    is_in_play = unit == "tricks" and game.current.tricks_left > 0
    return is_in_play and dds.is_installed() and dds.can_solve(game)
