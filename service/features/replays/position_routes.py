"""A picture of a position, and the views of a record from elsewhere."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from domain.game.chain import LAST_SEQ
from service.features.games.access import VisibleGame
from service.features.games.routes.access import VIEWERS
from service.features.games.routes.common import Invite
from service.features.games.routes.reading import AllHands, AsSeat
from service.features.games.views import Views
from service.features.imports.reports import Reports
from service.features.replays import pictures, playbacks
from service.features.replays.playbacks import Playback
from service.http import ANYONE, Body, Call, Reply, cached, route
from service.runtime.costly import run_costly

MOST_RECORD_BYTES = 8 * 2**20

_RECORD = '{"format": 1, "events": [], "checkpoint": {}}'


class PictureQuery(Body):
    at: Annotated[
        Annotated[int, Meta(ge=1, le=LAST_SEQ)] | None,
        Meta(description="The position just after this event. If left out, the present one."),
    ] = None
    seat: AsSeat = None
    all_hands: AllHands = False
    format: Annotated[Literal["svg", "png"], Meta(description="Both are 1200 by 630.")] = "svg"
    invite: Invite = None


@route(
    "GET",
    "/v1/games/{game_id}/picture",
    access=VIEWERS,
    errors=("not_released",),
    produces={pictures.SVG: '<svg xmlns="http://www.w3.org/2000/svg"/>', pictures.PNG: "PNG"},
)
async def get_picture(call: Call, game_id: str, query: PictureQuery, allowed: VisibleGame) -> Reply:
    """Draw a position.

    It shows the cards that the view with the same `at`, `seat` and `all_hands` shows. A game with
    real cards has its scores only.
    """
    views, (snapshot, viewer) = call.use(Views), allowed
    if query.at is None:
        view = await views.of(snapshot, call.player_id, viewer, query.seat)
    else:
        asked_for = viewer if query.all_hands or query.seat is not None else None
        view = await views.at(snapshot, query.at, call.player_id, asked_for, query.seat)
    board = await call.use(Reports).board_of(game_id, call.player_id) if view.imported else None
    drawn = pictures.position(view, board.names if board and board.names else None)
    if query.format == "svg":
        return Reply(drawn.encode(), media_type=pictures.SVG, headers=pictures.HEADERS)
    make = partial(run_costly, pictures.raster, drawn)
    return await cached(call, ("picture", pictures.digest(drawn)), make, media_type=pictures.PNG)


@route(
    "POST",
    "/v1/playbacks",
    access=ANYONE,
    cost=10,
    keys="own",
    errors=("unreadable_record",),
    accepts={"application/octet-stream": _RECORD, "text/plain": _RECORD},
    max_body=MOST_RECORD_BYTES,
    returns=Playback,
    example=Playback([playbacks.EXAMPLE_FRAME]),
)
async def play_record(call: Call, body: bytes) -> Reply:
    """Turn a record from any server into views.

    The body is the record, up to 8 MB. It must verify, whoever signed it. Nothing is stored.
    """
    return Reply(await run_costly(playbacks.of_record, body))
