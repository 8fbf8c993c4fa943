"""What an append writes. Fields are in the order, and have the names, of their tables' columns."""

from msgspec import Struct

from service.eventlog.news import NewsRow


class EventRow(Struct, frozen=True, gc=False):
    game_id: str
    seq: int
    body: bytes
    hash: bytes
    key_digest: bytes | None = None
    request_digest: bytes | None = None
    last_seq: int | None = None


class OutboxRow(Struct, frozen=True):
    game_id: str
    seq: int


class DeadlineRow(Struct, frozen=True):
    game_id: str
    seq: int
    due_at: int
    bot_turn: int = 0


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


class Append(Struct, frozen=True):
    """One game's next events, and the rows that change with them: all of it, or nothing."""

    events: list[EventRow]
    previous_hash: bytes | None = None
    outbox: tuple[OutboxRow, ...] = ()
    deadline: DeadlineRow | None = None
    clears_deadline: bool = False
    listing: Listing | None = None
    news: tuple[NewsRow, ...] = ()

    @property
    def game_id(self) -> str:
        return self.events[0].game_id


def _or_update(row: type[Struct], *key: str) -> str:
    others = (column for column in row.__struct_fields__ if column not in key)
    changes = ", ".join(f"{column} = excluded.{column}" for column in others)
    return f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"


def insert(table: str, row: type[Struct]) -> str:
    columns = row.__struct_fields__
    places = ", ".join(f"${number}" for number in range(1, len(columns) + 1))
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})"


UPDATE_DEADLINE = _or_update(DeadlineRow, "game_id")
UPDATE_GAME = _or_update(GameRow, "id")
UPDATE_SEAT = _or_update(SeatRow, "game_id", "seat")

UPSERT_DEADLINE = f"{insert('deadlines', DeadlineRow)} {UPDATE_DEADLINE}"
UPSERT_GAME = f"{insert('games', GameRow)} {UPDATE_GAME}"
UPSERT_SEAT = f"{insert('seats', SeatRow)} {UPDATE_SEAT}"
