"""A tournament as its events leave it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.events import (
    Conditions,
    DealsUploaded,
    DirectorsAppointed,
    PlayerEntered,
    PlayerSubstituted,
    PlayerWithdrew,
    RoundClosed,
    RoundOpened,
    Table,
    TableResult,
    TableScored,
    TournamentCreated,
    TournamentEnded,
    TournamentFact,
    TournamentStarted,
)

Status = Literal["waiting", "playing", "finished", "aborted"]


class Entrant(Struct, frozen=True):
    """A line of the standings: one player, or a fixed partnership."""

    number: int
    players: tuple[str, ...]
    withdrawn: bool = False


class Round(Struct, frozen=True):
    number: int
    tables: tuple[Table, ...]
    byes: tuple[int, ...]
    # Each player's table, those who have since been replaced included.
    sat_at: dict[str, int]
    # Everyone who has been a director while the round was open.
    directors: frozenset[str]
    substitutions: tuple[PlayerSubstituted, ...] = ()
    results: dict[int, TableResult] = {}
    closed: bool = False


class Tournament(Struct, frozen=True):
    id: str
    version: int
    organizer: str
    conditions: Conditions
    commitment: str
    # The latest key to be shown, at first the commitment: the next key must hash to it.
    last_key: str
    planned_rounds: int | None
    status: Status = "waiting"
    directors: tuple[str, ...] = ()
    entries: dict[str, PlayerEntered] = {}
    seals: tuple[str, ...] = ()
    uploaders: frozenset[str] = frozenset()
    entropy: str = ""
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()

    @property
    def duplicate(self) -> bool:
        return self.conditions.format == "duplicate"

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def field(self) -> list[int]:
        return [entrant.number for entrant in self.entrants if not entrant.withdrawn]

    def entrant_of(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if player in entrant.players), None)

    def table_of(self, game: str) -> tuple[int, int] | None:
        """The numbers of a game's round and table."""
        found = ((r.number, t.number) for r in self.rounds for t in r.tables if t.game == game)
        return next(found, None)

    def directs(self, player: str, round_number: int, table: int) -> bool:
        return player in self.directors and not self.plays_deals(player, round_number, table)

    def plays_deals(self, player: str, round_number: int, table: int) -> bool:
        """Whether `player` sits, or sat, at that table or at one with the same deals."""
        sat_at = self.rounds[round_number - 1].sat_at
        return player in sat_at and (self.duplicate or sat_at[player] == table)


def evolve(state: Tournament | None, fact: TournamentFact) -> Tournament:
    if isinstance(fact, TournamentCreated):
        return Tournament(
            fact.id,
            fact.version,
            fact.organizer,
            fact.conditions,
            fact.commitment,
            last_key=fact.commitment,
            planned_rounds=fact.conditions.rounds,
        )
    assert state is not None, "a tournament's log begins with its creation"
    match fact:
        case DirectorsAppointed(directors):
            if live := state.open_round:
                state = _with_round(state, replace(live, directors=live.directors | {*directors}))
            return replace(state, directors=directors)
        case PlayerEntered(player):
            return replace(state, entries={**state.entries, player: fact})
        case PlayerWithdrew(player):
            return _without(state, player)
        case DealsUploaded(uploader, seals):
            return replace(state, seals=seals, uploaders=state.uploaders | {uploader})
        case TournamentStarted(key, entropy, entrants, rounds):
            return replace(
                state,
                status="playing",
                last_key=key,
                entropy=entropy,
                entrants=tuple(Entrant(n, players) for n, players in enumerate(entrants, 1)),
                planned_rounds=rounds,
            )
        case RoundOpened(number, tables, byes):
            sat_at = {s.player: t.number for t in tables for s in t.seats if s.player}
            opened = Round(number, tables, byes, sat_at, frozenset(state.directors))
            return replace(state, rounds=(*state.rounds, opened))
        case PlayerSubstituted():
            return _substituted(state, fact)
        case TableScored(number, table, result):
            scored = state.rounds[number - 1]
            return _with_round(state, replace(scored, results={**scored.results, table: result}))
        case RoundClosed(number, key):
            closed = replace(state.rounds[number - 1], closed=True)
            return replace(_with_round(state, closed), last_key=key)
        case TournamentEnded(status):
            return replace(state, status=status)


def _with_round(state: Tournament, changed: Round) -> Tournament:
    rounds = tuple(changed if old.number == changed.number else old for old in state.rounds)
    return replace(state, rounds=rounds)


def _without(state: Tournament, player: str) -> Tournament:
    if state.status == "waiting":
        return replace(state, entries={p: e for p, e in state.entries.items() if p != player})
    entrants = (replace(e, withdrawn=True) if player in e.players else e for e in state.entrants)
    return replace(state, entrants=tuple(entrants))


def _substituted(state: Tournament, fact: PlayerSubstituted) -> Tournament:
    player, substitute, number = fact.player, fact.substitute, fact.table
    entrants = tuple(
        replace(entrant, players=tuple(substitute if p == player else p for p in entrant.players))
        for entrant in state.entrants
    )
    state = replace(state, entrants=entrants)
    live = state.open_round
    if live is None or number is None:
        return state
    table = live.tables[number - 1]
    seats = tuple(replace(s, player=substitute) if s.player == player else s for s in table.seats)
    tables = tuple(replace(t, seats=seats) if t is table else t for t in live.tables)
    live = replace(live, tables=tables, sat_at={**live.sat_at, substitute: number})
    return _with_round(state, replace(live, substitutions=(*live.substitutions, fact)))
