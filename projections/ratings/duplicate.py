"""Duplicate is rated on the comparison with the other tables, so the cards held earn nothing."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.state.results import places
from projections.ratings.results import Outcome

# A round's deals, a board, a seat and the board's redeals: where scores can be compared.
_Hand = tuple[str, int, int, int]


def compared(tables: Iterable[Outcome]) -> dict[str, Outcome]:
    """By game: its outcome with the sides placed by the scores that they beat, less those that
    beat them, among all that were made with the same cards. `tables` are whole rounds."""
    tables = list(tables)
    made: dict[_Hand, list[int]] = defaultdict(list)
    for table in tables:
        for hand, points in _scores(table):
            made[hand].append(points)
    for scores in made.values():
        scores.sort()

    placed = {}
    for table in tables:
        if table.result and table.duplicate:
            lead = [0] * len(table.sides)
            for hand, points in _scores(table):
                scores = made[hand]
                above = len(scores) - bisect_right(scores, points)
                lead[hand[2]] += bisect_left(scores, points) - above
            result = replace(
                table.result, places=places(table.sides, lead, table.duplicate.defaulted)
            )
            placed[table.game] = replace(table, result=result)
    return placed


def _scores(table: Outcome) -> Iterator[tuple[_Hand, int]]:
    if table.result and table.duplicate:
        redeals = table.duplicate.redeals if table.rating_version >= 3 else ()
        for board, by_seat in enumerate(table.duplicate.boards):
            redealt = redeals[board] if redeals else 0
            for seat, points in enumerate(by_seat or ()):
                yield (table.duplicate.commitment, board, seat, redealt), points
