"""Reads the results feed, and notices when a restored database has used a position again.

Private games' entries all look alike, so the last entry that was read proves nothing by itself.
The reader checks the last public entry, and that every entry since then is still a private one.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

from triomphe.client.paging import Fetch, Steps, fetched
from triomphe.client.protocol import LARGEST_PAGE, LONG_POLL_SECONDS, Request, path
from triomphe.errors import Refused
from triomphe.types import Json

RECENT_ENTRIES = 100


@dataclass
class _Tail:
    """The entries after position `start`, up to `end`. Only the first can be public."""

    start: int
    end: int
    public: Json | None = None

    def add(self, entry: Json) -> None:
        self.end = entry["position"]
        if _is_public(entry):
            self.start, self.public = self.end - 1, dict(entry)

    def agrees_with(self, entry: Json) -> bool:
        if self.public and entry["position"] == self.public["position"]:
            return _is_same_result(entry, self.public)
        return not _is_public(entry)


def results_after(last: int | Json, *, follow: bool) -> Steps:
    tail = yield from _tail_up_to(last)
    wait = LONG_POLL_SECONDS if follow else None
    while True:
        page = yield from fetched(_page_after(tail.end, wait=wait))
        has_more = follow or page["next"]
        # A long run of private entries is checked in full only before it is forgotten.
        in_full = not has_more or any(map(_is_public, page["items"]))
        start = tail.start if in_full else max(tail.start, tail.end - RECENT_ENTRIES)
        # The check comes after the fetch, so that no restore can fall between the two unnoticed.
        yield from _check(tail, start)
        for entry in page["items"]:
            tail.add(entry)
            yield entry
        if not has_more:
            return


def _tail_up_to(last: int | Json) -> Generator[Fetch, None, _Tail]:
    end = last["position"] if isinstance(last, dict) else int(last or 0)
    start = max(0, end - RECENT_ENTRIES)
    tail = _Tail(start, end)
    if end > 0:
        entries = yield from _entries(start, end)
        if isinstance(last, dict) and not _is_same_result(entries[-1], last):
            raise _rewound(end)
        for entry in entries:
            tail.add(entry)
    return tail


def _check(tail: _Tail, start: int) -> Iterator[Fetch]:
    for after in range(start, tail.end, LARGEST_PAGE):
        for entry in (yield from _entries(after, min(after + LARGEST_PAGE, tail.end))):
            if not tail.agrees_with(entry):
                raise _rewound(entry["position"])


def _entries(after: int, end: int) -> Generator[Fetch, None, list[Json]]:
    entries: list[Json] = (yield from fetched(_page_after(after, limit=end - after)))["items"]
    if len(entries) < end - after:
        raise _rewound(end)
    return entries


def _page_after(position: int, **query: object) -> Request:
    return Request("GET", path("results"), {"after": position, **query})


def _is_public(entry: Json) -> bool:
    return "game" in entry


def _is_same_result(one: Json, other: Json) -> bool:
    """Not `==`, because a newer server may give an old entry more fields."""
    return all(one.get(name) == other.get(name) for name in ("game", "seq", "ended_at", "result"))


def _rewound(position: int) -> Refused:
    return Refused(
        "log_rewound",
        f"The server no longer has the result that was at position {position}, so its database "
        "has gone back. Earlier results may be lost too. Read them again from the start.",
    )
