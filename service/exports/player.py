"""A player's released games, in the order in which they ended."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence

from projections.checkpoint import Signer
from projections.export_lines import FORMAT, EndLine, PlayerHead
from service.exports.games import GameReader, Wanted, encoded
from service.http.paging import cursor_at
from service.storage.database import Database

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
    while rows := await db.fetch(
        """SELECT DISTINCT s.ended_at, s.game_id FROM seats s JOIN games g ON g.id = s.game_id
           WHERE s.player = $1 AND s.kind = 'player'
               AND s.ended_at >= $2 AND (s.ended_at > $2 OR s.game_id > $3)
               AND g.released = 1 AND g.visibility = ANY($4) AND g.ruleset = ANY($5)
           ORDER BY s.ended_at, s.game_id LIMIT $6""",
        *(player, *after, visibilities, list(rulesets), PAGE),
    ):
        for ended_at, game in rows:
            after = (ended_at, game)
            yield Wanted(game, cursor_at(after))


async def player_lines(
    reader: GameReader, signer: Signer, head: tuple[str, str] | None, games: AsyncIterator[Wanted]
) -> AsyncGenerator[bytes, None]:
    """`head` is the player's id and name, or None when a download goes on."""
    if head:
        yield encoded(PlayerHead(FORMAT, *head, cursor_at(START)))
    async for line in reader.as_lines(games, signer):
        yield line
    yield encoded(EndLine())
