"""A season's standings, from the final standings of its tournaments."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from domain.tournament.state import Tournament
from projections.standings.ranking import standings


class SeasonStanding(NamedTuple):
    rank: int
    player: str
    points: Fraction
    played: int


def earned_in(state: Tournament, points: Sequence[float]) -> dict[str, Fraction]:
    """Each player gets the points of their entrant's place. Tied places share theirs equally."""
    scale = [Fraction(str(each)) for each in points]
    lines = standings(state)
    tied = Counter(line.rank for line in lines)
    shares = {
        rank: sum(scale[rank - 1 : rank - 1 + n], Fraction(0)) / n for rank, n in tied.items()
    }
    # From the bottom, so that a player who was in two entrants has the better place.
    earned = {
        player: shares[line.rank] for line in reversed(lines) for player in line.entrant.players
    }
    if state.version < 3:
        return earned
    came = set(_players_who_came(state))
    return {player: share for player, share in earned.items() if player in came}


def _players_who_came(state: Tournament) -> Iterator[str]:
    for round_ in state.rounds:
        for number, result in round_.results.items():
            for seat, holder in enumerate(round_.tables[number - 1].seats):
                if holder.player and seat not in result.no_shows:
                    yield holder.player


def season_standings(
    events: Iterable[dict[str, Fraction]], best_of: int | None
) -> list[SeasonStanding]:
    by_player = defaultdict(list)
    for event in events:
        for player, points in event.items():
            by_player[player].append(points)
    totals = {
        player: sum(sorted(earned, reverse=True)[:best_of], Fraction(0))
        for player, earned in by_player.items()
    }
    ranked: list[SeasonStanding] = []
    for total, level in groupby(sorted(totals, key=lambda p: (-totals[p], p)), totals.__getitem__):
        rank = len(ranked) + 1
        ranked += [SeasonStanding(rank, player, total, len(by_player[player])) for player in level]
    return ranked
