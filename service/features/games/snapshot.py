"""A game folded up to some event, with what it takes to append the next."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from msgspec import Struct

from domain.events import Event
from domain.events.base import Actor
from domain.events.director import DirectorLooked
from domain.events.game import GameEnded
from domain.game.aggregate import fold
from domain.game.chain import Sealed, decode_event
from domain.state.game import Game
from domain.time import millis
from service.eventlog.rows import EventRow

_KEY_PREFIX = 8
_SEQ_BYTES = 4


class RetryKey(NamedTuple):
    """An Idempotency-Key, and the request that came with it, as the log keeps them."""

    key_digest: bytes
    request_digest: bytes

    @classmethod
    def of(cls, player: str, key: str, request: bytes) -> RetryKey:
        """The key is mixed into the request's digest, or erased text could be found by guessing."""
        drawn = blake2b(f"{player} {key}".encode(), digest_size=48).digest()
        return cls(drawn[:16], blake2b(request, key=drawn[16:], digest_size=16).digest())


class Snapshot(Struct, frozen=True, gc=False):
    game: Game
    hash: bytes
    ended_at: int | None
    looked: tuple[Actor, ...]
    """The directors who have seen all the hands since anything else happened."""
    keys: bytes
    """The start of each key's digest, then its append's seq: a twentieth of the size of a dict."""

    def seq_of(self, retry: RetryKey) -> int | None:
        """Where the append that this key made begins."""
        start = self.keys.find(retry.key_digest[:_KEY_PREFIX])
        if start < 0:
            return None
        return int.from_bytes(self.keys[start + _KEY_PREFIX : start + _KEY_PREFIX + _SEQ_BYTES])


def unsealed(rows: Iterable[EventRow]) -> list[Sealed[Event]]:
    return [Sealed(decode_event(row.body), row.body, row.hash) for row in rows]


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
    new_keys = [
        row.key_digest[:_KEY_PREFIX] + row.seq.to_bytes(_SEQ_BYTES)
        for row in rows
        if row.key_digest
    ]
    ended_at = ended_at if game.ended else None  # a forfeit can be undone
    return Snapshot(game, rows[-1].hash, ended_at, looked, keys + b"".join(new_keys))
