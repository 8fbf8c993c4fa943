"""Reads a board. The work depends on the size of the page, not on its depth or the board's size."""

from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from projections.ratings.leaderboard import Board, Record
from service.features.leaderboards.listing import decode_record
from service.features.leaderboards.tallies import Bots, Counts, Measure
from service.http.paging import cursor_at
from service.storage.base import Queries

# A score and a player. Ties go by id, so that the order is total and paging skips nobody.
Place = tuple[int, str]
TOP: Place = (2**53, "")

_OF_BOTS = {None: "", "only": " AND bot = 1", "none": " AND bot = 0"}


class Rating(Struct):
    """`rating` is OpenSkill's `mu` less three times its `sigma`."""

    rating: float
    mu: float
    sigma: float
    games: int
    wins: int
    provisional: bool


class LeaderboardRow(Rating):
    rank: int
    player: str
    name: str
    bot: bool = False


class LeaderboardPage(Struct):
    """`players` counts the whole leaderboard, not only this page."""

    items: list[LeaderboardRow]
    next: str | None
    players: int


@dataclass(frozen=True)
class Ranking:
    board: Board
    by: Measure = "rating"
    established: bool = False
    bots: Bots | None = None


def figures(record: Record) -> tuple[float, float, float, int, int, bool]:
    """The fields of a `Rating`, in order."""
    return record.rating, record.mu, record.sigma, record.games, record.wins, not record.established


async def page(db: Queries, ranking: Ranking, after: Place, limit: int) -> LeaderboardPage:
    rows = await db.fetch(
        _page_sql(ranking.by, ranking.established, ranking.bots), *ranking.board, *after, limit + 1
    )
    first = rows[0]
    items: list[LeaderboardRow] = []
    if first["player_id"] is None:
        return LeaderboardPage(items, None, first["everyone"])

    # The first row's tie may have begun on an earlier page. Every later tie begins on this one.
    rank, score = first["ahead"] + 1, first["score"]
    passed = first["ahead"] + first["level"]
    for row in rows[:limit]:
        if row["score"] != score:
            rank, score = passed + 1, row["score"]
        passed += score != first["score"]
        record = decode_record(row["record"])
        who = row["player_id"], row["name"], bool(row["bot"])
        items.append(LeaderboardRow(*figures(record), rank, *who))
    more = cursor_at((score, items[-1].player)) if len(rows) > limit else None
    return LeaderboardPage(items, more, first["everyone"])


async def start_around(db: Queries, ranking: Ranking, player: str, limit: int) -> Place | None:
    """Where the page with this player in its middle begins. None if they are not on the board."""
    by, rows = ranking.by, _rows_of(ranking.established, ranking.bots)
    score = await db.fetch_value(
        f"SELECT {by} FROM leaderboard WHERE player_id = $3 AND ruleset = $1 AND period = $2"
        " AND listed > 0 AND established >= $4" + _OF_BOTS[ranking.bots],
        *ranking.board,
        player,
        int(ranking.established),
    )
    if score is None:
        return None
    above = await db.fetch_one(
        f"SELECT {by}, player_id FROM {rows} AND ({by}, player_id) > ($3, $4)"
        f" ORDER BY {by}, player_id LIMIT 1 OFFSET $5",
        *ranking.board,
        score,
        player,
        (limit - 1) // 2,
    )
    return (above[0], above[1]) if above else TOP


def _rows_of(established: bool, bots: Bots | None) -> str:
    # Spelled as the partial indexes spell it, or they would not be used.
    listed = "leaderboard WHERE ruleset = $1 AND period = $2 AND listed = 1" + _OF_BOTS[bots]
    return f"{listed} AND established = 1" if established else listed


@cache
def _page_sql(by: Measure, established: bool, bots: Bots | None) -> str:
    """One statement, so that rows and ranks come from one moment. An empty page is a null row."""
    counts = Counts(by, established, bots=bots)
    return f"""
        WITH page AS MATERIALIZED (
            SELECT player_id, {by} AS score, record, bot
            FROM {_rows_of(established, bots)} AND ({by}, player_id) < ($3, $4)
            ORDER BY {by} DESC, player_id DESC LIMIT $5
        ), counts AS MATERIALIZED (
            SELECT {counts.ahead_of("best")} AS ahead, {counts.level_with("best")} AS level,
                   {counts.everyone()} AS everyone
            FROM (SELECT MAX(score) AS best FROM page) AS summit
        )
        SELECT ahead, level, everyone, player_id, score, record, bot,
               (SELECT name FROM players WHERE id = player_id) AS name
        FROM counts LEFT JOIN page ON TRUE ORDER BY score DESC, player_id DESC"""
