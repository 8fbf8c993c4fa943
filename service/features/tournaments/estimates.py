"""How long work on a tournament takes, in microseconds, for `run_costly`."""

from domain.tournament.state import Tournament
from service.runtime.costly import LONG

MICROSECONDS_A_RESULT = 45


def time_to_rank(state: Tournament) -> float:
    games = max(1, len(state.rounds)) * (state.conditions.deals_per_round or 1)
    return MICROSECONDS_A_RESULT * len(state.entrants) * games


def time_to_pair(state: Tournament) -> float:
    """Pairing more than eight entrants can take a search."""
    entrants = max(len(state.entries), len(state.entrants))
    return LONG if entrants > 8 else 100 * entrants
