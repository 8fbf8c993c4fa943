"""Ratings: a fold of results, in the feed's order, into one record for each player."""

from collections.abc import Mapping
from datetime import UTC, datetime
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct
from openskill.models import PlackettLuce

from projections.ratings.results import Outcome

ALL_TIME = "all"
ESTABLISHED_AFTER = 10

# Every parameter is given, so that a new default in the library cannot move anyone's rating.
_MODEL = PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, kappa=0.0001, tau=25 / 300)


class Board(NamedTuple):
    """One competition: a ruleset over all time, or over one month from a fresh start."""

    ruleset: str
    period: str = ALL_TIME


class Record(Struct, frozen=True, array_like=True):
    """All that a board remembers of a player."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0
    established: bool = False
    # Emptied once the player is established, so that a record never grows with their career.
    opponents: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        """The rating in hundredths. Ranks go by this, so what looks like a tie is one."""
        return round(100 * (self.mu - 3 * self.sigma))

    @property
    def rating(self) -> float:
        return self.points / 100


NEWCOMER = Record()

# Each player's mu and sigma.
_Team = list[tuple[float, float]]


class Step(NamedTuple):
    """A player's part in one game, and their record after it."""

    player: str
    side: int
    place: int
    record: Record


def boards_of(outcome: Outcome) -> tuple[Board, ...]:
    if not outcome.rated or outcome.result is None:
        return ()
    month = f"{datetime.fromtimestamp(outcome.ended_at // 1000, UTC):%Y-%m}"
    return Board(outcome.ruleset), Board(outcome.ruleset, month)


def rate(records: Mapping[str, Record], outcome: Outcome) -> list[Step]:
    """Rate one game. A side is a team, and a first place that all share is nobody's win."""
    if outcome.result is None:
        return []
    teams: dict[int, list[str]] = {}
    places: dict[int, int] = {}
    for player, side, place in zip(
        outcome.players, outcome.sides, outcome.result.places, strict=True
    ):
        if player is not None:
            teams.setdefault(side, []).append(player)
            places[side] = place
    before = {player: records.get(player, NEWCOMER) for team in teams.values() for player in team}
    old = [[(before[p].mu, before[p].sigma) for p in team] for team in teams.values()]
    update = _updated if outcome.rating_version == 1 else _updated_sharing_ties
    skills = update(old, list(places.values()))
    drawn = len(set(places.values())) == 1

    steps = []
    for (side, team), team_skills in zip(teams.items(), skills, strict=True):
        opponents = before.keys() - team
        won = places[side] == 1 and not drawn
        for player, (mu, sigma) in zip(team, team_skills, strict=True):
            record = _after_game(before[player], mu, sigma, won, opponents)
            steps.append(Step(player, side, places[side], record))
    leavers = [outcome.players[seat] for seat in outcome.leavers]
    return [step for step in steps if not leavers or step.player in leavers]


def _updated(teams: list[_Team], places: list[int]) -> list[_Team]:
    rated = _MODEL.rate([[_MODEL.rating(*skill) for skill in team] for team in teams], [*places])
    return [[(skill.mu, skill.sigma) for skill in team] for team in rated]


def _updated_sharing_ties(teams: list[_Team], places: list[int]) -> list[_Team]:
    """Each team gets the mean of what it would have got in each of the places that it shares.

    The library's own way with ties can pay a lone third more than two who share first place.
    """
    if len(set(places)) == len(places):
        return _updated(teams, places)
    # By skill within a tie, so that seats make no difference.
    order = sorted(range(len(teams)), key=lambda team: (places[team], sorted(teams[team])))
    in_order = list(range(len(teams)))

    def shared(team: int) -> _Team:
        others = [teams[other] for other in order if other != team]
        each = [
            _updated([*others[:at], teams[team], *others[at:]], in_order)[at]
            for at, other in enumerate(order)
            if places[other] == places[team]
        ]
        return [
            (fmean(mu for mu, _ in player), fmean(sigma for _, sigma in player))
            for player in zip(*each, strict=True)
        ]

    return [shared(team) for team in range(len(teams))]


def _after_game(old: Record, mu: float, sigma: float, won: bool, opponents: set[str]) -> Record:
    met = opponents.union(old.opponents)
    established = old.established or len(met) >= ESTABLISHED_AFTER
    remembered = () if established else tuple(sorted(met))
    return Record(mu, sigma, old.games + 1, old.wins + won, established, remembered)
