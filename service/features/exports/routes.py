from collections.abc import AsyncGenerator
from typing import Annotated, Literal

from msgspec import Meta

from domain.rulesets import RULESETS
from projections.bridge.export import PBN_MEDIA_TYPE, PBN_RULESET
from projections.records.export_lines import Line
from service.access.lists import exports_private_games
from service.features.accounts.accounts import Accounts
from service.features.exports import player, tournament
from service.features.exports.games import GameReader
from service.features.publishing.archive import zipped
from service.features.records.keys import Keys
from service.features.tournaments import store
from service.features.tournaments.access import TOURNAMENT_READERS
from service.features.tournaments.requests import Invite
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.tournaments import Tournaments
from service.features.tournaments.views import people
from service.http import ANYONE, Body, Call, PageQuery, Stream, route
from service.runtime.errors import invalid

NDJSON = "application/x-ndjson"
ZIP = "application/zip"
_PBN_EXAMPLE = '% PBN 2.1\n\n[Event "Spring pairs"]\n[Board "1"]\n'
_GAME_EXAMPLE = '{"type":"game","id":"orqwe3dfebxw4zjo","names":{},"record":{},"cursor":"WzMsNV0"}'
_PRODUCED = {NDJSON: _GAME_EXAMPLE, PBN_MEDIA_TYPE: _PBN_EXAMPLE, "text/plain": _PBN_EXAMPLE}


Cursor = Annotated[
    Annotated[str, Meta(max_length=512)] | None,
    Meta(description="The `cursor` of the last whole line received, to go on from there."),
]


class ExportQuery(Body):
    format: Annotated[
        Literal["ndjson", "pbn"], Meta(description="PBN is for the ruleset `trumps` only.")
    ] = "ndjson"
    cursor: Cursor = None

    def position[T](self, shape: type[T]) -> T | None:
        return PageQuery(cursor=self.cursor).position(shape)


class TournamentExportQuery(Body):
    format: Annotated[
        Literal["ndjson", "pbn", "site"],
        Meta(description="PBN is for `trumps` only. `site` is a zip, as `triomphe publish` makes."),
    ] = "ndjson"
    cursor: Cursor = None
    invite: Invite = None


class PlayerExportQuery(ExportQuery):
    ruleset: Annotated[
        Annotated[str, Meta(max_length=64)] | None, Meta(description="Only games of this ruleset.")
    ] = None


@route(
    "GET",
    "/v1/tournaments/{tournament_id}/export",
    access=TOURNAMENT_READERS,
    cost=10,
    streams=Line,
    produces=_PRODUCED | {ZIP: "PK"},
)
async def export_tournament(call: Call, tournament_id: str, query: TournamentExportQuery) -> Stream:
    """Export a tournament.

    Streams NDJSON for `triomphe verify`: a `tournament` line, an `event` line for each event of its
    log, a `game` line with the record of each table that has a result, and an `end` line with the
    standings and a signed checkpoint. A duplicate round is in it once all of its tables are done.
    """
    if query.format == "site" and query.cursor:
        raise invalid("cursor", "a site comes whole, so leave it out")
    loaded = await call.use(TournamentRunner).follow(tournament_id)
    log = call.use(Tournaments).log
    seq, sent = PageQuery(cursor=query.cursor).position(tuple[int, int]) or (loaded.head.seq, 0)
    if not (1 <= seq <= loaded.head.seq and sent >= 0):
        raise invalid("cursor", "it is not from an export of this tournament")
    if seq < loaded.head.seq:
        now, loaded = loaded.state, await store.load(log, tournament_id, seq)
        if await tournament.was_reopened(loaded, now, sent):
            fault = "a table has been reopened since this export began, so begin it again"
            raise invalid("cursor", fault, "table_reopened")
    reader = call.use(GameReader)
    if query.format == "pbn":
        _require_pbn(loaded.state.conditions.ruleset)
        return _pbn(call, reader.as_pbn(tournament.games_of(loaded, sent)), loaded.name)
    names = await call.use(Accounts).names(people(loaded.state))
    signer = await call.use(Keys).signer()
    lines = tournament.tournament_lines(log, reader, signer, loaded, names, sent)
    if query.format == "site":
        return Stream(zipped(loaded.name, lines), media_type=ZIP, filename=f"{loaded.name}.zip")
    return _ndjson(call, lines, loaded.name)


@route(
    "GET",
    "/v1/players/{player_id}/export",
    access=ANYONE,
    cost=10,
    streams=Line,
    produces=_PRODUCED,
)
async def export_player(call: Call, player_id: str, query: PlayerExportQuery) -> Stream:
    """Export a player's games.

    Streams NDJSON for `triomphe verify`: a `player` line, a `game` line with the record of each
    released game in the order in which they ended, and an `end` line. Private games are included
    only for that player. PBN leaves out the games that it cannot hold.
    """
    account = await call.use(Accounts).get(player_id)
    if query.ruleset is not None and query.ruleset not in RULESETS:
        raise invalid("ruleset", "there is no such ruleset")
    rulesets = [query.ruleset] if query.ruleset else list(RULESETS)
    if query.format == "pbn":
        _require_pbn(query.ruleset or PBN_RULESET)
        rulesets = [PBN_RULESET]
    after = query.position(tuple[int, str])
    games = player.games_of(
        call.node.db,
        player_id,
        rulesets,
        private=exports_private_games(call.caller, player_id),
        after=after or player.START,
    )
    reader = call.use(GameReader)
    if query.format == "pbn":
        return _pbn(call, reader.as_pbn(games), account.name)
    head = None if after else (account.id, account.name)
    lines = player.player_lines(reader, await call.use(Keys).signer(), head, games)
    return _ndjson(call, lines, account.name)


def _require_pbn(ruleset: str) -> None:
    if ruleset != PBN_RULESET:
        raise invalid("format", f"PBN holds `{PBN_RULESET}` only, not `{ruleset}`")


def _ndjson(call: Call, lines: AsyncGenerator[bytes], name: str) -> Stream:
    return Stream(lines, media_type=_as_asked(call, NDJSON), filename=f"{name}.ndjson")


def _pbn(call: Call, records: AsyncGenerator[bytes], name: str) -> Stream:
    return Stream(records, media_type=_as_asked(call, PBN_MEDIA_TYPE), filename=f"{name}.pbn")


def _as_asked(call: Call, media_type: str) -> str:
    """Generated clients know neither NDJSON nor PBN, and ask for text."""
    return "text/plain" if call.header("accept") == "text/plain" else media_type
