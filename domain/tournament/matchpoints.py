"""Duplicate scoring: on each deal, a seat is compared with the same seat at the other tables."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from domain.tournament.events import TableResult

# Shares of a top for a deal that a table did not play.
AT_FAULT, AVERAGE, AVERAGE_PLUS = Fraction(0), Fraction(1, 2), Fraction(3, 5)


def top(tables: int) -> int:
    return 2 * (tables - 1)


def matchpoints(scores: Sequence[int], tables: int) -> list[Fraction]:
    """2 for each score beaten and 1 for each equalled.

    Where fewer than all `tables` have a score, Neuberg's formula scales them to the full top.
    """
    ranked = sorted(scores)
    earned = (bisect_left(ranked, score) + bisect_right(ranked, score) - 1 for score in scores)
    return [Fraction((points + 1) * tables, len(scores)) - 1 for points in earned]


def deal_points(result: TableResult, deal: int) -> tuple[int, ...] | None:
    """Each seat's points on a deal, counted from 1, if the table has a score for it."""
    if result.void or deal in result.averaged or deal > len(result.deals):
        return None
    return result.deals[deal - 1]


def score_deal(
    results: Sequence[TableResult], deal: int, sides: Sequence[int]
) -> list[list[Fraction]]:
    """The matchpoints of every seat, table by table.

    A redeal gives other cards, so tables are compared only if they had as many redeals. One that is
    compared with no other gets an average.
    """
    same_cards: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    for table, result in enumerate(results):
        if (points := deal_points(result, deal)) is not None:
            same_cards[result.redeals[deal - 1] if result.redeals else 0][table] = points
    earned: dict[int, list[Fraction]] = {}
    for tables in same_cards.values():
        by_seat = [matchpoints(one, len(results)) for one in zip(*tables.values(), strict=True)]
        earned |= zip(tables, map(list, zip(*by_seat, strict=True)), strict=True)
    return [
        earned.get(table) or [top(len(results)) * _share(result, deal, s, sides) for s in sides]
        for table, result in enumerate(results)
    ]


def _share(result: TableResult, deal: int, side: int, sides: Sequence[int]) -> Fraction:
    if result.void or deal in result.averaged or not result.defaulted:
        return AVERAGE
    return AT_FAULT if any(sides[seat] == side for seat in result.defaulted) else AVERAGE_PLUS
