"""How a tournament's standings would move if one table had another result."""

from collections.abc import Mapping

from msgspec import Struct

from domain.tournament.events import TableScored
from domain.tournament.state import Tournament, evolve
from projections.standings.csv_file import rounded
from projections.standings.ranking import standings

MOST_CHANGES = 50


class StandingChange(Struct):
    """An entrant whose rank or points would change. In duplicate, points are percentages."""

    name: str
    rank: int
    points: float
    new_rank: int
    new_points: float


def changes_if(
    state: Tournament, scored: TableScored, names: Mapping[str, str]
) -> list[StandingChange]:
    """Best first, as they would then stand."""
    before = {line.entrant.number: (line.rank, rounded(line.merit)) for line in standings(state)}
    changes = []
    for line in standings(evolve(state, scored)):
        old, new = before[line.entrant.number], (line.rank, rounded(line.merit))
        if old != new:
            name = " & ".join(names.get(one, "Erased player") for one in line.entrant.players)
            changes.append(StandingChange(name, *old, *new))
    return changes[:MOST_CHANGES]
