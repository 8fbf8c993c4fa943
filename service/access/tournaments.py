"""Who may see a tournament or a season, and who may run one."""

from collections.abc import Collection
from typing import NamedTuple

from domain.tournament.state import Tournament
from service.access.accounts import require, signed_in
from service.access.caller import Caller
from service.access.invites import invite_from, is_invite
from service.runtime.errors import Problem, invalid


class AtTournament(NamedTuple):
    """A caller, and the tournament that they ask about."""

    state: Tournament
    secret: bytes
    caller: Caller | None
    invite: str | None = None
    is_member: bool = False
    """They have been entered, or asked to be a partner. For a back end, one of its players has."""


def no_such_tournament() -> Problem:
    return Problem(
        "not_found", "There is no such tournament, or it is private and needs an invite."
    )


def no_such_table() -> Problem:
    return Problem("not_found", "That game is not one of this tournament's tables.")


def invite_to(state: Tournament, secret: bytes) -> str | None:
    return invite_from(secret.hex(), state.id) if is_private(state) else None


def is_private(state: Tournament) -> bool:
    return state.conditions.visibility == "private"


def is_official(state: Tournament, caller: Caller) -> bool:
    return caller.is_admin or caller.id in (state.organizer, *state.directors)


def may_read(at: AtTournament) -> bool:
    invite, caller = invite_to(at.state, at.secret), at.caller
    if invite is None or is_invite(at.invite, invite):
        return True
    return caller is not None and (
        at.is_member
        or caller.reads_all_games
        or is_official(at.state, caller)
        or caller.id in at.state.appeals
    )


def read(at: AtTournament) -> None:
    """Every other deed needs this too, so that no refusal gives a private event away."""
    if not may_read(at):
        raise no_such_tournament()


def may_watch_table(at: AtTournament, table_invite: str) -> bool:
    """A table's broadcast takes that game's invite, as well as the tournament's."""
    return is_invite(at.invite, table_invite) or may_read(at)


def organize(at: AtTournament) -> None:
    caller = signed_in(at.caller)
    if not (caller.is_admin or caller.id == at.state.organizer):
        raise Problem("forbidden", "Only the tournament's organiser, or an admin, may do that.")


def redraw(at: AtTournament) -> None:
    """Online a new table has new cards, so a player could draw again until she liked her hand."""
    organize(at)
    live, is_online = at.state.open_round, at.state.conditions.venue == "online"
    if is_online and live and signed_in(at.caller).id in live.sat_at and not live.drawn_from:
        detail = "You have seen your cards, and no result was corrected. Ask an admin to redraw."
        raise Problem("forbidden", detail, reason="plays_this_round")


def officiate(at: AtTournament) -> None:
    if not is_official(at.state, signed_in(at.caller)):
        raise Problem("forbidden", "Only the tournament's organiser and directors may do that.")


def officiate_at(at: AtTournament, place: tuple[int, int] | None) -> None:
    """`place` is the round and the table that the decision touches, if it touches one."""
    officiate(at)
    if place and at.state.plays_deals(signed_in(at.caller).id, *place):
        raise Problem("forbidden", "You play these deals. Ask a director who does not.")


def preview_correction(at: AtTournament, place: tuple[int, int] | None, *, is_slip: bool) -> None:
    """At their own table an official may ask about a slip, since it can count at once."""
    seated_at = place and at.state.rounds[place[0] - 1].sat_at.get(signed_in(at.caller).id)
    is_own_slip = is_slip and place is not None and seated_at == place[1]
    officiate_at(at, None if is_own_slip else place)


def enter(at: AtTournament, player: str | None) -> None:
    if player not in (None, signed_in(at.caller).id):
        enter_others(at)


def enter_others(at: AtTournament) -> None:
    caller = signed_in(at.caller)
    if at.state.status == "waiting":
        require(caller, "organize")
        organize(at)
    else:
        require(caller, "organize" if "organize" in caller.scopes else "direct")
        officiate(at)


def withdraw(at: AtTournament, player: str) -> None:
    """A back end directs nothing, and `backends.act_for` keeps it to its own players."""
    caller = signed_in(at.caller)
    if player != caller.id:
        require(caller, "organize" if caller.is_backend else "direct")
        officiate(at)


def online_players(state: Tournament) -> set[str]:
    """Those from whom each other's cards must be kept, now or once it starts."""
    if state.conditions.venue != "online" or state.status not in ("waiting", "playing"):
        return set()
    if state.status == "waiting":
        return set(state.entries)
    # One who has withdrawn counts too, since an organiser can undo her own withdrawal.
    entered = {player for one in state.entrants for player in one.players + one.left}
    return entered.union(state.open_round.sat_at if state.open_round else ())


def will_play_online(state: Tournament, organizer: str, entering: Collection[str]) -> bool:
    """If so, they get a link for each account that they make, and no token to read its cards."""
    is_online = state.conditions.venue == "online"
    return is_online and (organizer in entering or organizer in online_players(state))


def run_season(caller: Caller, organizer: str) -> None:
    if not (caller.is_admin or caller.id == organizer):
        raise Problem("forbidden", "Only the season's organiser, or an admin, may do that.")


def add_to_season(at: AtTournament, *, publish_names: bool) -> None:
    """A season is public, and shows the names and points of all who played in its events."""
    if is_private(at.state):
        organize(at)
        if not publish_names:
            fault = "this event is private, and a season shows its players' names to everyone"
            raise invalid("publish_names", f"{fault}. Send `true` to agree", "publishes_names")
