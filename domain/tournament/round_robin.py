"""The schedule of a round robin, which depends only on the size of the field and of a table."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from domain.tournament.grouping import group

MAX_ENTRANTS = 64

# Entrants' numbers, table by table. The last table of a round may be short.
Tables = list[list[int]]


@lru_cache(maxsize=32)
def schedule(entrants: int, size: int, changing_partners: bool) -> tuple[Tables, ...]:
    if size == 2:
        return tuple(_circle(entrants))
    if changing_partners and size == 4:
        return tuple(_everyone_partners(entrants))
    return tuple(_everyone_meets(entrants, size))


def _circle(entrants: int) -> Iterator[Tables]:
    """The circle method: one stays put while the others move round."""
    moving = list(range(1, entrants + entrants % 2))
    for _ in moving[:]:
        pairs = [[moving[i], moving[-i]] for i in range(1, len(moving) // 2 + 1)]
        yield [*pairs, [moving[0]] if entrants % 2 else [moving[0], entrants]]
        moving.append(moving.pop(0))


def _everyone_partners(entrants: int) -> Iterator[Tables]:
    """Every two are partners once, and their opponents vary as far as they can."""
    opposed: Counter[frozenset[int]] = Counter()

    def meetings(one: list[int], other: list[int]) -> int:
        return sum(opposed[frozenset(two)] for two in product(one, other))

    for partnerships in _circle(entrants):
        playing = entrants // 4 * 2
        tables = group(partnerships[:playing], 2, meetings)
        opposed.update(frozenset(two) for table in tables for two in product(*table))
        spare = [entrant for partnership in partnerships[playing:] for entrant in partnership]
        yield [one + other for one, other in tables] + ([spare] if spare else [])


def _everyone_meets(entrants: int, size: int) -> Iterator[Tables]:
    """Rounds go on until every two have shared a table. The odd ones out take turns."""
    field = list(range(1, entrants + 1))
    if entrants <= size:
        yield [field]
        return
    strangers = {frozenset(two) for two in combinations(field, 2)}
    playing = entrants - entrants % size
    while strangers:
        tables = group(field[:playing], size, lambda a, b: frozenset((a, b)) not in strangers)
        strangers.difference_update(frozenset(two) for t in tables for two in combinations(t, 2))
        spare = field[playing:]
        yield tables + ([spare] if spare else [])
        field = spare + field[:playing]
