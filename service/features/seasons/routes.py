"""Seasons. Their standings are never stored: they follow from the tournaments' logs."""

from functools import partial

import msgspec
from msgspec.structs import asdict

from domain.time import stamp
from projections.standings.csv_file import rounded
from projections.standings.season import earned_in, season_standings
from service.access import tournaments as policy
from service.features.accounts import names
from service.features.accounts.accounts import Accounts
from service.features.seasons.shapes import (
    MOST_TOURNAMENTS,
    NewSeason,
    Season,
    SeasonEntryQuery,
    SeasonLine,
    SeasonSummary,
)
from service.features.tournaments import examples
from service.features.tournaments.access import read_tournament
from service.features.tournaments.estimates import MICROSECONDS_A_RESULT, time_to_rank
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.shapes import TournamentSummary
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.tournaments import Tournaments
from service.http import ANYONE, ORGANIZERS, Call, Page, PageQuery, Rule, route
from service.runtime.caches import Caches
from service.runtime.clock import now_ms
from service.runtime.costly import run_costly
from service.runtime.errors import Problem
from service.runtime.shares import sliced
from service.storage.base import Row

PATH = "/v1/seasons/{season_id}"

_SUMMARY = SeasonSummary(
    "onswc43pnyqg63tf", "Winter league", examples.NORTH.player, [10, 6, 3], 4, examples.CREATED_AT
)
_SEASON = Season(**asdict(_SUMMARY), tournaments=[examples.SUMMARY])
_LINE = SeasonLine(1, examples.NORTH.player, examples.NORTH.name, 26, 3)


@route(
    "POST",
    "/v1/seasons",
    access=ORGANIZERS,
    status=201,
    scope="organize",
    body_example=NewSeason(_SUMMARY.name, _SUMMARY.points, _SUMMARY.best_of),
    example=_SEASON,
)
async def create_season(call: Call, body: NewSeason) -> Season:
    """Create a season.

    A season is public. Add tournaments to it at any time.
    """
    season = call.new_id()
    await call.node.db.execute(
        "INSERT INTO seasons VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
        *(season, names.normalised(body.name), call.player.id),
        *(msgspec.json.encode(body.points).decode(), body.best_of, now_ms()),
    )
    return await _whole(call, season)


@route("GET", "/v1/seasons", access=ANYONE, example=Page([_SUMMARY]))
async def list_seasons(call: Call, query: PageQuery) -> Page[SeasonSummary]:
    """List seasons.

    The newest come first.
    """
    rows = await call.node.db.fetch(
        """SELECT * FROM seasons WHERE (created_at, id) < ($1, $2)
           ORDER BY created_at DESC, id DESC LIMIT $3""",
        *(*(query.position(tuple[int, str]) or (2**53, "")), query.limit + 1),
    )
    page = query.page(rows, lambda row: (row["created_at"], row["id"]))
    return Page([_summary(row) async for row in sliced(page.items)], page.next)


@route("GET", PATH, access=ANYONE, example=_SEASON)
async def get_season(call: Call, season_id: str) -> Season:
    """Get a season.

    Gives its points and its tournaments, oldest first.
    """
    return await _whole(call, season_id)


async def _may_change(call: Call, season_id: str, **_: object) -> None:
    policy.run_season(call.player, (await _season(call, season_id)).organizer)


async def _may_add(call: Call, season_id: str, tournament_id: str, query: SeasonEntryQuery) -> None:
    await _may_change(call, season_id)
    at = await read_tournament(call, tournament_id)
    policy.add_to_season(at, publish_names=query.publish_names)


@route(
    "PUT",
    f"{PATH}/tournaments/{{tournament_id}}",
    access=Rule(_may_add),
    scope="organize",
    errors=("illegal_action",),
    example=_SEASON,
)
async def add_to_season(
    call: Call, season_id: str, tournament_id: str, query: SeasonEntryQuery
) -> Season:
    """Add a tournament to a season.

    For the season's organiser. It counts once it has finished. A private one can be added only by
    its own organiser, with `publish_names`, since a season shows names and points to everyone.
    """
    async with call.node.db.transaction(lock=f"season {season_id}") as tx:
        sql = "INSERT INTO season_tournaments VALUES ($1, $2) ON CONFLICT DO NOTHING"
        await tx.execute(sql, season_id, tournament_id)
        sql = "SELECT COUNT(*) FROM season_tournaments WHERE season = $1"
        if await tx.fetch_value(sql, season_id) > MOST_TOURNAMENTS:
            raise Problem("illegal_action", f"A season has at most {MOST_TOURNAMENTS} tournaments.")
    return await _whole(call, season_id)


@route(
    "DELETE",
    f"{PATH}/tournaments/{{tournament_id}}",
    access=Rule(_may_change),
    status=204,
    scope="organize",
)
async def remove_from_season(call: Call, season_id: str, tournament_id: str) -> None:
    """Take a tournament out of a season.

    For the season's organiser. The tournament itself is not changed.
    """
    sql = "DELETE FROM season_tournaments WHERE season = $1 AND tournament = $2"
    await call.node.db.execute(sql, season_id, tournament_id)


@route("GET", f"{PATH}/standings", access=ANYONE, example=Page([_LINE]))
async def list_season_standings(call: Call, season_id: str, query: PageQuery) -> Page[SeasonLine]:
    """Get a season's standings.

    They add up its finished tournaments, and follow every ruling. Partners each get the points of
    their place.
    """
    season = await _season(call, season_id)
    events = [
        await call.use(TournamentRunner).follow(row["id"])
        async for row in sliced(await _tournaments(call, season_id))
        if row["status"] in ("playing", "finished")
    ]
    finished = [event for event in events if event.state.status == "finished"]
    key = (season_id, *(event.head.hash for event in finished))
    unnamed = call.use(Caches).of_bytes("season_standings", megabytes=8)
    encoded = await unnamed.get_or_make(key, partial(_lines, season, finished))
    after = query.position(tuple[int, str]) or (0, "")
    lines = msgspec.msgpack.decode(encoded, type=list[SeasonLine])
    page = query.page([one for one in lines if _position(one) > after], _position)
    known = await call.use(Accounts).names(line.player for line in page.items)
    for line in page.items:
        line.name = known.get(line.player)
    return page


def _position(line: SeasonLine) -> tuple[int, str]:
    return line.rank, line.player


async def _lines(season: SeasonSummary, events: list[LoadedTournament]) -> bytes:
    earned = [
        await run_costly(earned_in, one.state, season.points, microseconds=time_to_rank(one.state))
        async for one in sliced(events)
    ]
    size = MICROSECONDS_A_RESULT * sum(map(len, earned))
    lines = await run_costly(season_standings, earned, season.best_of, microseconds=size)
    return msgspec.msgpack.encode(
        [SeasonLine(rank, player, None, rounded(total), n) for rank, player, total, n in lines]
    )


async def _season(call: Call, season: str) -> SeasonSummary:
    if row := await call.node.db.fetch_one("SELECT * FROM seasons WHERE id = $1", season):
        return _summary(row)
    raise Problem("not_found", "There is no such season.")


async def _tournaments(call: Call, season: str) -> list[Row]:
    return await call.node.db.fetch(
        """SELECT id, name, status, ruleset, format, created_at, visibility
           FROM season_tournaments JOIN tournaments ON id = tournament
           WHERE season = $1 ORDER BY created_at, id""",
        season,
    )


async def _whole(call: Call, season: str) -> Season:
    summary = await _season(call, season)
    seen = [
        TournamentSummary(key, name, status, ruleset, form, stamp(made))
        for key, name, status, ruleset, form, made, visibility in await _tournaments(call, season)
        if visibility == "public" or await call.use(Tournaments).may_read(key, call.caller)
    ]
    return Season(**asdict(summary), tournaments=seen)


def _summary(row: Row) -> SeasonSummary:
    season, name, organizer, points, best_of, made = row
    points = msgspec.json.decode(points)
    return SeasonSummary(season, name, organizer, points, best_of, stamp(made))
