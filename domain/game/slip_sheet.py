"""Where the sheet of a table with real cards ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.rules.progression import is_decided
from domain.state.game import Game


def next_deal(game: Game) -> int | None:
    """None once the sheet is full. A correction can leave an ended game short of its target."""
    deals = len(game.sheet)
    return None if deals and is_decided(game, deals, deals) else deals + 1


def deciding_deal(game: Game, deals: Sequence[tuple[int, ...]]) -> int | None:
    """The first after which the game is over, if its deals have these points."""
    totals = (0,) * game.players
    for number, points in enumerate(deals, 1):
        totals = tuple(map(sum, zip(totals, points, strict=True)))
        if is_decided(replace(game, scores=totals), number, number):
            return number
    return None


def last_deal_with(game: Game, deal: int, points: tuple[int, ...]) -> int | None:
    """The deal that decides the game once `deal` has these points, if any does."""
    deals = [row.points for row in game.sheet + game.set_aside]
    deals[deal - 1 : deal] = [points]
    return deciding_deal(game, deals)
