"""News for webhooks. An append turns it into one delivery for each hook that listens."""

from msgspec import Struct


class NewsRow(Struct, frozen=True, gc=False):
    """`audience` is a player or a tournament. `game_id` and `tournament` may be empty."""

    audience: str
    type: str
    game_id: str
    tournament: str
    seq: int
    at: int


def deliver(news: str) -> str:
    """The statement that makes the deliveries for `news`, a relation of such rows named `n`."""
    return f"""
    INSERT INTO deliveries (id, webhook, type, game_id, tournament, seq, at)
    SELECT s.webhook || n.game_id || n.tournament || n.type || CAST(n.seq AS TEXT),
        s.webhook, n.type, n.game_id, n.tournament, n.seq, n.at
    FROM {news} JOIN subscriptions s ON s.audience = n.audience AND s.type = n.type
    WHERE s.tournament IN ('', n.tournament) ON CONFLICT DO NOTHING"""


DELIVER_ONE = deliver(
    """(SELECT CAST($1 AS TEXT) AS audience, CAST($2 AS TEXT) AS type, CAST($3 AS TEXT) AS game_id,
        CAST($4 AS TEXT) AS tournament, CAST($5 AS INTEGER) AS seq, CAST($6 AS BIGINT) AS at) n"""
)
