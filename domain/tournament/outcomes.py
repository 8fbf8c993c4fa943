"""What each round has earned each entrant."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.events import Table, TableResult
from domain.tournament.matchpoints import score_deal, top
from domain.tournament.state import Round, Tournament

LOSS, DRAW, WIN = 0, 1, 2


class Outcome(Struct, frozen=True, kw_only=True):
    """An entrant's round. A bye has no `table`."""

    round: int
    table: Table | None = None
    points: Fraction
    score: int = 0
    place: int | None = None
    won: bool = False
    # A win, draw or loss against each entrant on another side.
    against: dict[int, int] = {}


def outcomes(state: Tournament) -> dict[int, list[Outcome]]:
    earned: dict[int, list[Outcome]] = {entrant.number: [] for entrant in state.entrants}
    for round_ in state.rounds:
        for entrant, outcome in _of_round(state, round_):
            earned[entrant].append(outcome)
    return earned


def most_matchpoints(state: Tournament, round_: Round) -> int:
    return top(len(round_.tables)) * (state.conditions.deals_per_round or 0)


def _of_round(state: Tournament, round_: Round) -> Iterator[tuple[int, Outcome]]:
    if state.duplicate and not round_.closed:
        return
    sides = state.conditions.sides
    matchpoints = _matchpoints(state, round_) if state.duplicate else None
    for number, result in round_.results.items():
        table = round_.tables[number - 1]
        seat_of = {s.entrant: seat for seat, s in enumerate(table.seats) if s.entrant is not None}
        for entrant, seat in seat_of.items():
            outcome = _at_table(round_.number, table, result, seat, state)
            if matchpoints:
                outcome = replace(outcome, points=matchpoints[number - 1][seat])
            yield entrant, outcome
    # A bye is a win where there are two sides, and otherwise a draw with everyone. In duplicate
    # it earns nothing, and is left out of the percentage.
    bye = 0 if state.duplicate else max(WIN, DRAW * (len(set(sides)) - 1))
    for entrant in round_.byes:
        yield entrant, Outcome(round=round_.number, points=Fraction(bye))


def _at_table(
    round_number: int, table: Table, result: TableResult, seat: int, state: Tournament
) -> Outcome:
    sides, version = state.conditions.sides, state.version
    # Two sides that are both absent share last place, which is no draw. In version 1 it is one
    # for sides that abandoned a game together.
    absent = any(sides[other] == sides[seat] for other in result.defaulted) and (
        version >= 2 or result.joint_forfeit
    )

    def against(other: int) -> int:
        if absent and not result.void:
            return LOSS
        if result.void or result.places[seat] == result.places[other]:
            return DRAW
        return WIN if result.places[seat] < result.places[other] else LOSS

    opponents = {other: against(other) for other, side in enumerate(sides) if side != sides[seat]}
    by_side = {sides[other]: points for other, points in opponents.items()}
    return Outcome(
        round=round_number,
        table=table,
        points=Fraction(sum(by_side.values())),
        score=0 if result.void else result.scores[seat],
        place=None if result.void else result.places[seat],
        won=set(by_side.values()) == {WIN},
        against={
            entrant: points
            for other, points in opponents.items()
            if (entrant := table.seats[other].entrant) is not None
        },
    )


def _matchpoints(state: Tournament, round_: Round) -> list[list[Fraction]]:
    sides = state.conditions.sides
    results = [round_.results[table.number] for table in round_.tables]
    totals = [[Fraction(0)] * len(sides) for _ in results]
    for deal in range(1, (state.conditions.deals_per_round or 0) + 1):
        for total, earned in zip(totals, score_deal(results, deal, sides), strict=True):
            total[:] = (before + points for before, points in zip(total, earned, strict=True))
    return totals


def missed_games(state: Tournament) -> dict[int, int]:
    """For each entrant, the rounds that they were not in, and the games that they gave up.

    A score of 0 can beat that of someone who played, so this ranks before the score. Events
    before version 3 do not count it, and give nothing.
    """
    if state.version < 3:
        return {}
    missed = {entrant.number: len(state.rounds) for entrant in state.entrants}
    for round_ in state.rounds:
        there = set(round_.byes)
        for table in round_.tables:
            result = round_.results.get(table.number)
            gone = () if result is None or result.void else result.defaulted
            there |= {seat.entrant for seat in table.seats if seat.entrant}
            there -= {table.seats[seat].entrant for seat in gone}
        for entrant in there:
            missed[entrant] -= 1
    return missed
