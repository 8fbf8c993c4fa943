"""What an append writes. Fields are in the order of their tables' columns."""

from typing import NamedTuple

from msgspec import Struct


class Table(NamedTuple):
    """Where one kind of log is stored."""

    name: str
    id_column: str
    retry_columns: tuple[tuple[str, str], ...]
    """Each one's name and its type in PostgreSQL."""
    read_from: str


class StoredEvent(Struct, frozen=True, gc=False):
    log_id: str
    seq: int
    body: bytes
    hash: bytes


class EventRow(StoredEvent, frozen=True):
    """A game's event. The first of an append has its request's retry key."""

    key_digest: bytes | None = None
    request_digest: bytes | None = None
    last_seq: int | None = None


class TournamentEventRow(StoredEvent, frozen=True):
    """A tournament's event. The last of an append has its request's id."""

    request: str | None


class JoinedTournamentEventRow(TournamentEventRow, frozen=True):
    """As it is read: with what a tournament keeps outside its log."""

    name: str
    secret: bytes
    created_at: int


class OutboxRow(Struct, frozen=True):
    game_id: str
    seq: int


class DeadlineRow(Struct, frozen=True):
    game_id: str
    seq: int
    due_at: int
    bot_turn: int = 0


class NewsRow(Struct, frozen=True, gc=False):
    """For the webhooks of `audience`, a player or a tournament. The other two ids may be empty."""

    audience: str
    type: str
    game_id: str
    tournament: str
    seq: int
    at: int


class GameRow(Struct, frozen=True):
    id: str
    ruleset: str
    status: str
    visibility: str
    rated: int
    imported: int
    released: int
    creator: str | None
    tournament: str | None
    turn_seconds: int | None
    created_at: int
    ended_at: int | None
    official: str | None = None
    readers: str | None = None


class SeatRow(Struct, frozen=True):
    game_id: str
    seat: int
    kind: str
    player: str | None
    level: str | None
    ended_at: int | None
    created_at: int | None = None


class Listing(Struct, frozen=True):
    """A game as the lobby shows it."""

    game: GameRow
    seats: tuple[SeatRow, ...]


class Append[R: StoredEvent = EventRow](Struct, frozen=True):
    """One log's next events, and the rows that change with them: all of it, or nothing."""

    events: list[R]
    previous_hash: bytes | None = None
    outbox: tuple[OutboxRow, ...] = ()
    deadline: DeadlineRow | None = None
    clears_deadline: bool = False
    listing: Listing | None = None
    news: tuple[NewsRow, ...] = ()

    @property
    def log_id(self) -> str:
        return self.events[0].log_id


def _or_update(row: type[Struct], *key: str) -> str:
    others = (column for column in row.__struct_fields__ if column not in key)
    changes = ", ".join(f"{column} = excluded.{column}" for column in others)
    return f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"


def insert(table: str, row: type[Struct]) -> str:
    columns = row.__struct_fields__
    places = ", ".join(f"${number}" for number in range(1, len(columns) + 1))
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})"


def deliver(news: str) -> str:
    """The statement that makes the deliveries for `news`, a relation of such rows named `n`."""
    return f"""
    INSERT INTO deliveries (id, webhook, type, game_id, tournament, seq, at)
    SELECT s.webhook || n.game_id || n.tournament || n.type || CAST(n.seq AS TEXT),
        s.webhook, n.type, n.game_id, n.tournament, n.seq, n.at
    FROM {news} JOIN subscriptions s ON s.audience = n.audience AND s.type = n.type
    WHERE s.tournament IN ('', n.tournament) ON CONFLICT DO NOTHING"""


UPDATE_DEADLINE = _or_update(DeadlineRow, "game_id")
UPDATE_GAME = _or_update(GameRow, "id")
UPDATE_SEAT = _or_update(SeatRow, "game_id", "seat")

UPSERT_DEADLINE = f"{insert('deadlines', DeadlineRow)} {UPDATE_DEADLINE}"
UPSERT_GAME = f"{insert('games', GameRow)} {UPDATE_GAME}"
UPSERT_SEAT = f"{insert('seats', SeatRow)} {UPDATE_SEAT}"
DELIVER_ONE = deliver(
    """(SELECT CAST($1 AS TEXT) AS audience, CAST($2 AS TEXT) AS type, CAST($3 AS TEXT) AS game_id,
        CAST($4 AS TEXT) AS tournament, CAST($5 AS INTEGER) AS seq, CAST($6 AS BIGINT) AS at) n"""
)
