"""What the results feed says of a game. The feed stores this shape, so it may only grow."""

from collections.abc import Sequence

from msgspec import Struct

from domain.events import Event
from domain.events.game import GameEnded
from domain.game.aggregate import fold
from domain.state.game import Game
from domain.state.results import Result, official_result
from domain.time import millis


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


def outcome_of(events: Sequence[Event]) -> Outcome:
    """`events` is an ended game's log, from its first event."""
    ended_at = max(millis(event.at) for event in events if isinstance(event.data, GameEnded))
    return outcome_at(fold(events), ended_at)


def outcome_at(game: Game, ended_at: int) -> Outcome:
    players = tuple(seat.player for seat in game.seats)
    return Outcome(
        game=game.id,
        seq=game.seq,
        ruleset=game.created.ruleset,
        public=game.created.visibility == "public",
        # A table can be forfeited before its players have all sat down.
        rated=game.rated and all(players),
        tournament=game.created.tournament,
        ended_at=ended_at,
        players=players,
        sides=tuple(game.rules.sides),
        result=official_result(game),
    )


def is_news(outcome: Outcome, last: Outcome | None) -> bool:
    """Whether an outcome belongs in the feed, given the game's last entry there."""
    if last is None:
        return outcome.result is not None
    return outcome.seq > last.seq and outcome.result != last.result
