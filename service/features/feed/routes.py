"""The feed, by pages and as server-sent events."""

from typing import Annotated

from msgspec import Meta, json
from msgspec.structs import astuple

from service.eventlog import sse
from service.features.feed.cursors import cursor_at, place_of
from service.features.feed.feed import Feed, Reading
from service.features.feed.shapes import (
    Cursor,
    FeedEvent,
    FeedItem,
    FeedPage,
    FeedQuery,
    FeedStreamQuery,
)
from service.features.games.routes import examples
from service.features.games.routes.common import who
from service.features.games.routes.streams import event_stream
from service.http import ANYONE, Call, Stream, route

_CURSOR = "812-5f0c6e1d9ab34c27"
_ITEM = FeedItem(812, examples.GAME, None, FeedEvent(*astuple(examples.NEW_EVENTS[0])), _CURSOR)

LastEventId = Annotated[Cursor, Meta(description="Resume after this, in place of `cursor`.")]


@route(
    "GET",
    "/v1/feed",
    access=ANYONE,
    errors=("log_rewound",),
    returns=FeedPage,
    example=FeedPage([_ITEM], _CURSOR, caught_up=True),
)
async def read_feed(call: Call, query: FeedQuery) -> bytes:
    """Read every event of every game and tournament that you may read, in one order.

    Keep each reply's `cursor`, and ask again with it and with `wait`. You then get each event
    once, and each log in its own order, from any node. An event is shown as a spectator saw it, so
    the cards are in the game's record once `game_released` has come. If a failover or a restore
    has lost what you read, the answer is 409 `log_rewound`.
    """
    feed, types = call.use(Feed), query.chosen_types()
    reading = Reading(call.caller, types, place_of(query.cursor, "cursor") or await feed.now())
    if query.wait:
        await feed.wait_for_page(reading, query.limit, query.wait, who(call))
    else:
        await feed.read_page(reading, query.limit)
    items = [one.item for one in reading.found]
    page = {"items": items, "cursor": cursor_at(reading.place), "caught_up": reading.caught_up}
    return json.encode(page)


@route(
    "GET",
    "/v1/feed/stream",
    access=ANYONE,
    tickets=True,
    errors=("log_rewound",),
    headers={"Last-Event-ID": LastEventId},
    produces={sse.MEDIA_TYPE: sse.frame(_ITEM, _CURSOR).decode()},
    streams=FeedItem,
)
async def stream_feed(call: Call, query: FeedStreamQuery) -> Stream:
    """Follow the feed as server-sent events.

    Each frame's `data` is an item, and its `id` is that item's cursor. A frame named `cursor` holds
    no item, and moves the `id` past a gap. If the stream closes, open it again with
    `Last-Event-ID`, on any node.
    """
    feed, types, resumed = call.use(Feed), query.chosen_types(), call.header("last-event-id")
    given = place_of(resumed, "Last-Event-ID") if resumed else place_of(query.cursor, "cursor")
    place = given or await feed.now()
    await feed.check(place)
    return event_stream(feed.frames(Reading(call.caller, types, place), who(call)), query.pings)
