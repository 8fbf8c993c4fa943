"""A cursor is a position and the tag of its block, by which a rewind is noticed."""

import re

from service.eventlog.sequencer import TAG_BYTES
from service.eventlog.tail import Place
from service.runtime.errors import Problem, invalid

NOW = "now"
_FIRST = "0"
_CURSOR = re.compile(f"([1-9][0-9]{{0,14}})-([0-9a-f]{{{2 * TAG_BYTES}}})")


def cursor_at(place: Place) -> str:
    return f"{place.position}-{place.tag}" if place.position else _FIRST


def place_of(cursor: str | None, parameter: str) -> Place | None:
    """None for `now`."""
    if cursor == NOW:
        return None
    if not cursor or cursor == _FIRST:
        return Place()
    if found := _CURSOR.fullmatch(cursor):
        return Place(int(found[1]), found[2])
    raise invalid(parameter, f"pass a `cursor` that the feed gave you, unchanged, or `{NOW}`")


def lost_cursor() -> Problem:
    detail = (
        "This cursor is from a history that the database no longer has, as after a restore. "
        "Drop what you built from the feed, and read it again with no cursor."
    )
    return Problem("log_rewound", detail)
