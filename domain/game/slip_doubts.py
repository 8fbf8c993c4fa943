"""Slips that look like a mistake. A table may have its own rules, so none is ruled out."""

from typing import Literal, NamedTuple

from domain.events.slips import Slip
from domain.game.slip_sheet import last_deal_with
from domain.rules.slip_sums import contract_sum, game_sum, sum_of
from domain.state.game import Game

type DoubtReason = Literal["all_zero", "wrong_sum", "ends_earlier"]


class Doubt(NamedTuple):
    reason: DoubtReason
    detail: str


def doubt_about(game: Game, slip: Slip, points: tuple[int, ...]) -> Doubt | None:
    """For a slip that is settled."""
    given = sum_of(game, points)
    if slip.deal is None:
        if not any(points):
            return Doubt("all_zero", "Every total is 0.")
        due = game_sum(game)
        # A table may stop early, where its sheet does.
        on_sheet = sum(sum_of(game, row.points) for row in game.sheet) if game.sheet else due
        if due is not None and given not in (due, on_sheet):
            return Doubt("wrong_sum", f"The totals add up to {given}, and a whole game to {due}.")
        return None
    if slip.points and (due := contract_sum(game, slip.contract)) not in (None, given):
        return Doubt("wrong_sum", f"The points add up to {given}, and this contract to {due}.")
    if (last := last_deal_with(game, slip.deal, points)) and last < len(game.sheet):
        detail = f"That decides the game at deal {last}, so the deals after it will not count."
        return Doubt("ends_earlier", detail)
    return None
