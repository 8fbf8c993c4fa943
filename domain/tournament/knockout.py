"""A knockout: the top half of each table goes through, until one table is left.

An entrant's number is their seed. The field is seeded again for every round, and every tie goes to
the better seed.
"""

from typing import NamedTuple

from domain.tournament.events import Conditions
from domain.tournament.state import Round, Tournament


class Finish(NamedTuple):
    """How an entrant did in a round. Less is better."""

    absent: bool
    # At their table, from 1, with ties settled. A bye is 0.
    place: int
    seed: int


def rounds_for(conditions: Conditions, entrants: int) -> int:
    rounds = 1
    while entrants > _table_size(conditions):
        entrants = _going_through(conditions, entrants)
        rounds += 1
    return rounds


def rounds_in_all(state: Tournament) -> int:
    played = len(state.rounds)
    if live := state.open_round:
        return played - 1 + rounds_for(state.conditions, len(live.entrants))
    left = len(still_in(state))
    return played + (rounds_for(state.conditions, left) if left > 1 else 0)


def still_in(state: Tournament) -> list[int]:
    """Who is to play the next round, best seed first."""
    field = set(state.field)
    if not state.rounds:
        return sorted(field)
    last = state.rounds[-1]
    if _table_size(state.conditions) > 2 and state.conditions.fill == "byes":
        # A table cannot play short, so the best of those knocked out take up any empty places.
        present = [f.seed for f in finishes(state, last) if not f.absent and f.seed in field]
        return sorted(present[: _going_through(state.conditions, len(last.entrants))])
    return sorted(went_through(state, last) & field)


def next_tables(state: Tournament) -> tuple[list[list[int]], list[int]]:
    """The tables, and the best seeds, who have byes. Seeds are dealt to the tables to and fro."""
    field = still_in(state)
    size, count = _table_size(state.conditions), _tables(state.conditions, len(field))
    byes = max(0, len(field) - count * size)
    tables: list[list[int]] = [[] for _ in range(count)]
    for number, entrant in enumerate(field[byes:]):
        lap, step = divmod(number, count)
        tables[-1 - step if lap % 2 else step].append(entrant)
    return tables, field[:byes]


def finishes(state: Tournament, round_: Round) -> list[Finish]:
    """Best first, for those with a bye or a result."""
    found = [Finish(False, 0, entrant) for entrant in round_.byes]
    sides = state.conditions.sides
    for number, result in round_.results.items():
        absent = set() if result.void else {sides[seat] for seat in result.defaulted}
        order = {
            (sides[at] in absent, result.places[at], seat.entrant)
            for at, seat in enumerate(round_.tables[number - 1].seats)
            if seat.entrant is not None
        }
        found += (Finish(gone, n, seed) for n, (gone, _, seed) in enumerate(sorted(order), 1))
    return sorted(found)


def went_through(state: Tournament, round_: Round) -> set[int]:
    """Of a round that has closed. After the final, that is the winner."""
    places = _going_through(state.conditions, len(round_.entrants))
    worst = _table_size(state.conditions) - 1
    best = finishes(state, round_)[:places]
    return {finish.seed for finish in best if not finish.absent and finish.place <= worst}


def knocked_out(state: Tournament) -> dict[int, int]:
    """For each entrant who is out, the round in which that happened."""
    called_back = () if state.open_round or len(left := still_in(state)) < 2 else left
    return {
        entrant: number
        for entrant, (number, place) in progress(state).items()
        if place < 0 and entrant not in called_back
    }


def progress(state: Tournament) -> dict[int, tuple[int, int]]:
    """What ranks entrants, with more better: the round reached, and the place in it."""
    reached = {entrant.number: (0, 0) for entrant in state.entrants}
    for round_ in state.rounds:
        reached |= dict.fromkeys(round_.entrants, (round_.number, 0))
        if round_.closed:
            last = _table_size(state.conditions)
            for absent, place, seed in finishes(state, round_):
                reached[seed] = (round_.number, -last if absent else -place)
            reached |= dict.fromkeys(went_through(state, round_), (round_.number, 1))
    if state.version >= 3:
        # Of those who were not knocked out, whoever has withdrawn ranks below whoever stayed.
        stayed = (entrant for entrant in state.field if reached[entrant][1] >= 0)
        reached |= {entrant: (reached[entrant][0], 2) for entrant in stayed}
    return reached


def _table_size(conditions: Conditions) -> int:
    return len(set(conditions.sides))


def _out_at_a_table(size: int) -> int:
    return size - size // 2


def _aim(size: int, entrants: int) -> int:
    """The largest smaller field from which whole rounds lead to a full final."""
    aim = size
    while (larger := aim + _out_at_a_table(size) * (aim // (size // 2))) < entrants:
        aim = larger
    return aim


def _tables(conditions: Conditions, entrants: int) -> int:
    size = _table_size(conditions)
    if entrants <= size:
        return 1
    needed = -(-(entrants - _aim(size, entrants)) // _out_at_a_table(size))
    return min(needed, entrants // size) if conditions.fill == "byes" else needed


def _going_through(conditions: Conditions, entrants: int) -> int:
    size = _table_size(conditions)
    if entrants <= size:
        return 1
    fewest = entrants - _tables(conditions, entrants) * _out_at_a_table(size)
    return max(_aim(size, entrants), fewest)
