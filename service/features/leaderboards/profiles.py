"""One player's side of the ratings: where they stand, how they got there, and against whom."""

from collections.abc import Collection

from msgspec import Struct

from domain.time import stamp
from projections.ratings.leaderboard import ALL_TIME, NEWCOMER, Board
from service.features.leaderboards import feed
from service.features.leaderboards.listing import decode_record
from service.features.leaderboards.pages import Rating, figures
from service.features.leaderboards.tallies import Counts
from service.storage.base import Queries


class RulesetRating(Rating):
    """`rank` is by rating, over all time. It is null while the account is excluded."""

    ruleset: str
    rank: int | None


class Profile(Struct):
    id: str
    name: str
    created_at: str
    excluded: bool
    ratings: list[RulesetRating]
    bot: bool = False


class RatedGame(Rating):
    """A player's figures after one game. `position` is the game's in the results feed."""

    position: int
    game: str
    at: str
    place: int
    change: float


class HeadToHead(Struct):
    """`games` counts those on different sides: the better place wins. `partnered` is the rest."""

    ruleset: str
    games: int
    wins: int
    losses: int
    draws: int
    partnered: int


_AHEAD = Counts("rating", established=False, ruleset="entry.ruleset").ahead_of("entry.rating")


async def all_exist(db: Queries, players: Collection[str]) -> bool:
    found = await db.fetch(
        "SELECT id FROM players WHERE id = ANY($1) AND erased_at IS NULL", list(players)
    )
    return len(found) == len(players)


async def profile(db: Queries, player: str) -> Profile | None:
    rows = await db.fetch(
        f"""SELECT name, created_at, players.bot,
                   EXISTS (SELECT 1 FROM exclusions WHERE player_id = $1),
                   ruleset, record, CASE WHEN listed = 1 THEN 1 + {_AHEAD} END
            FROM players LEFT JOIN leaderboard AS entry ON player_id = id AND period = $2
            WHERE id = $1 AND erased_at IS NULL ORDER BY ruleset""",
        player,
        ALL_TIME,
    )
    if not rows:
        return None
    ratings = [
        RulesetRating(*figures(decode_record(record)), ruleset, rank)
        for *_, ruleset, record, rank in rows
        if record
    ]
    name, created_at, bot, excluded, *_ = rows[0]
    return Profile(player, name, stamp(created_at), bool(excluded), ratings, bool(bot))


async def rated_games(
    db: Queries, player: str, board: Board, before: int, limit: int
) -> list[RatedGame]:
    """Newest first."""
    rows = await db.fetch(
        "SELECT position, place, record FROM rating_history"
        " WHERE player_id = $1 AND ruleset = $2 AND period = $3 AND position < $4"
        " ORDER BY position DESC LIMIT $5",
        player,
        *board,
        before,
        limit + 1,
    )
    records = [decode_record(row["record"]) for row in rows] + [NEWCOMER]
    outcomes = await feed.outcomes_at(db, [row["position"] for row in rows])
    games = []
    for (position, place, _), record, previous in zip(
        rows[:limit], records, records[1:], strict=False
    ):
        game, at = outcomes[position].game, stamp(outcomes[position].ended_at)
        change = (record.points - previous.points) / 100
        games.append(RatedGame(*figures(record), position, game, at, place, change))
    return games


async def head_to_head(
    db: Queries, player: str, other: str, after: str, limit: int
) -> list[HeadToHead]:
    rows = await db.fetch(
        """SELECT ruleset,
                  COUNT(*) FILTER (WHERE mine.side <> theirs.side),
                  COUNT(*) FILTER (WHERE mine.place < theirs.place),
                  COUNT(*) FILTER (WHERE mine.place > theirs.place),
                  COUNT(*) FILTER (WHERE mine.side <> theirs.side AND mine.place = theirs.place),
                  COUNT(*) FILTER (WHERE mine.side = theirs.side)
           FROM rating_history AS mine
           JOIN rating_history AS theirs USING (ruleset, period, position)
           WHERE mine.player_id = $1 AND theirs.player_id = $2 AND period = $3 AND ruleset > $4
           GROUP BY ruleset ORDER BY ruleset LIMIT $5""",
        player,
        other,
        ALL_TIME,
        after,
        limit,
    )
    return [HeadToHead(*row) for row in rows]
