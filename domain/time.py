"""Times are milliseconds since 1970 in sums, and RFC 3339 with three decimals in the log."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

type Stamp = Annotated[
    str, Meta(description="RFC 3339, in UTC.", extra_json_schema={"format": "date-time"})
]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def stamp(milliseconds: int) -> Stamp:
    return f"{_whole_second(milliseconds // 1000)}.{milliseconds % 1000:03}Z"


def millis(when: Stamp) -> int:
    return (datetime.fromisoformat(when) - _EPOCH) // _MILLISECOND


@lru_cache(maxsize=16)
def _whole_second(seconds: int) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat().removesuffix("+00:00")
