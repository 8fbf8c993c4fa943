"""Who may run a tournament."""

from domain.tournament.state import Tournament
from service.caller import Caller
from service.errors import Problem


def require_organizer(state: Tournament, caller: Caller) -> None:
    if not (caller.is_admin or caller.id == state.organizer):
        raise Problem("forbidden", "Only the tournament's organiser, or an admin, may do that.")


def require_official(state: Tournament, caller: Caller) -> None:
    if not (caller.is_admin or caller.id in (state.organizer, *state.directors)):
        raise Problem("forbidden", "Only the tournament's organiser and directors may do that.")


def require_impartial(state: Tournament, caller: Caller, round_number: int, table: int) -> None:
    if state.plays_deals(caller.id, round_number, table):
        raise Problem("forbidden", "You play these deals. Ask a director who does not.")
