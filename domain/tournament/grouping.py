"""Splits a ranked field into tables, keeping neighbours together and old opponents apart."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

from domain.tournament.matching import match

# Tables of three or more have no fast exact method. Counting steps, not seconds, keeps the
# outcome the same on every machine.
SEARCH_STEPS = 50_000


def chunks[T](field: Sequence[T], size: int) -> list[list[T]]:
    return [list(field[first : first + size]) for first in range(0, len(field), size)]


def group[T](field: Sequence[T], size: int, meetings: Callable[[T, T], int]) -> list[list[T]]:
    """`field` is in order of rank and fills its tables exactly."""
    if not field:
        return []
    met = [array("H", [meetings(one, other) for other in field]) for one in field]
    tables = _pairs(met) if size == 2 else _search(met, size) or chunks(range(len(field)), size)
    _swap_while_it_helps(tables, met)
    return [[field[rank] for rank in table] for table in sorted(map(sorted, tables))]


def odd_one_out[T](field: Sequence[T], choices: Sequence[T], meetings: Callable[[T, T], int]) -> T:
    """The first of `choices` without whom the rest of an odd field pairs with fewest repeats."""
    strangers = [
        [rank for rank, other in enumerate(field) if other != one and not meetings(one, other)]
        for one in field
    ]

    def unpaired_if_out(ranks: list[int]) -> int:
        """One more vertex stands for sitting out, and is a stranger only to `ranks`."""
        out, allowed = len(field), set(ranks)
        graph = [row + [out] * (rank in allowed) for rank, row in enumerate(strangers)]
        return match([*graph, ranks]).count(None)

    def unpaired_without(out: int) -> int:
        graph = [[rank for rank in row if rank != out] for row in strangers]
        graph[out] = []
        return match(graph).count(None) - 1

    rank_of = {entrant: rank for rank, entrant in enumerate(field)}
    ranks = [rank_of[choice] for choice in choices]
    fewest = unpaired_if_out(ranks)
    return field[next(rank for rank in ranks if unpaired_without(rank) == fewest)]


def _pairs(met: Sequence[Sequence[int]]) -> list[list[int]]:
    ranks = range(len(met))
    mate = match([[b for b in ranks if a != b and not met[a][b]] for a in ranks])
    fresh = [[a, b] for a, b in enumerate(mate) if b is not None and a < b]
    return fresh + chunks([a for a in ranks if mate[a] is None], 2)


def _search(met: Sequence[Sequence[int]], size: int) -> list[list[int]] | None:
    """The first seating, in order of rank, at which nobody meets again. Sets are bit masks."""
    strangers = [sum(1 << other for other, times in enumerate(row) if not times) for row in met]
    steps = SEARCH_STEPS

    def tables_with(table: list[int], choices: int) -> Iterator[list[int]]:
        nonlocal steps
        if len(table) == size:
            yield table
            return
        while choices.bit_count() >= size - len(table) and steps > 0:
            steps -= 1
            rank = _lowest(choices)
            choices ^= 1 << rank
            yield from tables_with([*table, rank], choices & strangers[rank])

    def next_tables(unseated: int) -> Iterator[list[int]]:
        top = _lowest(unseated)
        return tables_with([top], (unseated ^ 1 << top) & strangers[top])

    everyone = (1 << len(met)) - 1
    dead_ends: set[int] = set()
    seated: list[list[int]] = []
    trail = [(everyone, next_tables(everyone))]
    while trail:
        unseated, tables = trail[-1]
        if (table := next(tables, None)) is None:
            dead_ends.add(trail.pop()[0])
            continue
        seated[len(trail) - 1 :] = [table]
        rest = unseated - sum(1 << rank for rank in table)
        if not rest:
            return seated
        if rest not in dead_ends:
            trail.append((rest, next_tables(rest)))
    return None


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def _swap_while_it_helps(tables: list[list[int]], met: Sequence[Sequence[int]]) -> None:
    def repeats(table: list[int]) -> int:
        return sum(met[a][b] for a, b in combinations(table, 2))

    def swap(one: list[int], other: list[int]) -> bool:
        before = repeats(one) + repeats(other)
        for i, j in product(range(len(one)), repeat=2):
            one[i], other[j] = other[j], one[i]
            if repeats(one) + repeats(other) < before:
                return True
            one[i], other[j] = other[j], one[i]
        return False

    improved = True
    while improved:
        improved = False
        for here, table in enumerate(tables):
            if repeats(table):
                for there in sorted(range(len(tables)), key=lambda there: abs(there - here))[1:]:
                    improved |= bool(repeats(table)) and swap(table, tables[there])
