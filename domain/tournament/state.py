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
    RoundRedrawn,
    RoundTakenBack,
    Table,
    TableReopened,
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
    # The earlier results that it was drawn from and that have been corrected since.
    drawn_from: tuple[TableScored, ...] = ()
    # The entrants who were left out of its draw by a withdrawal that has been undone since.
    came_back: frozenset[int] = frozenset()
    # By table, the game's seq at which its last forfeit was undone.
    reopened: dict[int, int] = {}

    @property
    def entrants(self) -> set[int]:
        """Those at a table or with a bye."""
        seated = (seat.entrant for table in self.tables for seat in table.seats)
        return {*self.byes, *filter(None, seated)}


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
    # Those who hear appeals against a director's ruling.
    appeals: tuple[str, ...] = ()
    entries: dict[str, PlayerEntered] = {}
    # Entries taken back before the start, which can be reinstated.
    former_entries: dict[str, PlayerEntered] = {}
    seals: tuple[str, ...] = ()
    uploaders: frozenset[str] = frozenset()
    entropy: str = ""
    entrants: tuple[Entrant, ...] = ()
    # How many entrants were in the draw. Late ones follow them.
    drawn: int = 0
    rounds: tuple[Round, ...] = ()
    # The number of `last_key`, once there is one. A round that is reopened has shown its key.
    keys_shown: int = 0
    # By round, how many of its draws have been given up.
    redraws: dict[int, int] = {}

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

    @property
    def shares_cards(self) -> bool:
        """Whether the tables of a round are dealt the same hands by the service."""
        return self.duplicate and self.conditions.venue == "online"

    def unshown_key(self, round_number: int) -> int:
        """The number of the key that gives new cards in that round."""
        return max(round_number, self.keys_shown + 1)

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
            opened = Round(number, tables, byes, _sat_at(tables), frozenset(state.directors))
            return replace(state, rounds=(*state.rounds, opened))
        case RoundRedrawn():
            return _redrawn(state, fact)
        case RoundTakenBack():
            return without_open_round(state)
        case TableReopened():
            return _reopened(state, fact)
        case PlayerSubstituted():
            return _substituted(state, fact)
        case TableScored():
            return _scored(state, fact)
        case RoundClosed(number, key):
            state = _with_round(state, replace(state.rounds[number - 1], closed=True))
            is_new = number > state.keys_shown
            return replace(state, last_key=key, keys_shown=number) if is_new else state
        case TournamentEnded(status):
            return replace(state, status=status)


def without_open_round(state: Tournament) -> Tournament:
    number = len(state.rounds)
    redraws = {**state.redraws, number: state.redraws.get(number, 0) + 1}
    return replace(state, rounds=state.rounds[:-1], redraws=redraws)


def _sat_at(tables: tuple[Table, ...]) -> dict[str, int]:
    return {seat.player: table.number for table in tables for seat in table.seats if seat.player}


def _redrawn(state: Tournament, fact: RoundRedrawn) -> Tournament:
    live = state.rounds[-1]
    games = {table.game for table in fact.tables}
    kept = {table.number for table in live.tables if table.game in games}
    redrawn = replace(
        live,
        tables=fact.tables,
        byes=fact.byes,
        sat_at={p: at for p, at in live.sat_at.items() if at in kept} | _sat_at(fact.tables),
        substitutions=tuple(change for change in live.substitutions if change.table in kept),
        results={table: result for table, result in live.results.items() if table in kept},
        reopened={table: seq for table, seq in live.reopened.items() if table in kept},
        drawn_from=(),
        came_back=frozenset(),
    )
    state = without_open_round(state)
    return replace(state, rounds=(*state.rounds, redrawn))


def _scored(state: Tournament, fact: TableScored) -> Tournament:
    scored, last = state.rounds[fact.round - 1], state.rounds[-1]
    noted = {(one.round, one.table) for one in last.drawn_from}
    if scored is not last and (fact.round, fact.table) not in noted:
        before = replace(fact, result=scored.results[fact.table])
        state = _with_round(state, replace(last, drawn_from=(*last.drawn_from, before)))
    return _with_round(state, replace(scored, results={**scored.results, fact.table: fact.result}))


def _reopened(state: Tournament, fact: TableReopened) -> Tournament:
    old = state.rounds[fact.round - 1]
    live = replace(
        old,
        closed=False,
        directors=old.directors | {*state.directors},
        results={table: result for table, result in old.results.items() if table != fact.table},
        reopened={**old.reopened, fact.table: fact.seq},
    )
    state = replace(_with_round(state, live), status="playing")
    if state.shares_cards:
        return state  # nobody has checked that a substitute has not seen these deals
    # Whoever was put in for a player while the table stood forfeited now takes the seat.
    for seat in live.tables[fact.table - 1].seats:
        players = state.entrants[seat.entrant - 1].players if seat.entrant else ()
        new = [p for p in players if p not in {*state.rounds[-1].sat_at, *live.directors}]
        if new and seat.player and seat.player not in players:
            change = PlayerSubstituted(seat.player, new[0], fact.director, fact.table)
            state = _seated(state, change)
    return state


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
    if (live := state.open_round) and entrant.number not in live.entrants:
        state = _with_round(state, replace(live, came_back=live.came_back | {entrant.number}))
    return _with_entrant(state, entrant)


def _back_in(state: Tournament, player: str) -> Tournament:
    if (entrant := state.left_behind_by(player)) is None:
        return state
    left = tuple(other for other in entrant.left if other != player)
    return _with_entrant(state, replace(entrant, left=left))


def _substituted(state: Tournament, fact: PlayerSubstituted) -> Tournament:
    player, substitute = fact.player, fact.substitute
    state = _back_in(state, substitute)
    entrant = state.entrant_of(player)
    assert entrant is not None
    players = tuple(substitute if p == player else p for p in entrant.players)
    return _seated(_with_entrant(state, replace(entrant, players=players)), fact)


def _seated(state: Tournament, fact: PlayerSubstituted) -> Tournament:
    player, substitute, number = fact.player, fact.substitute, fact.table
    live = state.open_round
    if live is None or number is None:
        return state
    table = live.tables[number - 1]
    seats = tuple(replace(s, player=substitute) if s.player == player else s for s in table.seats)
    tables = tuple(replace(t, seats=seats) if t is table else t for t in live.tables)
    live = replace(live, tables=tables, sat_at={**live.sat_at, substitute: number})
    return _with_round(state, replace(live, substitutions=(*live.substitutions, fact)))
