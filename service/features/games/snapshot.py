"""A game folded up to some event, with what it takes to append the next."""

from collections.abc import Sequence

from domain.events import Event
from domain.events.base import Actor
from domain.events.director import DirectorLooked
from domain.events.game import GameEnded
from domain.game.aggregate import fold
from domain.game.chain import Sealed
from domain.state.game import Game
from domain.time import millis
from service.eventlog.aggregate import Aggregate, key_entry
from service.eventlog.rows import EventRow


class Snapshot(Aggregate, frozen=True):
    game: Game
    ended_at: int | None
    looked: tuple[Actor, ...]
    """The directors who have seen all the hands since anything else happened."""


def advanced(
    before: Snapshot | None, rows: Sequence[EventRow], sealed: Sequence[Sealed[Event]]
) -> Snapshot:
    """`sealed` is `rows`, decoded."""
    events = [one.event for one in sealed]
    return snapshot_of(fold(events, before.game if before else None), before, rows, events)


def snapshot_of(
    game: Game, before: Snapshot | None, rows: Sequence[EventRow], events: Sequence[Event]
) -> Snapshot:
    """`game` has these events folded in already."""
    ended_at, looked, keys = (
        (before.ended_at, before.looked, before.keys) if before else (None, (), b"")
    )
    for event in events:
        looked = (*looked, event.by) if isinstance(event.data, DirectorLooked) else ()
        if isinstance(event.data, GameEnded):
            ended_at = millis(event.at)
    keys += b"".join([key_entry(row.key_digest, row.seq) for row in rows if row.key_digest])
    is_over = game.ended is not None
    ended_at = ended_at if is_over else None  # a forfeit can be undone
    return Snapshot(game.id, game.seq, rows[-1].hash, is_over, keys, game, ended_at, looked)
