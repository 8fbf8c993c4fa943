"""What games and tournaments have in common once their events are folded."""

from hashlib import blake2b
from typing import NamedTuple

from msgspec import Struct

_KEY_PREFIX = 8
_SEQ_BYTES = 4


class RetryKey(NamedTuple):
    """What tells a request's retries from other requests."""

    key_digest: bytes
    request_digest: bytes

    @classmethod
    def of(cls, player: str, key: str, request: bytes) -> RetryKey:
        """The key is mixed into the request's digest, or erased text could be found by guessing."""
        drawn = blake2b(f"{player} {key}".encode(), digest_size=48).digest()
        return cls(drawn[:16], blake2b(request, key=drawn[16:], digest_size=16).digest())


class Aggregate(Struct, frozen=True, gc=False):
    """A game or a tournament after event `seq`, with what it takes to append the next."""

    id: str
    seq: int
    hash: bytes
    is_over: bool
    keys: bytes
    """A `key_entry` for each request that had a key: a twentieth of the size of a dict."""

    def seq_of(self, key_digest: bytes) -> int | None:
        """The event that was stored with this key."""
        start = self.keys.find(key_digest[:_KEY_PREFIX])
        if start < 0:
            return None
        return int.from_bytes(self.keys[start + _KEY_PREFIX : start + _KEY_PREFIX + _SEQ_BYTES])


def key_entry(key_digest: bytes, seq: int) -> bytes:
    return key_digest[:_KEY_PREFIX] + seq.to_bytes(_SEQ_BYTES)
