"""The hash chain, which makes any change to a log show."""

from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct, json

from domain.events import Event

GENESIS = bytes(32)
"""The hash before a log's first event."""

LAST_SEQ = 2**31 - 1

canonical = json.Encoder(order="sorted").encode
"""RFC 8785 for what logs hold: no floats, no integers past 2^53, and ASCII keys."""

decode_event = json.Decoder(Event).decode


class Sealed[E](Struct, frozen=True, gc=False):
    event: E
    body: bytes
    hash: bytes


def link(previous: bytes, body: bytes) -> bytes:
    return sha256(previous + body).digest()


def seal[E](previous: bytes, events: Iterable[E]) -> list[Sealed[E]]:
    sealed = []
    for event in events:
        body = canonical(event)
        previous = link(previous, body)
        sealed.append(Sealed(event, body, previous))
    return sealed
