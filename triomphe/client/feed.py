"""Reads the feed of all events, by pages and long polls."""

from collections.abc import Iterable

from triomphe.client.paging import Steps, fetched
from triomphe.client.protocol import LARGEST_PAGE, LONG_POLL_SECONDS, Request, path


def feed_after(cursor: str | None, types: Iterable[str] | None, *, follow: bool) -> Steps:
    chosen = types if types is None or isinstance(types, str) else ",".join(types)
    request = Request("GET", path("feed"), {"types": chosen, "limit": LARGEST_PAGE})
    # The first page does not wait. A long poll from `now` that was sent again would begin later.
    page = yield from fetched(request.asking(cursor=cursor))
    yield from page["items"]
    wait = LONG_POLL_SECONDS if follow else None
    while follow or not page["caught_up"]:
        # The page's cursor is past any gap that follows its last item.
        page = yield from fetched(request.asking(cursor=page["cursor"], wait=wait), for_ever=follow)
        yield from page["items"]
