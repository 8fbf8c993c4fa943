"""The record: a game's whole log and its checkpoint, as one JSON document."""

import json
import re
from collections.abc import Iterable
from typing import Any, Protocol

import msgspec
from msgspec import Raw, Struct

from projections.records.checkpoint import Checkpoint, PublicKey

FORMAT = 1


class Unreadable(Exception):
    """The message says where and why."""


class Record(Struct, frozen=True):
    """The events are as they were read. A bad one is a fault at its seq, for `verify` to find."""

    format: int
    events: list[Any]
    checkpoint: Checkpoint


class Stored(Protocol):
    @property
    def body(self) -> bytes: ...
    @property
    def hash(self) -> bytes: ...


class _ListedKey(Struct):
    public_key: PublicKey


class _KeyList(Struct):
    items: list[_ListedKey]


def with_hash(event: Stored) -> bytes:
    """The very bytes that were hashed, with `hash` added as the last member."""
    return b'%b,"hash":"%b"}' % (event.body[:-1], event.hash.hex().encode())


def encode_record(events: Iterable[Stored], checkpoint: Checkpoint) -> bytes:
    return msgspec.json.encode(Record(FORMAT, [Raw(with_hash(e)) for e in events], checkpoint))


def read_record(content: bytes) -> Record:
    return record_from(read_json(content))


def record_from(document: Any) -> Record:
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise Unreadable(f"its format is {version}, which needs a newer Triomphe")
    record = _shaped(document, Record, "a record")
    if record.format != FORMAT:
        raise Unreadable(f"there is no format {record.format}")
    return record


def read_checkpoint(content: bytes) -> Checkpoint:
    return _shaped(read_json(content), Checkpoint, "a checkpoint")


def read_keys(content: bytes) -> list[str]:
    """From keys in hex, or from what `/v1/keys` answers, whole or one item of it."""
    if re.fullmatch(rb"\s*([0-9a-fA-F]{64}\s*)+", content):
        return re.findall("[0-9a-f]{64}", content.decode().lower())
    document = read_json(content)
    if isinstance(document, dict) and "items" not in document:
        document = {"items": [document]}
    listed = _shaped(document, _KeyList, "a list of keys").items
    if not listed:
        raise Unreadable("it lists no key")
    return [key.public_key for key in listed]


def read_json(content: bytes) -> Any:
    """In any layout, and in UTF-8, -16 or -32, as editors and shells save it."""
    try:
        # A log holds no floats. One that is kept as written cannot pass for an integer or null.
        return json.loads(content, object_pairs_hook=_members, parse_float=Raw, parse_constant=Raw)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"it is not JSON at {where}: {error.msg}") from None
    except UnicodeDecodeError as error:
        raise Unreadable(f"it is not text at byte {error.start}") from None
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    except ValueError:
        raise Unreadable("it has a number that is too long") from None


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        # Readers differ on which of the two counts, so only one of them would be checked.
        raise Unreadable("an object in it has the same key twice")
    return members


def _shaped[T](document: Any, shape: type[T], name: str) -> T:
    try:
        return msgspec.convert(document, shape)
    except ValueError as error:
        raise Unreadable(f"it is not {name}: {error}") from None
