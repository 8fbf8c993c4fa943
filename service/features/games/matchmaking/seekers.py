"""What each waiting player asked for. It is kept beside the log, which shows only who sits."""

from collections.abc import Sequence
from typing import NamedTuple

from projections.ratings.leaderboard import ALL_TIME
from service.features.games.matchmaking.pairing import Seeker
from service.storage.base import Queries

# Its player has got up, or the table no longer waits.
_IS_STALE = """(
    (SELECT status FROM games WHERE id = s.game_id) <> 'waiting'
    OR (SELECT count(*) FROM seats WHERE game_id = s.game_id AND player || '' = s.player) = 0)"""
# The rest wait alone for a partner. There can be any number of them, and they meet nobody else.
_IS_READY = """(
    s.partner IS NULL OR (SELECT count(*) FROM seekers WHERE game_id = s.game_id) > 1)"""


class Stored(NamedTuple):
    game_id: str
    seeker: Seeker


async def with_terms(db: Queries, terms: str, also: Sequence[str]) -> list[Stored]:
    """Those who are ready or have gone, and the players in `also`."""
    rows = await db.fetch(
        f"""SELECT game_id, player, partner, rating, program, mixed, asked_at FROM seekers s
            WHERE terms = $1 AND (player = ANY($2) OR {_IS_READY} OR {_IS_STALE})
            ORDER BY asked_at, player""",
        *(terms, list(also)),
    )
    return [
        Stored(game_id, Seeker(player, partner, rating / 100, bool(program), bool(mixed), asked_at))
        for game_id, player, partner, rating, program, mixed, asked_at in rows
    ]


async def terms_to_look_at(db: Queries) -> list[str]:
    """Those with several tables that might be joined, or with rows to clear away."""
    rows = await db.fetch(
        f"""SELECT terms FROM seekers s WHERE {_IS_READY}
            GROUP BY terms HAVING count(DISTINCT game_id) > 1
            UNION SELECT terms FROM seekers s WHERE {_IS_STALE}"""
    )
    return [row[0] for row in rows]


async def rewrite(tx: Queries, terms: str, old: Sequence[Stored], new: Sequence[Stored]) -> None:
    gone = [one.seeker.player for one in old if one not in new]
    await tx.execute("DELETE FROM seekers WHERE terms = $1 AND player = ANY($2)", terms, gone)
    for game_id, one in (stored for stored in new if stored not in old):
        await tx.execute(
            "INSERT INTO seekers VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            *(terms, one.player, game_id, one.partner, round(100 * one.rating)),
            *(int(one.is_program), int(one.mixed), one.asked_at),
        )


async def partner_named(db: Queries, game_id: str, player: str) -> str | None:
    sql = "SELECT partner FROM seekers WHERE game_id = $1 AND player = $2"
    partner: str | None = await db.fetch_value(sql, game_id, player)
    return partner


async def rating_of(db: Queries, player: str, ruleset: str) -> float:
    """Over all time. A newcomer's is 0."""
    hundredths: int | None = await db.fetch_value(
        "SELECT rating FROM leaderboard WHERE player_id = $1 AND ruleset = $2 AND period = $3",
        *(player, ruleset, ALL_TIME),
    )
    return (hundredths or 0) / 100
