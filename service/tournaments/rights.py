"""Who may run a tournament, and who may see a private one."""

import hmac

from domain.tournament.state import Tournament
from service.caller import Caller
from service.errors import Problem
from service.games.access import invite_from
from service.tournaments.store import LoadedTournament


def invite_to(folded: LoadedTournament) -> str | None:
    private = folded.state.conditions.visibility == "private"
    return invite_from(folded.secret.hex(), folded.state.id) if private else None


def is_invited(folded: LoadedTournament, invite: str | None) -> bool:
    right = invite_to(folded)
    return bool(right and invite and hmac.compare_digest(right.encode(), invite.encode()))


def is_official(state: Tournament, caller: Caller) -> bool:
    return caller.is_admin or caller.id in (state.organizer, *state.directors)


def require_organizer(state: Tournament, caller: Caller) -> None:
    if not (caller.is_admin or caller.id == state.organizer):
        raise Problem("forbidden", "Only the tournament's organiser, or an admin, may do that.")


def require_official(state: Tournament, caller: Caller) -> None:
    if not is_official(state, caller):
        raise Problem("forbidden", "Only the tournament's organiser and directors may do that.")


def require_impartial(state: Tournament, caller: Caller, round_number: int, table: int) -> None:
    if state.plays_deals(caller.id, round_number, table):
        raise Problem("forbidden", "You play these deals. Ask a director who does not.")
