"""Ranks without counting players.

A board keeps how many players have each score, and each band of a hundred scores. The number
ahead of a score is then the sum of the rest of its band and of the bands above: a few dozen
rows, however many players there are.
"""

from collections import defaultdict
from typing import Literal

from projections.ratings.leaderboard import Board
from service.storage.base import Transaction

Measure = Literal["rating", "wins"]
MEASURES: tuple[Measure, ...] = ("rating", "wins")
Bots = Literal["only", "none"]

BAND = 100


class Change:
    """Players added to and taken from a board's tallies, to be saved in one go."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._counts: dict[tuple[Measure, int, int], list[int]] = defaultdict(lambda: [0] * 4)

    def add(
        self, measure: Measure, score: int, players: int, established: int, bot: int = 0
    ) -> None:
        for width in (1, BAND):
            counts = self._counts[measure, width, score - score % width]
            counts[0] += players
            counts[1] += established
            counts[2] += players * bot
            counts[3] += established * bot

    async def save(self, tx: Transaction) -> None:
        await tx.execute_many(
            """INSERT INTO leaderboard_tallies AS old
                   (ruleset, period, measure, width, low, players, established,
                    bot_players, bot_established)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
               ON CONFLICT (ruleset, period, measure, width, low) DO UPDATE
               SET players = old.players + excluded.players,
                   established = old.established + excluded.established,
                   bot_players = old.bot_players + excluded.bot_players,
                   bot_established = old.bot_established + excluded.bot_established""",
            [(*self._board, *key, *counts) for key, counts in self._counts.items() if any(counts)],
        )
        await tx.execute_many(
            "DELETE FROM leaderboard_tallies WHERE ruleset = $1 AND period = $2"
            " AND measure = $3 AND width = $4 AND low = $5 AND players = 0",
            [(*self._board, *key) for key, (players, *_) in self._counts.items() if players < 0],
        )


async def recount(tx: Transaction, board: Board) -> None:
    await tx.execute("DELETE FROM leaderboard_tallies WHERE ruleset = $1 AND period = $2", *board)
    for measure in MEASURES:
        for width, low in ((1, measure), (BAND, _band_of(measure))):
            await tx.execute(
                f"""INSERT INTO leaderboard_tallies
                        (ruleset, period, measure, width, low, players, established,
                         bot_players, bot_established)
                    SELECT ruleset, period, '{measure}', {width}, {low}, COUNT(*), SUM(established),
                           SUM(bot), SUM(bot * established)
                    FROM leaderboard WHERE ruleset = $1 AND period = $2 AND listed = 1
                    GROUP BY ruleset, period, {low}""",
                *board,
            )


class Counts:
    """SQL expressions that count a board's players. The board's period must be `$2`."""

    def __init__(
        self, measure: Measure, established: bool, ruleset: str = "$1", bots: Bots | None = None
    ) -> None:
        column = "established" if established else "players"
        column = {None: column, "only": f"bot_{column}", "none": f"{column} - bot_{column}"}[bots]
        self._sum = (
            f"SELECT CAST(COALESCE(SUM({column}), 0) AS BIGINT) FROM leaderboard_tallies"
            f" WHERE ruleset = {ruleset} AND period = $2 AND measure = '{measure}'"
        )

    def ahead_of(self, score: str) -> str:
        in_band = f"width = 1 AND low > {score} AND low < {_band_of(score)} + {BAND}"
        return f"({self._sum} AND {in_band}) + ({self._sum} AND width = {BAND} AND low > {score})"

    def level_with(self, score: str) -> str:
        return f"({self._sum} AND width = 1 AND low = {score})"

    def everyone(self) -> str:
        return f"({self._sum} AND width = {BAND})"


def _band_of(score: str) -> str:
    # SQL's remainder takes the sign of the score, and ratings can be negative.
    return f"({score} - ({score} % {BAND} + {BAND}) % {BAND})"
