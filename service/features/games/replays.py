"""A game's stored events as a replay, in JSON or PBN. These may run in a worker."""

from collections.abc import Mapping

from msgspec import json

from domain.game.aggregate import fold
from domain.game.chain import decode_event
from domain.view.redaction import Viewer, redact
from projections.bridge.export import pbn_records
from projections.replay.deals import replay
from service.eventlog.rows import EventRow


def as_json(rows: list[EventRow], viewer: Viewer) -> bytes:
    return json.encode(replay(redact(decode_event(row.body), row.hash, viewer) for row in rows))


def as_pbn(
    rows: list[EventRow],
    viewer: Viewer,
    names: Mapping[str, str],
    tags: Mapping[str, str] | None = None,
) -> bytes:
    events = [decode_event(row.body) for row in rows]
    seen = (redact(event, row.hash, viewer) for event, row in zip(events, rows, strict=True))
    return pbn_records(fold(events), replay(seen), names, tags).encode()
