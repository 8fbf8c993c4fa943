"""Reading a game: its view, its events and its replay."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from domain.actions import SeatNumber
from domain.game.chain import LAST_SEQ
from domain.view.game_view import View
from domain.view.redaction import SeenEvent
from projections.bridge.export import PBN_HEADER, PBN_MEDIA_TYPE, has_pbn
from projections.replay.deals import Replay, replay
from service.eventlog.log import EVENTS_A_SLICE
from service.eventlog.sse import AfterHash
from service.eventlog.watchers import LONGEST_WAIT_SECONDS
from service.features.accounts.accounts import Accounts
from service.features.games import replays
from service.features.games.access import Access, VisibleGame
from service.features.games.game_stream import GameStreams
from service.features.games.games import Games
from service.features.games.history import MICROSECONDS_AN_EVENT, from_rows
from service.features.games.routes import examples
from service.features.games.routes.access import VIEWERS, cards_asked_for, read_game
from service.features.games.routes.common import ExplainQuery, Invite, Seq, who
from service.features.games.views import Views, seen_by
from service.http import Body, Call, Page, PageQuery, Reply, Rule, cached, route
from service.http.paging import cursor_at
from service.runtime import shares
from service.runtime.costly import run_costly
from service.runtime.errors import invalid

_ONLY_DIRECTORS = "Before release that is for a director, whose look is logged."

type AsSeat = Annotated[
    SeatNumber | None,
    Meta(description=f"See it as this seat does, which may be another's. {_ONLY_DIRECTORS}"),
]
type AllHands = Annotated[bool, Meta(description=f"See every hand. {_ONLY_DIRECTORS}")]
type Wait = Annotated[
    float,
    Meta(
        ge=0,
        description="If there is nothing new, wait so many seconds for news. "
        f"More than {LONGEST_WAIT_SECONDS} counts as {LONGEST_WAIT_SECONDS}.",
    ),
]


class ViewQuery(ExplainQuery):
    after: Annotated[
        Seq | None, Meta(description="The seq that you have. Without it, the present one.")
    ] = None
    after_hash: AfterHash = None
    wait: Wait = 0
    at: Annotated[
        Annotated[int, Meta(ge=1, le=LAST_SEQ)] | None,
        Meta(description="The game as it stood just after this event."),
    ] = None
    seat: AsSeat = None
    all_hands: AllHands = False
    invite: Invite = None


class EventsQuery(PageQuery):
    after: Annotated[Seq, Meta(description="Only events after this seq.")] = 0
    after_hash: AfterHash = None
    wait: Wait = 0
    seat: AsSeat = None
    all_hands: AllHands = False
    invite: Invite = None

    def start(self) -> int:
        return max(self.after, self.position(int) or 0)


class ReplayQuery(Body):
    format: Annotated[Literal["json", "pbn"], Meta(description="PBN is for `trumps`.")] = "json"
    seat: AsSeat = None
    all_hands: AllHands = False
    invite: Invite = None


async def _watch_game(call: Call, game_id: str, query: ViewQuery) -> VisibleGame:
    if query.at is not None and query.wait:
        raise invalid("wait", "the past does not change, so leave it out with `at`")
    if query.after_hash and query.after is None:
        raise invalid("after_hash", "give that event's seq as `after` too")
    return await _watch(call, game_id, query, query.after)


async def _watch_events(call: Call, game_id: str, query: EventsQuery) -> VisibleGame:
    return await _watch(call, game_id, query, query.start())


async def _watch(
    call: Call, game_id: str, query: ViewQuery | EventsQuery, after: int | None
) -> VisibleGame:
    """A long poll is judged again after its wait, in which the caller may have lost their seat."""
    snapshot = await read_game(call, game_id, query)
    streams, known = call.use(GameStreams), snapshot.game.seq if after is None else after
    if query.after_hash:
        await streams.check_place(snapshot, query.after or 0, query.after_hash)
    if query.wait:
        seen_hash = query.after_hash if known == query.after else None  # a cursor may be further on
        snapshot = await streams.wait_past(snapshot, known, query.wait, who(call), seen_hash)
        await call.use(Access).admit(snapshot.game, call.caller, query.invite)
    return await cards_asked_for(call, snapshot, query)


@route(
    "GET",
    "/v1/games/{game_id}",
    access=Rule(_watch_game),
    errors=("not_released", "log_rewound"),
    example=examples.VIEW,
    runs_in_slices=False,
)
async def get_game(call: Call, game_id: str, query: ViewQuery, allowed: VisibleGame) -> View:
    """Read a game, as you may see it.

    With `after` and `wait` this is a long poll. With `at` it is the position after that event,
    with what was legal then and how long the decision took.
    """
    snapshot, viewer = allowed
    views = call.use(Views)
    if query.at is None:
        return await views.of(snapshot, call.player_id, viewer, query.seat, query.explain_in)
    asked_for = viewer if query.all_hands or query.seat is not None else None
    async with shares.in_slices():
        return await views.at(
            snapshot, query.at, call.player_id, asked_for, query.seat, query.explain_in
        )


@route(
    "GET",
    "/v1/games/{game_id}/events",
    access=Rule(_watch_events),
    errors=("not_released", "log_rewound"),
    example=Page(examples.EVENTS),
)
async def list_events(
    call: Call, game_id: str, query: EventsQuery, allowed: VisibleGame
) -> Page[SeenEvent]:
    """List a game's events, as you may see them.

    No event is left out: one that holds a secret comes without it. Ignore the types and fields
    that you do not know.
    """
    after, (snapshot, viewer) = query.start(), allowed
    upto = min(snapshot.game.seq, after + query.limit)

    async def read() -> list[SeenEvent]:
        events = []
        async for start in shares.sliced(range(after, upto, EVENTS_A_SLICE)):
            sealed = await call.use(Games).log.events(
                game_id, start, min(upto, start + EVENTS_A_SLICE)
            )
            events += seen_by(viewer, sealed)
        return events

    # A long poll is in no slice yet, so the few events of one move are not held up.
    events = await run_costly(read, microseconds=MICROSECONDS_AN_EVENT * (upto - after))
    return Page(events, cursor_at(upto) if upto < snapshot.game.seq else None)


@route(
    "GET",
    "/v1/games/{game_id}/replay",
    access=VIEWERS,
    errors=("not_released",),
    returns=Replay,
    example=replay(examples.EVENTS),
    produces={PBN_MEDIA_TYPE: PBN_HEADER},
)
async def get_replay(call: Call, game_id: str, query: ReplayQuery, allowed: VisibleGame) -> Reply:
    """Read a game deal by deal.

    Until the game is released, it shows only what you could see at the table.
    """
    snapshot, viewer = allowed
    game, head, log = snapshot.game, snapshot.hash, call.use(Games).log
    if query.format == "json":
        make = partial(from_rows, log, game_id, game.seq, replays.as_json, viewer, head=head)
        return await cached(call, ("replay", head, viewer), make)
    if not has_pbn(game):
        raise invalid("format", f"PBN cannot hold a game of `{game.created.ruleset}`")
    names = await call.use(Accounts).names([seat.player for seat in game.seats if seat.player])

    async def pbn() -> bytes:
        records = await from_rows(log, game_id, game.seq, replays.as_pbn, viewer, names, head=head)
        return PBN_HEADER.encode() + records

    key = ("replay.pbn", head, viewer, *sorted(names.items()))
    return await cached(call, key, pbn, media_type=PBN_MEDIA_TYPE, filename=f"{game_id}.pbn")
