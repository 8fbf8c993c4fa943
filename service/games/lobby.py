"""Finding games, from the rows that each append keeps up to date."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta, Struct

from domain.events.game import BotLevel, Visibility
from domain.state.game import Status
from domain.time import Stamp, millis, stamp
from service.accounts.accounts import Accounts
from service.errors import Problem
from service.http import Page, PageQuery
from service.storage.base import Database, Row

_Filter = Annotated[str, Meta(max_length=64)] | None


class LobbyQuery(PageQuery):
    status: Annotated[Status | None, Meta(description="Only games with this status.")] = None
    ruleset: Annotated[_Filter, Meta(description="Only games of the ruleset with this key.")] = None
    player: Annotated[
        _Filter, Meta(description="Only games in which this player has a seat, or is expected.")
    ] = None
    tournament: Annotated[_Filter, Meta(description="Only this tournament's tables.")] = None
    imported: Annotated[bool | None, Meta(description="Only imported games, or none.")] = None


class ListedSeat(Struct):
    """A seat holds a `player` or a house `bot`. Otherwise it is open, or `reserved` for someone."""

    player: str | None
    name: str | None
    bot: BotLevel | None
    reserved: str | None


class ListedGame(Struct):
    """A game in the lobby. Nothing of its play is here."""

    id: str
    ruleset: str
    status: Status
    visibility: Visibility
    rated: bool
    imported: bool
    released: bool
    tournament: str | None
    turn_seconds: int | None
    seats: list[ListedSeat]
    created_at: Stamp
    ended_at: Stamp | None


class Lobby:
    def __init__(self, db: Database, accounts: Accounts, max_open_games: int | None) -> None:
        self._db = db
        self._accounts = accounts
        self._max_open_games = max_open_games

    async def find(self, query: LobbyQuery, caller: str | None) -> Page[ListedGame]:
        """Newest first. A private game is listed only to its creator and its players."""
        args: list[object] = []

        def bound(value: object) -> str:
            args.append(value)
            return f"${len(args)}"

        me = bound(caller)
        conditions = [
            f"""(visibility = 'public' OR creator = {me}
                 OR EXISTS (SELECT 1 FROM seats WHERE game_id = id AND player = {me}))"""
        ]
        for column in ("status", "ruleset", "tournament"):
            if (value := getattr(query, column)) is not None:
                conditions.append(f"{column} = {bound(value)}")
        if query.imported is not None:
            conditions.append(f"imported = {bound(int(query.imported))}")
        if query.player is not None:
            conditions.append(
                f"id IN (SELECT game_id FROM seats WHERE player = {bound(query.player)})"
            )
        if last := query.position(tuple[int, str]):
            conditions.append(f"(created_at, id) < ({bound(last[0])}, {bound(last[1])})")
        rows = await self._db.fetch(
            f"""SELECT * FROM games WHERE {" AND ".join(conditions)}
                ORDER BY created_at DESC, id DESC LIMIT {bound(query.limit + 1)}""",
            *args,
        )
        seats = await self._seats([row["id"] for row in rows])
        listed = [_listed(row, seats[row["id"]]) for row in rows]
        return query.page(listed, lambda game: (millis(game.created_at), game.id))

    async def check_room_for(self, player: str, game_id: str) -> None:
        """`game_id` itself is not counted, so a retry or a second seat is never refused."""
        if self._max_open_games is None:
            return
        others = await self._db.fetch_value(
            """SELECT count(*) FROM (
                   SELECT id FROM games
                   WHERE creator = $1 AND status IN ('waiting', 'playing') AND tournament IS NULL
                   UNION SELECT game_id FROM seats
                   WHERE player = $1 AND ended_at IS NULL AND kind = 'player'
               ) AS open_games WHERE id <> $2""",
            player,
            game_id,
        )
        if others >= self._max_open_games:
            detail = (
                f"You have {others} unfinished games, and the limit is {self._max_open_games}. "
                "Finish, resign, leave or abort one first."
            )
            raise Problem("rate_limited", detail, retry_after=60)

    async def _seats(self, game_ids: list[str]) -> dict[str, list[ListedSeat]]:
        rows = await self._db.fetch(
            "SELECT game_id, kind, player, level FROM seats WHERE game_id = ANY($1) ORDER BY seat",
            game_ids,
        )
        names = await self._accounts.names({row["player"] for row in rows if row["player"]})
        seats = defaultdict(list)
        for game_id, kind, player, level in rows:
            if kind == "reserved":
                seats[game_id].append(ListedSeat(None, None, None, player))
            else:
                seats[game_id].append(ListedSeat(player, names.get(player), level, None))
        return seats


def _listed(row: Row, seats: list[ListedSeat]) -> ListedGame:
    return ListedGame(
        id=row["id"],
        ruleset=row["ruleset"],
        status=row["status"],
        visibility=row["visibility"],
        rated=bool(row["rated"]),
        imported=bool(row["imported"]),
        released=bool(row["released"]),
        tournament=row["tournament"],
        turn_seconds=row["turn_seconds"],
        seats=seats,
        created_at=stamp(row["created_at"]),
        ended_at=None if row["ended_at"] is None else stamp(row["ended_at"]),
    )
