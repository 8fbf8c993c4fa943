"""The worth of a claim, by the quickest exact solver that knows the game."""

from typing import Any

from msgspec.structs import asdict

from domain import solver
from domain.rulesets import find_ruleset
from domain.solver import Worth
from domain.state import Game
from service.bounded import BoundedDict
from service.solver import dds
from service.solver.workers import in_worker

# A log never changes, so a game's id and seq name a position for good.
_solved: BoundedDict[tuple[str, int, int], Worth] = BoundedDict(10_000)


async def claim_worth(game: Game, seat: int) -> Worth:
    """For the game just before or after this seat's claim is made."""
    key = (game.id, game.seq, seat)
    if key in _solved:
        return _solved[key]
    # Rules are made of functions, which cannot be sent to a worker: it looks them up again.
    state = {name: value for name, value in asdict(game).items() if name != "rules"}
    _solved[key] = worth = await in_worker(_worth, state, seat)
    return worth


def sure_tricks(game: Game, seat: int) -> int | None:
    """Blocks, so it is for a worker."""
    if dds.is_installed() and dds.can_solve(game):
        return dds.sure_tricks(game, seat)
    return solver.sure_tricks(game, seat)


def _worth(state: dict[str, Any], seat: int) -> Worth:
    created = state["created"]
    rules = find_ruleset(created.ruleset, created.rules_version).rules_for(created.options)
    return solver.worth(Game(**state, rules=rules), seat, sure_tricks)
