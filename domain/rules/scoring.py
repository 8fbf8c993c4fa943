"""Ways of scoring that several games share."""

from collections.abc import Callable, Iterator

from domain.language.words import say
from domain.rules.lines import ByLines, Line
from domain.state.deal import Deal
from domain.state.game import Game


def point_or_vole(vole: int) -> Callable[[Game], list[int]]:
    """Three or four tricks of five score 1, and all five score `vole`."""

    def lines(game: Game) -> Iterator[Line]:
        won = game.rules.by_side(game.current.won)
        yield Line(say("Three or four of the five tricks"), [int(3 <= n < 5) for n in won])
        yield Line(say("All five tricks: the vole"), [vole * (n == 5) for n in won])

    return ByLines(lines)


def deal_winner(deal: Deal, *, first_to_two: bool) -> int | None:
    """The seat with three tricks of five or, if nobody has, perhaps the first to have had two."""
    won = deal.won
    if max(won) >= 3:
        return won.index(max(won))
    winners = deal.winners if first_to_two else []
    return next((seat for n, seat in enumerate(winners) if seat in winners[:n]), None)
