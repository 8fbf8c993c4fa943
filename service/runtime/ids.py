"""Opaque ids: 80 bits as 16 lower-case letters and digits."""

import base64
import hashlib
import secrets

_ID_BYTES = 10


def new_id() -> str:
    return _spelled(secrets.token_bytes(_ID_BYTES))


def derived_id(seed: bytes, number: int) -> str:
    """The same id whenever it is asked for, and no easier to guess than `seed`."""
    return _spelled(hashlib.sha256(seed + number.to_bytes(8)).digest()[:_ID_BYTES])


def _spelled(bits: bytes) -> str:
    return base64.b32encode(bits).decode().lower()
