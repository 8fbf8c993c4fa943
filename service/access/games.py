"""Who may open a game, whose cards they see in it, and who directs it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from domain.state.game import Game
from domain.tournament.state import Tournament
from domain.view.redaction import AFTER_RELEASE, DIRECTOR, SPECTATOR, Viewer, seated
from service.access.accounts import require
from service.access.caller import Caller
from service.access.invites import invite_from, is_invite
from service.runtime.errors import Problem, invalid


class AtGame(NamedTuple):
    """A caller, and the game that they ask about."""

    game: Game
    caller: Caller | None
    invite: str | None = None
    tournament: Tournament | None = None
    """Without it, nobody directs a tournament's table. So it can wait until a deed is refused."""
    has_its_player: bool = False
    """The caller is a back end, one of whose players has a seat. This can wait too."""

    @property
    def player(self) -> str | None:
        return self.caller.id if self.caller else None


class GameRights(Struct):
    """What the caller may do at a game, besides playing it."""

    director: Annotated[bool, Meta(description="May see every hand, audit it, and rule on it.")]
    first_hearing: Annotated[bool, Meta(description="May rule on what is not an appeal.")] = False
    appeals: Annotated[bool, Meta(description="May hear an appeal.")] = False


class Cards(NamedTuple):
    """Whose cards a caller is shown."""

    viewer: Viewer
    is_look: bool = False
    """A director sees hidden cards, which the log must say first."""


def no_such_game() -> Problem:
    return Problem("not_found", "There is no such game, or it is private and needs an `invite`.")


def invite_to(game: Game) -> str:
    return invite_from(game.created.secret or "", game.id)


def invite_shown_to(game: Game, player: str | None) -> str | None:
    is_creator = player is not None and player == game.creator
    return invite_to(game) if is_creator and game.created.visibility == "private" else None


def rights(at: AtGame) -> GameRights:
    """Admins and those appointed direct, but nobody over deals that they play, at any table."""
    game, caller, tournament = at.game, at.caller, at.tournament
    if caller is None or "direct" not in caller.scopes or _has_seat(game, caller.id):
        return GameRights(False)
    if game.created.tournament is None:
        directs = caller.is_admin or caller.id in game.created.directors
        return GameRights(directs, directs, directs)
    if tournament is None or plays_its_deals(at):
        return GameRights(False)
    directs = caller.is_admin or caller.id in tournament.directors
    hears_appeals = caller.id in tournament.appeals if tournament.appeals else directs
    return GameRights(directs or hears_appeals, directs, hears_appeals)


def plays_its_deals(at: AtGame) -> bool:
    """Whether the caller sits, or sat, at this table of a tournament or at one with its deals."""
    if at.tournament is None or at.caller is None:
        return False
    table = at.tournament.table_of(at.game.id)
    # A table that was replaced is no longer in the tournament, and shares its deals with none.
    return table is not None and at.tournament.plays_deals(at.caller.id, *table)


def read(at: AtGame) -> None:
    """Every other deed needs this too, so that no refusal gives a private game away."""
    barrier = _refusal_to_read(at.game, at.player, at.invite, is_backends=_is_backends(at))
    if barrier and not rights(at).director:
        raise barrier


def play(at: AtGame) -> None:
    """A director's rights are of no use here. Whose seat is whose, the rules of the game say."""
    if barrier := _refusal_to_read(at.game, at.player, at.invite):
        raise barrier


def take_seat(at: AtGame) -> None:
    """Or anyone could choose their opponents, or take the seat that a partner is coming to."""
    play(at)
    if at.game.in_matchmaking:
        detail = "Matchmaking fills this table. Ask for a game with POST /v1/matchmaking."
        raise Problem("forbidden", detail, reason="matchmaking_only")


def is_closed_to(game: Game, caller: Caller | None) -> bool:
    """Unless they have its invite, or direct it. For a game that `lists.games` shows to them."""
    player, is_backends = (caller.id, caller.is_backend) if caller else (None, False)
    return _refusal_to_read(game, player, None, is_backends=is_backends) is not None


def appoint_directors(caller: Caller) -> None:
    require(caller, "organize", "organizer")


def usual_viewer(game: Game, player: str | None) -> Viewer:
    """A director too is only a spectator, until they ask for more."""
    return AFTER_RELEASE if game.released else at_the_table(game, player)


def at_the_table(game: Game, player: str | None) -> Viewer:
    seats = game.seats_of(player)
    return seated(*seats) if seats else SPECTATOR


def see_cards(at: AtGame, seat: int | None = None, all_hands: bool = False) -> Cards:
    """The caller's usual cards, unless they ask for one seat's or for all the hands."""
    game = at.game
    if seat is None and not all_hands:
        return Cards(usual_viewer(game, at.player))
    if seat is not None and seat >= game.players:
        raise invalid("seat", f"the seats are 0 to {game.players - 1}")
    wanted = DIRECTOR if all_hands or seat is None else seated(seat)
    if game.released:
        return Cards(AFTER_RELEASE if all_hands else wanted)
    if not all_hands and seat in game.seats_of(at.player):
        return Cards(wanted)
    if rights(at).director:
        return Cards(wanted, is_look=True)
    raise Problem("not_released", "Other seats' cards stay hidden until the game is released.")


def audit(at: AtGame) -> Cards:
    """Whoever typed a hand in knows all of its cards."""
    game = at.game
    if game.released or (game.created.transcript and game.seats_of(at.player)):
        return Cards(DIRECTOR)
    if rights(at).director:
        return Cards(DIRECTOR, is_look=True)
    raise Problem("not_released", "Until the game is released, only its directors may audit it.")


def download_record(at: AtGame) -> None:
    """Not even a director gets it early, since its secret tells the deals to come."""
    if not at.game.released:
        detail = "The record holds every card. Ask again once the game is released."
        raise Problem("not_released", detail)


def may_hear(at: AtGame, *, appeal: bool) -> bool:
    theirs = rights(at)
    return theirs.appeals if appeal else theirs.first_hearing


def rule(at: AtGame, *, appeal: bool) -> None:
    if not may_hear(at, appeal=appeal):
        detail = "Only a director of this game, who does not play its deals, may rule on it."
        if rights(at).director:
            detail = "In this tournament its directors rule first, and others hear appeals."
        raise Problem("forbidden", detail)


def write_slip_as_player(at: AtGame) -> None:
    if at.tournament and at.tournament.status == "finished":
        raise Problem("forbidden", "The tournament has finished. Ask a director to correct it.")


def runs_its_tournament(at: AtGame) -> bool:
    """If so, their own table's slips need no opponent, who may have no phone, to confirm them."""
    if at.tournament is None or at.caller is None or "direct" not in at.caller.scopes:
        return False
    return at.caller.id in (at.tournament.organizer, *at.tournament.directors)


def hides_cards_between(game: Game, one: str, other: str) -> bool:
    is_dealt = game.status == "playing" and not game.in_person
    return is_dealt and bool(game.seats_of(one) and game.seats_of(other))


def seated_at(game: Game) -> list[str]:
    """All who hold a seat, have held one, or are expected at one."""
    seats = game.seats_with_leavers + game.replaced
    return [player for seat in seats if (player := seat.player or seat.reserved)]


def _is_backends(at: AtGame) -> bool:
    """Whether the caller is a back end that needs no invite. An embargo still holds for it."""
    if at.caller is None or not at.caller.is_backend:
        return False
    organizes = at.tournament is not None and at.tournament.organizer == at.caller.id
    return at.caller.reads_all_games or at.has_its_player or organizes


def _refusal_to_read(
    game: Game, player: str | None, invite: str | None, *, is_backends: bool = False
) -> Problem | None:
    private = game.created.visibility == "private"
    embargoed = game.created.embargo and not game.released
    if not (private or embargoed) or (player and _has_seat(game, player)):
        return None
    is_creator = player is not None and player == game.creator
    if private and not (is_creator or is_backends or is_invite(invite, invite_to(game))):
        return no_such_game()
    if embargoed:
        return Problem("not_released", "Other tables still play these deals. Ask after the round.")
    return None


def _has_seat(game: Game, player: str) -> bool:
    """They hold one, have held one, or are expected at one."""
    return game.has_played(player) or any(seat.reserved == player for seat in game.seats)
