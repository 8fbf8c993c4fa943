"""A tournament as its events leave it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.events import (
    Conditions,
    ConditionsChanged,
    DealsUploaded,
    DirectorsAppointed,
    EnteredLate,
    PlayerEntered,
    PlayerReinstated,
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
    TournamentRenamed,
    TournamentStarted,
)

Status = Literal["waiting", "playing", "finished", "aborted"]


class Entrant(Struct, frozen=True):
    """A line of the standings: one player, or a fixed partnership."""

    number: int
    players: tuple[str, ...]
    withdrawn: bool = False
    # Those who have gone while their partner stayed.
    left: tuple[str, ...] = ()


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
    # Entries taken back before the start, which can be reinstated.
    former_entries: dict[str, PlayerEntered] = {}
    # How many entrants were in the draw. Late ones follow them.
    drawn: int = 0
    # Those who hear appeals against a director's ruling.
    appeals: tuple[str, ...] = ()

    @property
    def duplicate(self) -> bool:
        return self.conditions.format == "duplicate"

    @property
    def knockout(self) -> bool:
        return self.conditions.format == "knockout"

    @property
    def entrant_size(self) -> int:
        """How many players make a whole entrant."""
        sides = self.conditions.sides
        return sides.count(min(sides)) if self.conditions.partnerships == "fixed" else 1

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def field(self) -> list[int]:
        """Who can be seated. With real cards no house bot stands in for a missing partner."""
        fewest = self.entrant_size if self.conditions.venue == "in_person" else 1
        return [e.number for e in self.entrants if not e.withdrawn and len(e.players) >= fewest]

    def entrant_of(self, player: str) -> Entrant | None:
        """The one that they play for, or else the last that they withdrew with."""
        theirs = (entrant for entrant in self.entrants if player in entrant.players)
        return max(theirs, key=lambda e: (not e.withdrawn, e.number), default=None)

    def is_playing(self, player: str) -> bool:
        entrant = self.entrant_of(player)
        return entrant is not None and not entrant.withdrawn

    def left_behind_by(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if player in entrant.left), None)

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
        case TournamentRenamed():
            return state
        case ConditionsChanged(conditions):
            return replace(state, conditions=conditions, planned_rounds=conditions.rounds)
        case DirectorsAppointed(directors, appeals):
            if live := state.open_round:
                state = _with_round(state, replace(live, directors=live.directors | {*directors}))
            return replace(state, directors=directors, appeals=appeals)
        case PlayerEntered(player):
            return replace(state, entries={**state.entries, player: fact})
        case EnteredLate():
            return _entered_late(state, fact)
        case PlayerWithdrew():
            return _without(state, fact)
        case PlayerReinstated(player):
            return _reinstated(state, player)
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
                drawn=len(entrants),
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


def _with_entrant(state: Tournament, changed: Entrant) -> Tournament:
    before, after = state.entrants[: changed.number - 1], state.entrants[changed.number :]
    return replace(state, entrants=(*before, changed, *after))


def _entered_late(state: Tournament, fact: EnteredLate) -> Tournament:
    state = replace(state, planned_rounds=fact.rounds or state.planned_rounds)
    for player in fact.players:
        if (old := state.entrant_of(player)) and old.number != fact.entrant:
            state = _with_entrant(state, replace(old, withdrawn=True))
        state = _back_in(state, player)
    if fact.entrant > len(state.entrants):
        return _with_entrant(state, Entrant(fact.entrant, fact.players))
    joined = state.entrants[fact.entrant - 1]
    players = tuple(dict.fromkeys(joined.players + fact.players))
    return _with_entrant(state, replace(joined, players=players))


def _without(state: Tournament, fact: PlayerWithdrew) -> Tournament:
    player = fact.player
    if state.status == "waiting":
        return replace(
            state,
            entries={p: entry for p, entry in state.entries.items() if p != player},
            former_entries={**state.former_entries, player: state.entries[player]},
        )
    entrant = state.entrant_of(player)
    assert entrant is not None
    if not fact.alone:
        return _with_entrant(state, replace(entrant, withdrawn=True))
    staying = tuple(other for other in entrant.players if other != player)
    return _with_entrant(state, replace(entrant, players=staying, left=(*entrant.left, player)))


def _reinstated(state: Tournament, player: str) -> Tournament:
    if state.status == "waiting":
        return replace(state, entries={**state.entries, player: state.former_entries[player]})
    entrant = state.left_behind_by(player) or state.entrant_of(player)
    assert entrant is not None
    state = _back_in(state, player)
    players = tuple(dict.fromkeys((*entrant.players, player)))
    entrant = replace(state.entrants[entrant.number - 1], players=players, withdrawn=False)
    return _with_entrant(state, entrant)


def _back_in(state: Tournament, player: str) -> Tournament:
    if (entrant := state.left_behind_by(player)) is None:
        return state
    left = tuple(other for other in entrant.left if other != player)
    return _with_entrant(state, replace(entrant, left=left))


def _substituted(state: Tournament, fact: PlayerSubstituted) -> Tournament:
    player, substitute, number = fact.player, fact.substitute, fact.table
    state = _back_in(state, substitute)
    entrant = state.entrant_of(player)
    assert entrant is not None
    players = tuple(substitute if p == player else p for p in entrant.players)
    state = _with_entrant(state, replace(entrant, players=players))
    live = state.open_round
    if live is None or number is None:
        return state
    table = live.tables[number - 1]
    seats = tuple(replace(s, player=substitute) if s.player == player else s for s in table.seats)
    tables = tuple(replace(t, seats=seats) if t is table else t for t in live.tables)
    live = replace(live, tables=tables, sat_at={**live.sat_at, substitute: number})
    return _with_round(state, replace(live, substitutions=(*live.substitutions, fact)))
