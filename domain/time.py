"""Times are milliseconds since 1970 in sums, and RFC 3339 with three decimals in the log."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, TypeAlias

from msgspec import Meta

Stamp: TypeAlias = Annotated[
    str, Meta(description="RFC 3339, in UTC.", extra_json_schema={"format": "date-time"})
]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def stamp(milliseconds: int) -> Stamp:
    moment = _EPOCH + milliseconds * _MILLISECOND
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def millis(when: Stamp) -> int:
    return (datetime.fromisoformat(when) - _EPOCH) // _MILLISECOND
