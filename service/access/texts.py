"""Who may read what people wrote about a game: statements, notes, and the names in an import."""

from typing import NamedTuple

from domain.game.chain import LAST_SEQ
from domain.state.deal import REVIEW
from domain.state.game import Dispute, Game, Ruling
from service.access import games
from service.access.games import AtGame
from service.access.tournaments import is_official
from service.runtime.errors import Problem


def may_read_statement(
    at: AtGame, author: str, deal: int, *, private: bool, disputed: int | None
) -> bool:
    """Any text can name a card, so it is sealed until the `deal` in which it was written is over.

    The other sides have to answer a dispute, so they read it once the play of the `disputed` event
    is over. The author's partner still waits, or a dispute would be a way to show them a hand.
    """
    game, player = at.game, at.player
    if player == author or games.rights(at).director:
        return True
    live = None if game.ended else game.deal
    if live and live.dealt.number == deal and live.points is None:
        if disputed is None or not _are_opponents(game, author, player):
            return False
        return live.phase == REVIEW or any(disputed <= seq for seq, _ in game.scored_at)
    return not private or (player is not None and game.has_played(player))


def _are_opponents(game: Game, one: str, other: str | None) -> bool:
    ours, theirs = ({game.rules.sides[n] for n in game.seats_of(who)} for who in (one, other))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def private_statements(game: Game) -> set[int]:
    """A ruling's reason is not among them: it is the public ground of a result."""
    return private_events(game) - {ruling.seq for ruling in game.rulings}


def private_events(game: Game) -> set[int]:
    """Private disputes, their replies and rulings, and so on through every appeal."""
    private: set[int] = set()
    hearings: list[Dispute | Ruling] = [*game.disputes, *game.rulings]
    for one in sorted(hearings, key=lambda one: one.seq):
        if isinstance(one, Dispute):
            if one.private or one.event in private:
                private |= {one.seq, *dict(one.replies)}
        elif one.made.dispute in private or one.made.supersedes in private:
            private.add(one.seq)
    return private


class NoteRights(NamedTuple):
    reads_upto: int
    """The last event whose notes they read, besides their own."""
    writes: bool
    moderates: bool


def read_notes(at: AtGame, *, is_commentator: bool, on_air_upto: int | None) -> NoteRights:
    """A note can name any card, so it waits until all the hands at its event are open.

    `on_air_upto` is how far the caller may watch the game's broadcast, if they may at all.
    """
    game, caller = at.game, at.caller
    directs = games.rights(at).director
    moderates = comments = directs
    if caller and at.tournament and (game.released or not games.plays_its_deals(at)):
        moderates |= is_official(at.tournament, caller)
        comments = moderates or is_commentator
    if not comments and (game.released or on_air_upto is None):
        games.read(at)
    played = caller is not None and game.released and game.has_played(caller.id)
    upto = LAST_SEQ if game.released or directs else on_air_upto or 0
    return NoteRights(upto, comments or played, moderates)


def write_note(theirs: NoteRights) -> None:
    if not theirs.writes:
        detail = "Notes are for officials and commentators, and after release for the players."
        raise Problem("forbidden", detail)


def delete_anothers_note(theirs: NoteRights) -> None:
    if not theirs.moderates:
        raise Problem("forbidden", "Only its author or an official may delete a note.")


def may_read_imported_names(player: str | None, owner: str, *, are_shared: bool) -> bool:
    """`are_shared` is false for an import of 1.1, which was public unless its owner objected."""
    return are_shared or player == owner
