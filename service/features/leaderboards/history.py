"""Each player's record after each game.

A row depends only on the feed and on earlier rows. So a new result, a ruling on an old game and
a rebuild are all the same work, from different positions, and it is safe to stop or repeat it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection

import msgspec

from projections.ratings.duplicate import compared
from projections.ratings.leaderboard import Board, Record, boards_of, rate
from service.features.leaderboards import feed, listing
from service.storage.base import Queries, Transaction

# Games to a transaction. On SQLite every move waits for one, so they are kept short.
BATCH = 100

_END = 2**62

_EACH_PLAYER = {
    "sqlite": "json_each($1) AS wanted",
    "postgres": "unnest($1::text[]) AS wanted (value)",
}

_Rows = dict[tuple[str, str, int], tuple[int, int, str]]


async def rate_batch(tx: Transaction, ruleset: str, after: int) -> list[feed.Entry]:
    """Rate the next games after a position. Fewer than `BATCH` come back at the feed's end."""
    games, touched = await rewrite_batch(tx, ruleset, after)
    for board, players in touched.items():
        await relist(tx, board, players)
    return games


async def rewrite_batch(
    tx: Transaction, ruleset: str, after: int
) -> tuple[list[feed.Entry], dict[Board, set[str]]]:
    """As `rate_batch`, but it leaves the boards alone, and says who should be listed again."""
    games = await feed.official(tx, ruleset, after, BATCH)
    through = games[-1].position if len(games) == BATCH else _END
    stored: _Rows = {
        (player, period, position): (side, place, record)
        for player, period, position, side, place, record in await tx.fetch(
            "SELECT player_id, period, position, side, place, record FROM rating_history"
            " WHERE ruleset = $1 AND position > $2 AND position <= $3 AND place > 0",
            ruleset,
            after,
            through,
        )
    }
    right = await _fold(tx, games, after)
    await _replace(tx, ruleset, stored, right)

    touched = defaultdict(set)
    for player, period, _ in stored.keys() | right.keys():
        touched[Board(ruleset, period)].add(player)
    return games, touched


async def relist(tx: Transaction, board: Board, players: Collection[str]) -> None:
    """Bring these players' rows on a board into line with their history."""
    await listing.put(tx, board, players, await _records(tx, board, players, _END))


async def _fold(tx: Transaction, games: list[feed.Entry], after: int) -> _Rows:
    tables = await feed.with_same_deals(tx, [game.outcome for game in games])
    as_compared = compared({table.outcome.game: table.outcome for table in tables}.values())
    by_board = defaultdict(list)
    for game in games:
        game = game._replace(outcome=as_compared.get(game.outcome.game, game.outcome))
        for board in boards_of(game.outcome):
            by_board[board].append(game)

    rows: _Rows = {}
    for board, entries in by_board.items():
        players = {player for entry in entries for player in entry.outcome.players if player}
        records = await _records(tx, board, players, after)
        for position, _, outcome in entries:
            for player, side, place, record in rate(records, outcome):
                records[player] = record
                text = msgspec.json.encode(record).decode()
                rows[player, board.period, position] = side, place, text
            await asyncio.sleep(0)  # moves come first, and a game with many ties is slow to rate
    return rows


async def _records(
    db: Queries, board: Board, players: Collection[str], through: int
) -> dict[str, Record]:
    rows = await db.fetch(
        f"""SELECT value,
                   (SELECT record FROM rating_history
                    WHERE player_id = wanted.value AND ruleset = $2 AND period = $3
                      AND position <= $4
                    ORDER BY position DESC LIMIT 1)
            FROM {_EACH_PLAYER[db.dialect]}""",
        list(players),
        *board,
        through,
    )
    return {player: listing.decode_record(record) for player, record in rows if record}


async def _replace(tx: Transaction, ruleset: str, stored: _Rows, right: _Rows) -> None:
    await tx.execute_many(
        "DELETE FROM rating_history"
        " WHERE ruleset = $1 AND player_id = $2 AND period = $3 AND position = $4",
        [(ruleset, *key) for key, row in stored.items() if right.get(key) != row],
    )
    await tx.execute_many(
        "INSERT INTO rating_history (ruleset, player_id, period, position, side, place, record)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        [(ruleset, *key, *row) for key, row in right.items() if stored.get(key) != row],
    )
