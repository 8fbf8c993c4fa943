"""Pairs a field off without repeat meetings whenever that can be done."""

from collections import deque
from collections.abc import Sequence


def match(neighbours: Sequence[Sequence[int]]) -> list[int | None]:
    """Each vertex's mate in a maximum matching, earlier vertices and neighbours preferred."""
    mate: list[int | None] = [None] * len(neighbours)
    for one, others in enumerate(neighbours):
        if mate[one] is None:
            other = next((other for other in others if mate[other] is None), None)
            if other is not None:
                mate[one], mate[other] = other, one
    for one in range(len(neighbours)):
        if mate[one] is None:
            _augment(neighbours, mate, one)
    return mate


def _augment(neighbours: Sequence[Sequence[int]], mate: list[int | None], root: int) -> None:
    """Edmonds' search for an alternating path from `root` to another unmatched vertex.

    An odd cycle, a blossom, is searched as one vertex, named by its `base`.
    """
    base = list(range(len(mate)))
    parent: dict[int, int] = {}
    outer = {root}
    queue = deque([root])

    def bases_to_root(vertex: int) -> list[int]:
        path = [base[vertex]]
        while (inner := mate[path[-1]]) is not None:
            path.append(base[parent[inner]])
        return path

    def shrink(one: int, other: int) -> None:
        above = set(bases_to_root(one))
        stem = next(vertex for vertex in bases_to_root(other) if vertex in above)
        blossom = set()
        for vertex, child in (one, other), (other, one):
            while base[vertex] != stem and (inner := mate[vertex]) is not None:
                blossom |= {base[vertex], base[inner]}
                parent[vertex] = child
                vertex, child = parent[inner], inner
        for vertex in range(len(mate)):
            if base[vertex] in blossom:
                base[vertex] = stem
                if vertex not in outer:
                    outer.add(vertex)
                    queue.append(vertex)

    def flip(end: int | None) -> None:
        while end is not None:
            before = parent[end]
            following = mate[before]
            mate[end], mate[before] = before, end
            end = following

    while queue:
        one = queue.popleft()
        for other in neighbours[one]:
            if base[one] == base[other] or mate[one] == other:
                continue
            if other in outer:
                shrink(one, other)
            elif other not in parent:
                parent[other] = one
                if (beyond := mate[other]) is None:
                    flip(other)
                    return
                outer.add(beyond)
                queue.append(beyond)
