"""Finding games, from the rows that each append keeps up to date."""

from collections import defaultdict
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, json

from domain.events.game import BotLevel, Visibility
from domain.rules.turn import to_act, turn_deadline
from domain.state.game import Status
from domain.state.results import GameEnding, Official, Result
from domain.time import Stamp, millis, stamp
from domain.view.game_view import Leaver
from service.access import lists
from service.access.caller import Caller
from service.access.games import is_closed_to
from service.features.accounts.accounts import Accounts
from service.features.games.earlier_listings import EarlierListings
from service.features.games.games import Games
from service.http import Page, PageQuery
from service.runtime import shares
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.settings import Settings
from service.storage.base import Database, Row

GAMES_A_SLICE = 101  # the default page, and one more
GAMES_A_SEARCH = 2000

_Place = tuple[int, str]
_NEWEST: _Place = (2**63 - 1, "")
_Filter = Annotated[str, Meta(max_length=64)] | None
_decode_official = json.Decoder(Official).decode


class LobbyQuery(PageQuery):
    status: Annotated[Status | None, Meta(description="Only games with this status.")] = None
    ruleset: Annotated[_Filter, Meta(description="Only games of the ruleset with this key.")] = None
    player: Annotated[
        _Filter, Meta(description="Only games in which this player has a seat, or is expected.")
    ] = None
    tournament: Annotated[_Filter, Meta(description="Only this tournament's tables.")] = None
    imported: Annotated[bool | None, Meta(description="Only imported games, or none.")] = None
    my_turn: Annotated[bool, Meta(description="Only games that wait for you. Needs a token.")] = (
        False
    )


class ListedSeat(Struct):
    """A seat holds a `player` or a house `bot`. Otherwise it is open, or `reserved` for someone."""

    player: str | None
    name: str | None
    bot: BotLevel | None
    reserved: str | None
    leaver: Annotated[Leaver | UnsetType, Meta(description="Once the game has ended.")] = UNSET


class ListedGame(Struct):
    """A game in the lobby. Of its play, it says only who is awaited, and how it ended."""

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
    to_act: Annotated[
        tuple[int, ...], Meta(description="The seats that must act. Empty if you may not watch.")
    ] = ()
    deadline: Annotated[Stamp | None, Meta(description="When their time runs out.")] = None
    embargoed: Annotated[
        bool, Meta(description="Closed to you until its round ends, unless you direct it.")
    ] = False
    official_result: Annotated[
        Result | None, Meta(description="As in its view. Null while it is `embargoed`.")
    ] = None
    ending: Annotated[
        GameEnding | None, Meta(description="As in its view. Null while it is `embargoed`.")
    ] = None
    matchmaking: Annotated[
        bool | UnsetType, Meta(description="True while only matchmaking fills its empty seats.")
    ] = UNSET


class Lobby(Part):
    def __init__(
        self,
        db: Database,
        accounts: Accounts,
        games: Games,
        earlier: EarlierListings,
        settings: Settings,
    ) -> None:
        self._cache = games.cache
        self._db = db
        self._earlier_listings = earlier
        self._accounts = accounts
        self._max_open_games = settings.limit(settings.max_open_games)

    async def find(self, query: LobbyQuery, caller: Caller | None) -> Page[ListedGame]:
        """Newest first. A private game is listed only to its creator and its players."""
        if query.my_turn and caller is None:
            raise Problem("unauthenticated", "`my_turn` needs `Authorization: Bearer TOKEN`.")
        me = caller.id if caller else None
        listed: list[ListedGame] = []
        after = query.position(tuple[int, str])
        while len(listed) <= query.limit:
            await shares.pause()
            is_filtered_after = query.my_turn or query.player is not None
            size = GAMES_A_SLICE if is_filtered_after else min(GAMES_A_SLICE, query.limit + 1)
            rows, after = await self._slice(query, caller, after, size)
            games = await self._listed(rows, caller)
            listed += [one for one in games if not query.my_turn or _waits_for(one, me)]
            if after is None:
                break
        return query.page(listed, lambda game: (millis(game.created_at), game.id))

    async def check_room_for(
        self, player: str, game_id: str, *, who: str = "You have", factor: int = 1
    ) -> None:
        """`game_id` itself is not counted, so a retry or a second seat is never refused."""
        if self._max_open_games is None:
            return
        most = self._max_open_games * factor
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
        if others >= most:
            detail = (
                f"{who} {others} unfinished games, and the limit is {most}. "
                "Finish, resign, leave or abort one first."
            )
            raise Problem("rate_limited", detail, retry_after=60)

    async def _slice(
        self, query: LobbyQuery, caller: Caller | None, after: _Place | None, size: int
    ) -> tuple[list[Row], _Place | None]:
        """The wanted among the next `size` games, and where to go on from if there may be more."""
        me, where = caller.id if caller else None, _Conditions()
        where.add(lists.games(caller), me)
        for column in ("status", "ruleset", "tournament", "imported"):
            if (value := getattr(query, column)) is not None:
                where.add(f"{column} = {{0}}", int(value) if column == "imported" else value)
        if query.my_turn and query.player is not None:
            where.add(
                "EXISTS (SELECT 1 FROM seats WHERE game_id = id AND player = {0})", query.player
            )
        if (player := me if query.my_turn else query.player) is not None:
            is_open = query.my_turn or query.status in ("waiting", "playing")
            places = await self._places_of(player, is_open, after, size)
            ids = where.bind([game_id for _, game_id in places])
            # The LIMIT keeps a planner from going by the index of a filter instead.
            rows = await self._db.fetch(
                f"""SELECT * FROM (SELECT * FROM games WHERE id = ANY({ids}) LIMIT {size}) AS games
                    WHERE {where} ORDER BY created_at DESC, id DESC""",
                *where.args,
            )
        else:
            if after:
                where.add("(created_at, id) < ({0}, {1})", *after)
            last = await self._end_of_search(after) if caller and caller.is_backend else None
            if last:
                where.add("(created_at, id) >= ({0}, {1})", *last)
            rows = await self._db.fetch(
                f"SELECT * FROM games WHERE {where} ORDER BY created_at DESC, id DESC LIMIT {size}",
                *where.args,
            )
            if len(rows) < size:
                return rows, last
            places = [(row["created_at"], row["id"]) for row in rows]
        return rows, places[-1] if len(places) == size else None

    async def _end_of_search(self, after: _Place | None) -> _Place | None:
        """Few games may be a back end's, and one statement must not go through all the rest."""
        row = await self._db.fetch_one(
            f"""SELECT created_at, id FROM games WHERE (created_at, id) < ($1, $2)
                ORDER BY created_at DESC, id DESC LIMIT 1 OFFSET {GAMES_A_SEARCH - 1}""",
            *(after or _NEWEST),
        )
        return (row["created_at"], row["id"]) if row else None

    async def _places_of(
        self, player: str, is_open: bool, after: _Place | None, size: int
    ) -> list[_Place]:
        """From an index of `seats` alone: a join is quadratic until PostgreSQL has statistics.

        Until then it also expects few rows, and would sort them all if it could see the limit.
        """
        rows = await self._db.fetch(
            f"""SELECT DISTINCT created_at, game_id FROM seats
                WHERE player = $1 AND (created_at, game_id) < ($2, $3)
                    {"AND ended_at IS NULL" if is_open else ""}
                ORDER BY created_at DESC, game_id DESC LIMIT (SELECT {size})""",
            *(player, *(after or _NEWEST)),
        )
        return [(created_at, game_id) for created_at, game_id in rows]

    async def _listed(self, rows: list[Row], caller: Caller | None) -> list[ListedGame]:
        if not rows:
            return []
        ids = [row["id"] for row in rows]
        if earlier := [r["id"] for r in rows if r["ended_at"] is not None and not r["official"]]:
            await self._earlier_listings.fill_in(earlier)
            sql = "SELECT * FROM games WHERE id = ANY($1) ORDER BY created_at DESC, id DESC"
            rows = await self._db.fetch(sql, ids)
        seats = await self._seats(ids)
        listed = {row["id"]: _listed(row, seats[row["id"]]) for row in rows}
        # Whose turn it is changes with each move, so it is read from the game and never stored.
        wanted = [
            one.id
            for one in listed.values()
            if one.status in ("waiting", "playing") or (one.tournament and not one.released)
        ]
        for snapshot in await self._cache.catch_up_all(wanted):
            game = snapshot.game
            if is_closed_to(game, caller):
                listed[game.id].embargoed = game.created.embargo and not game.released
                listed[game.id].official_result = listed[game.id].ending = None
            else:
                due_at = turn_deadline(game)
                listed[game.id].matchmaking = game.in_matchmaking or UNSET
                listed[game.id].to_act = to_act(game)
                listed[game.id].deadline = None if due_at is None else stamp(due_at)
        return list(listed.values())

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
            elif kind == "bot" and player:
                leaver = Leaver(player, names.get(player))
                seats[game_id].append(ListedSeat(None, None, level, None, leaver))
            elif kind == "player" and player is None:
                seats[game_id].append(ListedSeat(None, "Guest", None, None))
            else:
                seats[game_id].append(ListedSeat(player, names.get(player), level, None))
        return seats


class _Conditions:
    """A WHERE clause, and its arguments."""

    def __init__(self) -> None:
        self.args: list[object] = []
        self._conditions: list[str] = []

    def bind(self, value: object) -> str:
        self.args.append(value)
        return f"${len(self.args)}"

    def add(self, condition: str, *values: object) -> None:
        self._conditions.append(condition.format(*map(self.bind, values)))

    def __str__(self) -> str:
        return " AND ".join(self._conditions)


def _waits_for(game: ListedGame, player: str | None) -> bool:
    return any(game.seats[seat].player == player for seat in game.to_act)


def _listed(row: Row, seats: list[ListedSeat]) -> ListedGame:
    ruled = _decode_official(row["official"]) if row["official"] else None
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
        official_result=ruled.result if ruled else None,
        ending=ruled.ending if ruled else None,
    )
