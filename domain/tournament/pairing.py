"""Who plays whom in the next round, and in which seats."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from operator import itemgetter

from domain.tournament import keys, knockout, round_robin
from domain.tournament.events import Conditions, DrawnSeat, PlayerEntered, RoundOpened, Table
from domain.tournament.grouping import chunks, group, odd_one_out
from domain.tournament.outcomes import missed_games, outcomes
from domain.tournament.state import Tournament

# Stands for a missing entrant: a house bot, or the other half of a bye.
NOBODY = 0


def positions(conditions: Conditions) -> list[tuple[int, ...]]:
    """The seats that each entrant at a table takes, with partners' positions side by side."""
    sides = conditions.sides
    by_side = [
        tuple(seat for seat, side in enumerate(sides) if side == each) for each in sorted({*sides})
    ]
    if conditions.partnerships == "fixed":
        return by_side
    return [(seat,) for seats in by_side for seat in seats]


def form_entrants(conditions: Conditions, entries: dict[str, PlayerEntered]) -> list[list[str]]:
    """Two who name each other stay together. The others fill up sides in the order they came."""
    size = len(positions(conditions)[0])
    entrants: list[list[str]] = []
    alone = []
    for player, entry in entries.items():
        partner = entries.get(entry.partner or "")
        if size == 1 or partner is None or partner.partner != player:
            alone.append(player)
        elif [partner.player, player] not in entrants:
            entrants.append([player, partner.player])
    for players in entrants:
        while alone and len(players) < size:
            players.append(alone.pop(0))
    return entrants + chunks(alone, size)


def schedule(conditions: Conditions, entrants: int) -> tuple[round_robin.Tables, ...]:
    rotating = conditions.partnerships == "rotating"
    return round_robin.schedule(entrants, len(positions(conditions)), rotating)


def pair_round(state: Tournament) -> RoundOpened:
    number = len(state.rounds) + 1
    history = _History(state)
    size = len(history.positions)
    byes: list[int] = []
    if state.knockout:
        groups, byes = knockout.next_tables(state)
    elif state.conditions.format == "round_robin" and (due := _due_on_the_schedule(state)):
        groups = due
    else:
        groups = _ranked_groups(_ranking(state), size, history)
    tables: list[Table] = []
    for entrants in groups:
        present = [entrant for entrant in entrants if entrant != NOBODY]
        if not present or (len(present) < size and state.conditions.fill == "byes"):
            byes += present
            continue
        seated = history.arrange(entrants + [NOBODY] * (size - len(entrants)))
        game = keys.game_id(state.id, number, len(tables) + 1)
        tables.append(Table(len(tables) + 1, game, _seats(state, history.positions, seated)))
    return RoundOpened(number, tuple(tables), tuple(sorted(byes)))


def planned_rounds(state: Tournament) -> int | None:
    if state.knockout and state.entrants:
        return knockout.rounds_in_all(state)
    whole = state.conditions.format == "round_robin" and not state.conditions.rounds
    if whole and state.entrants and _skips_empty_rounds(state) and _fits_the_schedule(state):
        unplayed = sum(not times for times, _ in _rounds_with_a_table(state))
        return max(1, len(state.rounds) + unplayed)
    return state.planned_rounds


def rounds_once_grown(state: Tournament) -> int | None:
    """For a whole round robin whose late entrants have no place in its schedule."""
    whole = state.conditions.format == "round_robin" and not state.conditions.rounds
    if not whole or _fits_the_schedule(state):
        return None
    return max(state.planned_rounds or 0, len(schedule(state.conditions, len(state.entrants))))


def _fits_the_schedule(state: Tournament) -> bool:
    """Late entrants take the empty places at the short table, while there are any."""
    return len(state.entrants) - state.drawn <= -state.drawn % len(positions(state.conditions))


def _skips_empty_rounds(state: Tournament) -> bool:
    """With house bots to fill its tables, no round is empty."""
    return state.version >= 3 and state.conditions.fill == "byes"


def _due_on_the_schedule(state: Tournament) -> round_robin.Tables:
    """The round of a round robin's schedule that comes next. Empty if the schedule has none."""
    if not _fits_the_schedule(state):
        return []
    if _skips_empty_rounds(state):
        playable = _rounds_with_a_table(state)
        return min(playable, key=itemgetter(0))[1] if playable else []
    rounds = _scheduled(state)
    return _less_the_absent(state, rounds[len(state.rounds) % len(rounds)])


def _rounds_with_a_table(state: Tournament) -> list[tuple[int, round_robin.Tables]]:
    """Each round of the schedule that can fill a table now, with how often it has been played."""
    rounds, size = _scheduled(state), len(positions(state.conditions))
    seatings = [set(map(frozenset, tables)) for tables in rounds]
    times = [0] * len(rounds)
    for past in state.rounds:
        met = {frozenset(seat.entrant for seat in table.seats) for table in past.tables}
        if alike := [number for number, seating in enumerate(seatings) if met <= seating]:
            times[min(alike, key=times.__getitem__)] += 1
    return [
        (played, tables)
        for played, tables in zip(times, (_less_the_absent(state, t) for t in rounds), strict=True)
        if any(len(table) == size and NOBODY not in table for table in tables)
    ]


def _scheduled(state: Tournament) -> list[round_robin.Tables]:
    late = [entrant.number for entrant in state.entrants[state.drawn :]]
    return [[*full, last + late] for *full, last in schedule(state.conditions, state.drawn)]


def _less_the_absent(state: Tournament, tables: round_robin.Tables) -> round_robin.Tables:
    field = set(state.field)
    return [[entrant if entrant in field else NOBODY for entrant in table] for table in tables]


def _ranking(state: Tournament) -> list[int]:
    if state.conditions.format != "swiss":
        return state.field
    missed = missed_games(state)
    totals = {
        entrant: (
            sum(o.points for o in earned),
            -missed.get(entrant, 0),
            sum(o.score for o in earned),
        )
        for entrant, earned in outcomes(state).items()
    }
    return sorted(state.field, key=totals.__getitem__, reverse=True)


def _ranked_groups(ranking: list[int], size: int, history: _History) -> list[list[int]]:
    spare = len(ranking) % size
    if size == 2 and history.version == 1:
        # Version 1 matched the bye with the rest, and so could give it to the leader.
        return group(ranking + [NOBODY] * spare, size, history.meetings)
    from_the_bottom = ranking[::-1]
    in_turn = sorted(from_the_bottom, key=history.byes_of)
    short = in_turn[:spare]
    if size == 2 and spare:
        due = [e for e in in_turn if history.byes_of(e) == history.byes_of(in_turn[0])]
        short = [odd_one_out(ranking, due, history.meetings)]
    return [*group([e for e in ranking if e not in short], size, history.meetings), short]


def _seats(
    state: Tournament, places: Sequence[tuple[int, ...]], entrants: Sequence[int]
) -> tuple[DrawnSeat, ...]:
    seats = [DrawnSeat(None, None)] * len(state.conditions.sides)
    for position, entrant in zip(places, entrants, strict=True):
        if entrant != NOBODY:
            players = iter(state.entrants[entrant - 1].players)
            for seat in position:
                seats[seat] = DrawnSeat(entrant, next(players, None))
    return tuple(seats)


class _History:
    """Who has met whom, partnered whom and sat where."""

    def __init__(self, state: Tournament) -> None:
        self.conditions = state.conditions
        self.version = state.version
        self.positions = positions(state.conditions)
        self.met: Counter[tuple[int, int]] = Counter()
        self.partnered: Counter[tuple[int, int]] = Counter()
        self.sat: Counter[tuple[int, int]] = Counter()
        for round_ in state.rounds:
            self.met.update((NOBODY, entrant) for entrant in round_.byes)
            for table in round_.tables:
                seated = [table.seats[seats[0]].entrant or NOBODY for seats in self.positions]
                self.met.update(combinations(sorted(set(seated)), 2))
                self.partnered.update(self._partners(seated))
                self.sat.update(enumerate(seated))
            # So that whoever comes late, or comes back, is not the first to sit out.
            there = {seat.entrant for table in round_.tables for seat in table.seats}
            self.met.update((NOBODY, e) for e in set(state.field) - there - set(round_.byes))

    def byes_of(self, entrant: int) -> int:
        return self.meetings(entrant, NOBODY)

    def meetings(self, one: int, other: int) -> int:
        return self.met.get((one, other) if one < other else (other, one), 0)

    def arrange(self, entrants: list[int]) -> Sequence[int]:
        """New partners first, and then new seats."""

        def repeats(seated: Sequence[int]) -> tuple[int, int]:
            return (
                sum(self.partnered[two] for two in self._partners(seated)),
                sum(self.sat[place] for place in enumerate(seated) if place[1] != NOBODY),
            )

        return min(self._arrangements(entrants), key=repeats)

    def _arrangements(self, entrants: list[int]) -> Iterable[Sequence[int]]:
        if self.conditions.partnerships != "rotating":
            return (entrants[turn:] + entrants[:turn] for turn in range(len(entrants)))
        if self.conditions.format == "round_robin" and len(entrants) == 4:
            scheduled = self._partners(entrants)
            return (order for order in permutations(entrants) if self._partners(order) == scheduled)
        return permutations(entrants)

    def _partners(self, seated: Sequence[int]) -> set[tuple[int, int]]:
        side = [self.conditions.sides[seats[0]] for seats in self.positions]
        by_number = sorted(zip(seated, side, strict=True))
        return {(a, b) for (a, one), (b, other) in combinations(by_number, 2) if one == other}
