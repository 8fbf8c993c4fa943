"""A tournament's standings, from its state alone."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from domain.tournament import knockout
from domain.tournament.events import TieBreak
from domain.tournament.outcomes import Outcome, missed_games, most_matchpoints, outcomes
from domain.tournament.pairing import positions
from domain.tournament.state import Entrant, Tournament


class Lead(NamedTuple):
    """What ranks an entrant above the next, who is level on points, with the figure of each."""

    tie_break: TieBreak | Literal["missed"]
    own: Fraction
    next: Fraction


class Standing(Struct):
    entrant: Entrant
    outcomes: list[Outcome]
    points: Fraction
    # In duplicate: the share of the matchpoints that could have been won.
    percentage: Fraction | None
    tie_breaks: dict[TieBreak, Fraction] = {}
    rank: int = 1
    # The places across the table that a bye or a house bot left without an entrant.
    unopposed: int = 0
    ahead_on: Lead | None = None

    @property
    def merit(self) -> Fraction:
        return self.points if self.percentage is None else self.percentage

    @property
    def score(self) -> int:
        return sum(outcome.score for outcome in self.outcomes)

    @property
    def wins(self) -> int:
        return sum(outcome.won for outcome in self.outcomes)

    @property
    def meetings(self) -> list[tuple[int, int]]:
        """Each opponent, as often as met, with 2, 1 or 0 for a win, a draw or a loss."""
        return [meeting for outcome in self.outcomes for meeting in outcome.against.items()]


# A tie-break is given the standing, the entrants still level with it, and everyone's merit.
Measure = Callable[[Standing, set[int], dict[int, Fraction]], Fraction | int]

TIE_BREAKS: dict[TieBreak, Measure] = {
    "head_to_head": lambda line, level, _: sum(
        points - 1 for opponent, points in line.meetings if opponent in level
    ),
    "buchholz": lambda line, _, merit: (
        sum(merit[opponent] for opponent, _ in line.meetings) + line.unopposed * line.merit
    ),
    "sonneborn_berger": lambda line, _, merit: sum(
        merit[opponent] * points / 2 for opponent, points in line.meetings
    ),
    "score": lambda line, *_: line.score,
    "wins": lambda line, *_: line.wins,
}


def standings(state: Tournament) -> list[Standing]:
    """Best first. Those level after every tie-break share a rank, in the order of the draw."""
    earned = outcomes(state)
    lines = [_line(state, entrant, earned[entrant.number]) for entrant in state.entrants]
    merit = {line.entrant.number: line.merit for line in lines}
    if state.version >= 2:
        _count_unopposed(state, lines)
    ties = _split(lines, knockout.progress(state) if state.knockout else merit)
    if missed := {entrant: Fraction(games) for entrant, games in missed_games(state).items()}:
        ties = [closer for tie in ties for closer in _part(tie, "missed", missed)]
    for name in state.conditions.tie_breaks:
        ties = [closer for tie in ties for closer in _break(tie, name, merit)]
    ranked: list[Standing] = []
    for tie in ties:
        for line in tie:
            line.rank = len(ranked) + 1
        ranked += tie
    return ranked


def _line(state: Tournament, entrant: Entrant, earned: list[Outcome]) -> Standing:
    points = sum((outcome.points for outcome in earned), Fraction(0))
    if not state.duplicate:
        return Standing(entrant, earned, points, None)
    # A round missed by withdrawing counts as nothing, or leaving while ahead would pay.
    most = sum(
        most_matchpoints(state, round_)
        for round_ in state.rounds
        if round_.closed and entrant.number not in round_.byes
    )
    return Standing(entrant, earned, points, 100 * points / most if most else Fraction(50))


def _count_unopposed(state: Tournament, lines: list[Standing]) -> None:
    sides, places = state.conditions.sides, positions(state.conditions)
    opponents = sum(sides[seats[0]] != sides[places[0][0]] for seats in places)
    for line in lines:
        line.unopposed = opponents * len(line.outcomes) - len(line.meetings)


def _break(tie: list[Standing], name: TieBreak, merit: dict[int, Fraction]) -> list[list[Standing]]:
    level = {line.entrant.number for line in tie}
    for line in tie:
        line.tie_breaks[name] = Fraction(TIE_BREAKS[name](line, level, merit))
    return _part(tie, name, {line.entrant.number: line.tie_breaks[name] for line in tie})


def _part(
    tie: list[Standing], name: TieBreak | Literal["missed"], values: Mapping[int, Fraction]
) -> list[list[Standing]]:
    parts = _split(tie, values)
    if name == "missed":  # here fewer is better
        parts.reverse()
    for above, below in pairwise(parts):
        own, other = (values[part[0].entrant.number] for part in (above, below))
        for line in above:
            line.ahead_on = Lead(name, own, other)
    return parts


def _split(lines: Sequence[Standing], values: Mapping[int, Any]) -> list[list[Standing]]:
    def value(line: Standing) -> Any:
        return values[line.entrant.number]

    return [list(level) for _, level in groupby(sorted(lines, key=value, reverse=True), value)]
