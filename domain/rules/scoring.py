"""Ways of scoring that several games share."""

from collections.abc import Callable

from domain.state.deal import Deal
from domain.state.game import Game


def point_or_vole(vole: int) -> Callable[[Game], list[int]]:
    """Three or four tricks of five score 1, and all five score `vole`."""

    def score(game: Game) -> list[int]:
        return [vole if won == 5 else int(won >= 3) for won in game.rules.by_side(game.current.won)]

    return score


def deal_winner(deal: Deal, *, first_to_two: bool) -> int | None:
    """The seat with three tricks of five or, if nobody has, perhaps the first to have had two."""
    won = deal.won
    if max(won) >= 3:
        return won.index(max(won))
    winners = deal.winners if first_to_two else []
    return next((seat for n, seat in enumerate(winners) if seat in winners[:n]), None)
