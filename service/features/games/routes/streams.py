"""Server-sent events: of one game, and of all of a player's."""

import re
from collections.abc import AsyncGenerator
from typing import Annotated, Any, Protocol

from msgspec import Meta

from domain.view.redaction import SeenEvent
from service.eventlog import sse
from service.eventlog.aggregate import Aggregate
from service.eventlog.streams import Streams
from service.features.games.account_stream import AccountStreams, Notice
from service.features.games.game_stream import GameStreams
from service.features.games.routes import examples
from service.features.games.routes.access import READERS
from service.features.games.routes.common import Invite, Seq, who
from service.features.games.snapshot import Snapshot
from service.http import OWN_ACCOUNT, Body, Call, Reply, Stream, route
from service.runtime.errors import invalid

_EVENT = examples.NEW_EVENTS[0]
_NOTICE = Notice("your_turn", examples.GAME, None, examples.VIEW)
_EVENT_ID = "^[0-9]{0,10}$"

LastEventId = Annotated[
    str, Meta(pattern=_EVENT_ID, description="Resume after this seq, in place of `after`.")
]


class StreamQuery(Body):
    after: Annotated[Seq, Meta(description="Start after this seq.")] = 0
    invite: Invite = None
    pings: sse.Pings = False
    after_hash: sse.AfterHash = None


class MyStreamQuery(Body):
    pings: sse.Pings = False


@route(
    "GET",
    "/v1/games/{game_id}/stream",
    access=READERS,
    tickets=True,
    errors=("not_released", "log_rewound"),
    headers={"Last-Event-ID": LastEventId},
    produces={sse.MEDIA_TYPE: sse.frame(_EVENT, _EVENT.seq).decode()},
    streams=SeenEvent,
    may_be_empty="The game has ended, and there is nothing newer yet.",
)
async def stream_game(
    call: Call, game_id: str, query: StreamQuery, allowed: Snapshot
) -> Stream | Reply:
    """Follow a game's events, as you may see them.

    Each frame's `id` is the seq and its `data` the event, once each and in order. A quiet stream
    gets a comment as a ping. It closes once all of an ended game is sent. If it closes earlier,
    open it again with `Last-Event-ID`, on any node. If a failover or a restore has lost that
    event, the answer is 409 `log_rewound`.
    """
    return await stream_log(call, call.use(GameStreams), allowed, query)


@route(
    "GET",
    "/v1/me/stream",
    access=OWN_ACCOUNT,
    scope="read",
    tickets=True,
    produces={sse.MEDIA_TYPE: sse.frame(_NOTICE).decode()},
    streams=Notice,
)
async def stream_my_games(call: Call, query: MyStreamQuery) -> Stream:
    """Follow all of your games.

    Each frame's `data` has a `type`, the `game`'s id, its `tournament` and your `view` of it. The
    types are `seat_reserved`, `game_started`, `your_turn` and `game_ended`. The stream opens with
    what is already waiting, so there is nothing to resume: just open it again.
    """
    return event_stream(call.use(AccountStreams).frames(call.player.id), query.pings)


class LogStreamQuery(Protocol):
    after: int
    after_hash: str | None
    invite: Invite
    pings: bool


async def stream_log[A: Aggregate](
    call: Call, streams: Streams[A, Any], snapshot: A, query: LogStreamQuery
) -> Stream | Reply:
    """Of a game or of a tournament."""
    after = _resume_after(call.header("last-event-id"), query.after)
    if query.after_hash or call.header("last-event-id"):
        await streams.check_place(snapshot, after, query.after_hash)
    if snapshot.is_over and after >= snapshot.seq:
        return Reply(status=204)
    frames = streams.frames(snapshot, after, call.caller, query.invite, who(call))
    return event_stream(frames, query.pings)


def event_stream(frames: AsyncGenerator[bytes], pings: bool) -> Stream:
    return Stream(sse.with_ping_events(frames) if pings else frames, media_type=sse.MEDIA_TYPE)


def _resume_after(last_event_id: str | None, otherwise: int) -> int:
    if not last_event_id:
        return otherwise
    if not re.fullmatch(_EVENT_ID, last_event_id):
        raise invalid("Last-Event-ID", "it must be the `id` of an event of this stream")
    return int(last_event_id)
