"""Games made ready for a viewer that cannot ask for views. These may run in a worker."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from domain.events import Event
from domain.game.chain import decode_event
from domain.view.redaction import DIRECTOR, SeenEvent, redact
from projections.records.export_lines import Note
from projections.records.record import Unreadable, read_record
from projections.records.verify import verify
from projections.replay.frames import frames
from service.eventlog.rows import EventRow
from service.runtime.errors import Problem

Frames = Annotated[
    list[dict[str, Any]],
    Meta(
        description="For each event, what it changes in the view with all hands open. Merge an "
        "object into the value before it, also into a list, by index. Anything else replaces it."
    ),
]

EXAMPLE_FRAME = {"seq": 9, "to_act": {"0": 1}}


class Playback(Struct):
    """A record's views."""

    frames: Frames


class Footage(Struct):
    """Some events of a table, and their views."""

    events: list[SeenEvent]
    frames: Frames


class BroadcastPlayback(Struct):
    """What a table's broadcast has opened since `after`, and all of its open notes."""

    footage: Footage
    notes: list[Note]


def footage(rows: list[EventRow], after: int) -> bytes:
    events = [decode_event(row.body) for row in rows]
    seen = [redact(e, row.hash, DIRECTOR) for e, row in zip(events, rows, strict=True)]
    return msgspec.json.encode(Footage(seen[after:], list(frames(events, after))))


def of_record(content: bytes) -> bytes:
    try:
        record = read_record(content)
    except Unreadable as error:
        raise Problem("unreadable_record", f"The file cannot be read: {error}.") from None
    if fault := verify(record).fault:
        detail = f"The record does not verify, at event {fault.seq}. {fault.detail}"
        raise Problem("unreadable_record", detail)
    return msgspec.json.encode(Playback(list(frames(msgspec.convert(record.events, list[Event])))))
