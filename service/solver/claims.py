"""The worth of a claim, by the quickest exact solver that knows the game."""

from domain.search import solver
from domain.state.game import Game
from service.solver import dds


def sure_tricks(game: Game, seat: int) -> int | None:
    """Blocks, so it is for a worker."""
    if dds.is_installed() and dds.can_solve(game):
        return dds.sure_tricks(game, seat)
    return solver.sure_tricks(game, seat)
