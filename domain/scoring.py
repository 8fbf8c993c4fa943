"""Ways of scoring that several games share."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from domain.cards import Cards, of_rank
from domain.deal import Deal
from domain.state import Game

CardValues: TypeAlias = Mapping[Cards, int]
"""What each card of a mask is worth. A card in several masks has the sum."""


def rank_values(**values: int) -> dict[Cards, int]:
    return {of_rank(rank): value for rank, value in values.items()}


def worth(cards: Cards, values: CardValues) -> int:
    return sum((cards & kind).bit_count() * value for kind, value in values.items())


def captured(deal: Deal, values: CardValues) -> list[int]:
    """What each seat's own tricks hold."""
    points = [0] * len(deal.hands)
    for capture in deal.captures():
        points[capture.winner] += worth(capture.cards, values)
    return points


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
