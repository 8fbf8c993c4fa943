"""What the results feed says of a game. The feed stores these shapes, so they only ever grow."""

from msgspec import Struct


class Placing(Struct, frozen=True):
    """A score and a place for each seat."""

    scores: tuple[int, ...]
    places: tuple[int, ...]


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
    result: Placing | None


def is_news(outcome: Outcome, last: Outcome | None) -> bool:
    """Whether an outcome belongs in the feed, given the game's last entry there."""
    if last is None:
        return outcome.result is not None
    return outcome.seq > last.seq and outcome.result != last.result
