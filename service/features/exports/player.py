"""A player's released games, in the order in which they ended."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence

from projections.records.checkpoint import Signer
from projections.records.export_lines import FORMAT, EndLine, PlayerHead
from service.features.exports.games import GameReader, Wanted, encoded
from service.http.paging import cursor_at
from service.storage.base import Database

START = (0, "")
PAGE = 100


async def games_of(
    db: Database,
    player: str,
    rulesets: Sequence[str],
    *,
    private: bool,
    after: tuple[int, str] = START,
) -> AsyncIterator[Wanted]:
    visibilities = ["public", "private"] if private else ["public"]
    # Not a join, for which PostgreSQL, short of statistics, reads every game for each page.
    while rows := await db.fetch(
        """SELECT ended_at, game_id,
                  (SELECT released = 1 AND visibility = ANY($4) AND ruleset = ANY($5)
                   FROM games WHERE id = page.game_id)
           FROM (SELECT DISTINCT ended_at, game_id FROM seats
                 WHERE player = $1 AND kind <> 'reserved' AND (ended_at, game_id) > ($2, $3)
                 ORDER BY ended_at, game_id LIMIT $6) AS page
           ORDER BY ended_at, game_id""",
        *(player, *after, visibilities, list(rulesets), PAGE),
    ):
        for ended_at, game, is_wanted in rows:
            after = (ended_at, game)
            if is_wanted:
                yield Wanted(game, cursor_at(after))


async def player_lines(
    reader: GameReader, signer: Signer, head: tuple[str, str] | None, games: AsyncIterator[Wanted]
) -> AsyncGenerator[bytes]:
    """`head` is the player's id and name, or None when a download goes on."""
    if head:
        yield encoded(PlayerHead(FORMAT, *head, cursor_at(START)))
    async for line in reader.as_lines(games, signer):
        yield line
    yield encoded(EndLine())
