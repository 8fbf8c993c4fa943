"""A tournament folded from its log, what it keeps outside it, and the rows that follow from it."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from domain.events.game import SetDeal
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
from service.eventlog.aggregate import Aggregate, RetryKey, key_entry
from service.eventlog.log import TournamentLog
from service.eventlog.rewinds import has_gone_back, went_back_while_read
from service.eventlog.rows import JoinedTournamentEventRow, TournamentEventRow
from service.storage.base import Queries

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


class LoadedTournament(Aggregate, frozen=True):
    head: log.Head
    name: str
    """It is kept outside the log, but changes only with an event."""
    secret: bytes
    created_at: int

    @property
    def state(self) -> Tournament:
        return self.head.state


def retry_key(request: str) -> RetryKey:
    """The log stores the request's id itself, in place of a digest."""
    return RetryKey(blake2b(request.encode(), digest_size=16).digest(), request.encode())


def loaded_at(
    head: log.Head,
    before: LoadedTournament | None,
    rows: Iterable[TournamentEventRow],
    name: str,
    secret: bytes,
    created_at: int,
) -> LoadedTournament:
    """`rows` lead from `before` to `head`."""
    new_keys = (
        key_entry(retry_key(one.request).key_digest, one.seq) for one in rows if one.request
    )
    keys = (before.keys if before else b"") + b"".join(new_keys)
    is_over = head.state.status in ("finished", "aborted")
    return LoadedTournament(
        head.state.id, head.seq, head.hash, is_over, keys, head, name, secret, created_at
    )


def advanced(
    before: LoadedTournament | None,
    rows: Sequence[JoinedTournamentEventRow],
    entries: Sequence[log.Entry],
) -> LoadedTournament:
    """`entries` is `rows`, decoded."""
    head, last = before.head if before else None, rows[-1]
    for entry in entries:
        head = log.fold(head, entry.event, entry.hash)
    assert head is not None
    return loaded_at(head, before, rows, last.name, last.secret, last.created_at)


async def load(events: TournamentLog, tournament: str, upto: int) -> LoadedTournament:
    """A tournament after its event `upto`, from the log and not from the cache."""
    loaded = None
    for after in range(0, upto, events.rows_a_page):
        rows = await events.read(tournament, after, min(events.rows_a_page, upto - after))
        if has_gone_back(None, rows):
            raise went_back_while_read(tournament)
        loaded = advanced(loaded, rows, events.decoded(rows))
    assert loaded is not None
    return loaded


async def insert(tx: Queries, state: Tournament, name: str, secret: bytes, now: int) -> None:
    await tx.execute(
        """INSERT INTO tournaments
               (id, name, secret, created_at, ruleset, format, visibility, seq, status)
           VALUES ($1, $2, $3, $4, $5, $6, $7, 0, 'waiting')""",
        *(state.id, name, secret, now, *_listed(state)),
    )
    await list_members(tx, state.id, [state.organizer])


async def rename(tx: Queries, tournament: str, name: str) -> None:
    await tx.execute("UPDATE tournaments SET name = $2 WHERE id = $1", tournament, name)


async def list_changes(tx: Queries, head: log.Head, entries: Sequence[log.Entry]) -> None:
    """Writes the rows that follow from `entries`, which lead to `head`."""
    tournament = head.state.id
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
    if not (members := sorted(set(players))):
        return
    await tx.execute_many(
        "INSERT INTO tournament_members VALUES ($1, $2) ON CONFLICT DO NOTHING",
        [(player, tournament) for player in members],
    )
    await tx.execute(
        """INSERT INTO backend_tournaments SELECT DISTINCT backend, $1 FROM players
           WHERE id = ANY($2) AND backend IS NOT NULL ON CONFLICT DO NOTHING""",
        *(tournament, members),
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
    """A back end is one if one of its players is."""
    sql = """SELECT 1 FROM tournament_members WHERE player = $1 AND tournament = $2
             UNION ALL SELECT 1 FROM backend_tournaments WHERE backend = $1 AND tournament = $2"""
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
