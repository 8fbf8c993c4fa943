"""A tournament's log, what lives beside it, and the rows that follow from it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.events.game import SetDeal
from domain.game.chain import GENESIS, LAST_SEQ, link
from domain.time import millis
from domain.tournament import log
from domain.tournament.events import (
    ConditionsChanged,
    DirectorsAppointed,
    EnteredLate,
    PlayerEntered,
    PlayerSubstituted,
    PlayerWithdrew,
    RoundClosed,
    RoundOpened,
    RoundRedrawn,
    RoundTakenBack,
    Table,
    TableReopened,
    TableScored,
    TournamentEvent,
    TournamentFact,
)
from domain.tournament.outdated import is_corrected
from domain.tournament.state import Tournament
from service.access.tournaments import no_such_tournament
from service.eventlog.rewinds import note_rewind
from service.storage.base import Duplicate, Queries

PAGE = 1000

_NEEDS_THE_RUNNER = (
    RoundOpened,
    RoundRedrawn,
    RoundTakenBack,
    TableReopened,
    PlayerSubstituted,
    PlayerWithdrew,
    RoundClosed,
)


class Entered(NamedTuple):
    """An official entered a player in a tournament."""

    official: str
    player: str
    at: int


class StoredEvent(Struct, frozen=True):
    seq: int
    body: bytes
    hash: bytes


class LoadedTournament(Struct, frozen=True):
    """A tournament as of the last event of `head`."""

    head: log.Head
    name: str
    secret: bytes
    created_at: int

    @property
    def state(self) -> Tournament:
        return self.head.state


async def read_events(db: Queries, tournament: str, after: int, limit: int) -> list[StoredEvent]:
    rows = await db.fetch(
        """SELECT seq, body, hash FROM tournament_events
           WHERE tournament = $1 AND seq > $2 ORDER BY seq LIMIT $3""",
        *(tournament, after, limit),
    )
    return [StoredEvent(*row) for row in rows]


async def hash_at(db: Queries, tournament: str, seq: int) -> bytes | None:
    sql = "SELECT hash FROM tournament_events WHERE tournament = $1 AND seq = $2"
    found: bytes | None = await db.fetch_value(sql, tournament, seq)
    return found


async def load(db: Queries, tournament: str) -> LoadedTournament | None:
    row = await db.fetch_one("SELECT * FROM tournaments WHERE id = $1", tournament)
    if row is None:
        return None
    return LoadedTournament(
        await _fold(db, tournament), row["name"], row["secret"], row["created_at"]
    )


async def catch_up(db: Queries, folded: LoadedTournament) -> LoadedTournament:
    """Reads it all again if the database has gone back to before `folded`. Raises Problem."""
    tournament, head = folded.state.id, folded.head
    row = await db.fetch_one(
        """SELECT name,
                  (SELECT hash FROM tournament_events WHERE tournament = $1 AND seq = $2) AS hash,
                  (SELECT MAX(seq) FROM tournament_events WHERE tournament = $1) AS last
           FROM tournaments WHERE id = $1""",
        *(tournament, head.seq),
    )
    if row and row["hash"] == head.hash:
        if row["last"] > head.seq:
            head = await _fold(db, tournament, head, row["last"])
        return replace(folded, head=head, name=row["name"])
    note_rewind("tournament", tournament)
    if loaded := await load(db, tournament):
        return loaded
    raise no_such_tournament()


def follows(previous: bytes, event: StoredEvent | log.Entry) -> bool:
    return link(previous, event.body) == event.hash


async def as_of(db: Queries, folded: LoadedTournament, seq: int) -> LoadedTournament:
    return replace(folded, head=await _fold(db, folded.state.id, upto=seq))


async def seq_after(db: Queries, tournament: str, request: str) -> int | None:
    """Where the log stood once that request had been carried out, if it has been."""
    sql = "SELECT seq FROM tournament_events WHERE tournament = $1 AND request = $2"
    seq: int | None = await db.fetch_value(sql, tournament, request)
    return seq


async def _fold(
    db: Queries, tournament: str, head: log.Head | None = None, upto: int = LAST_SEQ
) -> log.Head:
    rows = None
    while rows is None or len(rows) == PAGE:
        seq = head.seq if head else 0
        rows = await read_events(db, tournament, seq, min(PAGE, upto - seq))
        for row in rows:
            head = log.fold(head, log.decode_event(row.body), row.hash)
    assert head is not None, "a tournament's row commits with its first event"
    return head


async def insert(tx: Queries, folded: LoadedTournament) -> None:
    state = folded.state
    await tx.execute(
        """INSERT INTO tournaments
               (id, name, secret, created_at, ruleset, format, visibility, seq, status)
           VALUES ($1, $2, $3, $4, $5, $6, $7, 0, 'waiting')""",
        *(state.id, folded.name, folded.secret, folded.created_at, *_listed(state)),
    )
    await list_members(tx, state.id, [state.organizer])


async def rename(tx: Queries, tournament: str, name: str) -> None:
    await tx.execute("UPDATE tournaments SET name = $2 WHERE id = $1", tournament, name)


async def append(
    tx: Queries, head: log.Head, entries: Sequence[log.Entry], request: str | None = None
) -> None:
    """`head` is where `entries` lead. Raises Duplicate if they do not follow the log's last event:
    another node appended first, or the database has gone back in time."""
    tournament = head.state.id
    sql = "SELECT hash FROM tournament_events WHERE tournament = $1 ORDER BY seq DESC LIMIT 1"
    if not follows(await tx.fetch_value(sql, tournament) or GENESIS, entries[0]):
        raise Duplicate
    await tx.execute_many(
        """INSERT INTO tournament_events (tournament, seq, body, hash, request)
           VALUES ($1, $2, $3, $4, $5)""",
        [
            (tournament, one.event.seq, one.body, one.hash, request if one is entries[-1] else None)
            for one in entries
        ],
    )
    # Whatever must follow these events is found again after a crash, through `due_at`.
    facts = [entry.event.data for entry in entries]
    is_due = is_corrected(head.state) or any(isinstance(fact, _NEEDS_THE_RUNNER) for fact in facts)
    await tx.execute(
        "UPDATE tournaments SET seq = $2, status = $3, due_at = COALESCE($4, due_at) WHERE id = $1",
        *(tournament, head.seq, head.state.status, 0 if is_due else None),
    )
    await list_members(tx, tournament, [player for fact in facts for player in named_in(fact)])
    await list_entered(tx, [one for entry in entries for one in entered_in(entry.event)])
    for fact in facts:
        if isinstance(fact, DirectorsAppointed):
            await list_directors(tx, head.state)
        elif isinstance(fact, ConditionsChanged):
            await list_conditions(tx, head.state)
        elif isinstance(fact, RoundOpened | RoundRedrawn):
            await _list_tables(tx, tournament, fact.round, fact.tables)
        elif isinstance(fact, RoundTakenBack):
            await _list_tables(tx, tournament, fact.round, ())
        elif isinstance(fact, TableScored | TableReopened):
            game = head.state.rounds[fact.round - 1].tables[fact.table - 1].game
            sql = "UPDATE tournament_tables SET scored_seq = $2 WHERE game_id = $1"
            await tx.execute(sql, game, fact.result.seq if isinstance(fact, TableScored) else 0)


async def _list_tables(tx: Queries, tournament: str, number: int, tables: Sequence[Table]) -> None:
    await tx.execute(
        """DELETE FROM tournament_tables
           WHERE tournament = $1 AND round = $2 AND NOT (game_id = ANY($3))""",
        *(tournament, number, [table.game for table in tables]),
    )
    await tx.execute_many(
        "INSERT INTO tournament_tables VALUES ($1, $2, $3, $4, 0) ON CONFLICT DO NOTHING",
        [(table.game, tournament, number, table.number) for table in tables],
    )


async def list_directors(tx: Queries, state: Tournament) -> None:
    await tx.execute("DELETE FROM tournament_directors WHERE tournament = $1", state.id)
    await tx.execute_many(
        "INSERT INTO tournament_directors (tournament, player) VALUES ($1, $2)",
        [(state.id, director) for director in {*state.directors, *state.appeals}],
    )


async def list_conditions(tx: Queries, state: Tournament) -> None:
    sql = "UPDATE tournaments SET ruleset = $2, format = $3, visibility = $4 WHERE id = $1"
    await tx.execute(sql, state.id, *_listed(state))


async def list_members(tx: Queries, tournament: str, players: Iterable[str]) -> None:
    await tx.execute_many(
        "INSERT INTO tournament_members VALUES ($1, $2) ON CONFLICT DO NOTHING",
        [(player, tournament) for player in sorted(set(players))],
    )


async def list_entered(tx: Queries, entered: Iterable[Entered]) -> None:
    await tx.execute_many(
        """INSERT INTO entered_players VALUES ($1, $2, $3) ON CONFLICT (official, player)
           DO UPDATE SET entered_at = $3 WHERE entered_players.entered_at < $3""",
        sorted(set(entered)),
    )


async def known_to(db: Queries, officials: list[str], players: list[str]) -> set[str]:
    """Those whom one of `officials` made or entered, and who have not renamed themselves since."""
    rows = await db.fetch(
        """SELECT id FROM players WHERE id = ANY($2) AND (
               (made_by = ANY($1) AND renamed_at IS NULL) OR EXISTS (
                   SELECT 1 FROM entered_players WHERE official = ANY($1) AND player = id
                   AND entered_at > COALESCE(renamed_at, -1)))""",
        *(officials, players),
    )
    return {player for (player,) in rows}


async def is_member(db: Queries, tournament: str, player: str) -> bool:
    sql = "SELECT 1 FROM tournament_members WHERE player = $1 AND tournament = $2"
    return bool(await db.fetch_value(sql, player, tournament))


def named_in(fact: TournamentFact) -> tuple[str, ...]:
    """Whom an event makes a member."""
    match fact:
        case PlayerEntered(player, partner):
            return (player, partner) if partner else (player,)
        case EnteredLate(players):
            return players
        case PlayerSubstituted(substitute=substitute):
            return (substitute,)
    return ()


def entered_in(event: TournamentEvent) -> list[Entered]:
    fact, official = event.data, event.by.id
    if event.by.type != "director" or official is None:
        return []
    players = (fact.player,) if isinstance(fact, PlayerEntered) else named_in(fact)
    return [Entered(official, player, millis(event.at)) for player in players]


def _listed(state: Tournament) -> tuple[str, str, str]:
    return state.conditions.ruleset, state.conditions.format, state.conditions.visibility


async def save_deals(tx: Queries, tournament: str, rounds: Sequence[Sequence[SetDeal]]) -> None:
    await tx.execute("DELETE FROM tournament_deals WHERE tournament = $1", tournament)
    await tx.execute_many(
        "INSERT INTO tournament_deals (tournament, round, deals) VALUES ($1, $2, $3)",
        [(tournament, n, msgspec.json.encode(deals)) for n, deals in enumerate(rounds, 1)],
    )


async def uploaded_deals(db: Queries, tournament: str, number: int) -> tuple[SetDeal, ...]:
    sql = "SELECT deals FROM tournament_deals WHERE tournament = $1 AND round = $2"
    stored = await db.fetch_value(sql, tournament, number)
    return msgspec.json.decode(stored, type=tuple[SetDeal, ...]) if stored else ()
