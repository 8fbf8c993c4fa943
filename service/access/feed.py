"""Who gets a game or a tournament on the feed: whoever could open it with no invite.

A thousand followers may ask about one event, so the facts are read once, as `Readers`.
"""

from collections.abc import Collection

from msgspec import Struct

from domain.state.game import Game
from service.access.caller import Caller
from service.access.games import seated_at


class Readers(Struct, frozen=True, omit_defaults=True):
    members: frozenset[str] = frozenset()
    directors: frozenset[str] = frozenset()
    """They read only with a token that may direct."""
    backends: frozenset[str] = frozenset()
    """Those that made it, or have a player in it."""
    is_public: bool = False
    is_tournament: bool = False
    """A tournament or one of its tables, which an admin reads with any token."""


def named_in(game: Game) -> Readers:
    """What the game itself says of its readers. The lobby stores this with it."""
    members = filter(None, (game.creator, *seated_at(game)))
    return Readers(frozenset(members), frozenset(game.created.directors))


def may_read(readers: Readers, caller: Caller | None) -> bool:
    """A back end gets only its own, as in a list, and not other people's public games."""
    if caller and caller.is_backend:
        return caller.reads_all_games or caller.id in readers.backends
    if readers.is_public or caller is None:
        return readers.is_public
    if caller.id in readers.members or (caller.is_admin and readers.is_tournament):
        return True
    return "direct" in caller.scopes and (caller.is_admin or caller.id in readers.directors)


def named_in_private(readers: Collection[Readers]) -> set[str]:
    """The tables of a tournament share one large set of members, which is gone through once."""
    private = [one for one in readers if not one.is_public]
    groups = {one.members for one in private} | {one.directors for one in private}
    return {who for group in groups for who in group}


def reads_as_a_visitor(caller: Caller | None, named: Collection[str]) -> bool:
    """A shortcut for `may_read`, over logs whose private ones name these people."""
    return caller is None or not (caller.is_backend or caller.is_admin or caller.id in named)
