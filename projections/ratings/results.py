"""What the results feed says of a game. The feed stores this shape, so it may only grow."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.events import Event
from domain.events.game import GameEnded
from domain.game.aggregate import fold
from domain.state.game import Game
from domain.state.results import Result, official_result, sides_at_the_end
from domain.time import millis
from domain.tournament.decide import VERSION
from domain.tournament.matchpoints import deal_points
from domain.tournament.tables import result_of

RATING_VERSION = 3


class DuplicateTable(Struct, frozen=True):
    """What a duplicate table is compared on."""

    # The same at every table that played these deals.
    commitment: str
    # Each board's points by seat. None where it got an average.
    boards: tuple[tuple[int, ...] | None, ...]
    defaulted: tuple[int, ...]
    # How often each board was dealt again, if any was.
    redeals: tuple[int, ...] = ()


class Outcome(Struct, frozen=True):
    """A released game's official result, as it stood at one event."""

    game: str
    seq: int
    ruleset: str
    public: bool
    rated: bool
    tournament: str | None
    ended_at: int
    players: tuple[str | None, ...]
    sides: tuple[int, ...]
    result: Result | None
    rating_version: int = 1
    duplicate: DuplicateTable | None = None
    # If house bots took seats over, the game is rated for those seats alone.
    leavers: tuple[int, ...] = ()
    # Its forfeit was undone, so it has no result until it ends again.
    reopened: bool = False


def outcome_of(events: Sequence[Event]) -> Outcome:
    """`events` is an ended game's log, from its first event."""
    ended_at = max(millis(event.at) for event in events if isinstance(event.data, GameEnded))
    return outcome_at(fold(events), ended_at)


def outcome_at(game: Game, ended_at: int) -> Outcome:
    players = tuple(seat.player for seat in game.seats_with_leavers)
    return Outcome(
        game=game.id,
        seq=game.seq,
        ruleset=game.created.ruleset,
        public=game.created.visibility == "public",
        # A table can be forfeited before its players have all sat down.
        rated=game.rated_for_leavers and all(players),
        tournament=game.created.tournament,
        ended_at=ended_at,
        players=players,
        sides=sides_at_the_end(game),
        result=official_result(game),
        rating_version=RATING_VERSION,
        duplicate=_duplicate_table(game) if game.created.embargo else None,
        leavers=tuple(seat for seat, _ in game.leavers),
        reopened=not game.ended,
    )


def as_correction(outcome: Outcome, first: Outcome) -> Outcome:
    """Whether and how a game is rated was settled when it first came into the feed.

    A forfeit that is undone takes that back, and the game's next result settles it again.
    """
    if first.reopened:
        return outcome
    return replace(
        outcome,
        rated=first.rated,
        rating_version=first.rating_version,
        duplicate=outcome.duplicate if first.duplicate else None,
    )


def is_news(outcome: Outcome, last: Outcome | None) -> bool:
    """Whether an outcome belongs in the feed, given the game's last entry there."""
    if last is None:
        return outcome.result is not None
    return outcome.seq > last.seq and (
        outcome.result != last.result or outcome.duplicate != last.duplicate
    )


def _duplicate_table(game: Game) -> DuplicateTable:
    if not game.ended:
        return DuplicateTable(game.created.commitment, (), ())
    result = result_of(game, b"", VERSION)
    boards = (deal_points(result, board) for board in range(1, len(result.deals) + 1))
    return DuplicateTable(game.created.commitment, tuple(boards), result.defaulted, result.redeals)
