"""Which pages of a list to fetch, and when. A client does the fetching, so both share this."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field

from triomphe.client.protocol import Request
from triomphe.types import Json


@dataclass
class Fetch:
    """The client sends `request` and sets `page` before it takes the next step."""

    request: Request
    for_ever: bool = False
    """Whether to outlast any outage, as a stream that was once open does."""
    page: Json = field(default_factory=dict)


type Steps = Iterator[Fetch | Json]
"""The items of a list, and between them the fetches that they need."""


def fetched(request: Request, *, for_ever: bool = False) -> Generator[Fetch, None, Json]:
    fetch = Fetch(request, for_ever)
    yield fetch
    return fetch.page


def by_cursor(request: Request) -> Steps:
    while True:
        page = yield from fetched(request)
        yield from page["items"]
        if not page["next"]:
            return
        request = request.asking(cursor=page["next"])
