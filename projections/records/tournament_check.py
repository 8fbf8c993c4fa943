"""Decides a tournament's log all over again, and holds each of its games against it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.events import Event
from domain.events.director import ForfeitUndone, SeatSubstituted
from domain.game.aggregate import fold
from domain.game.chain import canonical
from domain.game.creation import game_created
from domain.refusal import Refusal, RefusedError
from domain.state.game import Game
from domain.tournament.decide import decide
from domain.tournament.events import (
    RoundClosed,
    RoundOpened,
    RoundRedrawn,
    TableReopened,
    TableResult,
    TableScored,
    TournamentEvent,
    TournamentFact,
)
from domain.tournament.intent import command_behind
from domain.tournament.state import Tournament, evolve
from domain.tournament.tables import (
    create_table,
    key_number,
    released_tables,
    result_of,
    secret_after_forfeit,
    shown_key,
)
from projections.records.verify import Fault, check_chain
from projections.records.verify.fault import Check


class FaultFound(Exception):
    def __init__(self, where: str, fault: Fault) -> None:
        super().__init__(where, fault)
        self.where, self.fault = where, fault


class TournamentLog:
    """Making one checks the log. It and every check raise FaultFound."""

    state: Tournament

    def __init__(self, tournament: str, events: Sequence[Any]) -> None:
        self.name = f"tournament {tournament}"
        if fault := check_chain(events):
            raise FaultFound(self.name, fault)
        self.hashes: list[str] = [event["hash"] for event in events]
        # By game: the tournament when it made that table.
        self._on_opening: dict[str, Tournament] = {}
        # By game and its seq: the number of the key that gives its cards from then on.
        self._reopenings: dict[str, dict[int, int]] = defaultdict(dict)
        self._closings: dict[int, RoundClosed] = {}
        # Until a game has been checked: each result given for it, with the seq that gave it.
        self._unchecked: dict[str, list[tuple[int, TableScored]]] = defaultdict(list)
        self._decide_again(events)
        self._released = {table.game for _, table in released_tables(self.state)}
        if self.state.id != tournament:
            raise self._fault(1, f"This is the log of {self.state.id}.")

    def check_table(self, game: Game, events: Sequence[dict[str, Any]]) -> None:
        """`game` and its `events` have verified by themselves."""
        scored = self._unchecked.pop(game.id, None)
        if not scored or game.table_replaced or game.id not in self._released:
            raise _in_game(game, 1, "It is not a table with a result, or it is here twice.")
        number, table = scored[0][1].round, scored[0][1].table
        self._check_creation(game, number, table)
        typed = msgspec.convert(events, list[Event])
        self._check_substitutes(game, typed, number, table)
        version = self.state.version
        self._check_reopenings(game, typed)

        def result_at(seq: int) -> TableResult | None:
            then = fold(typed[:seq]) if 1 <= seq <= len(typed) else None
            if then is None or not then.ended:
                return None
            return result_of(then, bytes.fromhex(events[seq - 1]["hash"]), version)

        for seq, fact in scored:
            if fact.result != result_at(fact.result.seq):
                raise self._fault(seq, f"That is not the result of game {game.id}.")
        counted = scored[-1][1].result
        if replace(result_of(game, b"", version), seq=counted.seq, hash=counted.hash) != counted:
            raise _in_game(game, game.seq, "The standings lack its last ruling. Export again.")

    def check_complete(self) -> None:
        for game, ((seq, _), *_) in self._unchecked.items():
            if game in self._released:
                raise self._fault(seq, f"The record of game {game}, scored here, is missing.")

    def _decide_again(self, events: Sequence[dict[str, Any]]) -> None:
        facts = [self._fact(event) for event in events]
        state, seq = None, 0
        while seq < len(facts):
            for fact in self._due(state, facts[seq:], seq + 1):
                seq += 1
                if seq > len(facts) or canonical(fact) != canonical(events[seq - 1]["data"]):
                    raise self._fault(seq, f"The rules call for {canonical(fact).decode()[:200]}")
                self.state = state = evolve(state, fact)
                self._note(seq, fact)

    def _fact(self, event: dict[str, Any]) -> TournamentFact:
        try:
            return msgspec.convert(event, TournamentEvent).data
        except ValueError as error:
            raise self._fault(event["seq"], f"It is not a well-formed event: {error}.") from None

    def _due(
        self, state: Tournament | None, rest: list[TournamentFact], seq: int
    ) -> list[TournamentFact]:
        try:
            due = decide(state, command_behind(state, rest))
        except (ValueError, LookupError) as error:
            raise self._fault(seq, f"It is not a well-formed event: {error}.") from None
        if isinstance(due, Refusal):
            raise self._fault(seq, f"The rules refuse it: {due.detail}")
        if not due:
            raise self._fault(seq, "The rules do not call for it here.")
        return due

    def _note(self, seq: int, fact: TournamentFact) -> None:
        match fact:
            case RoundOpened(_, tables) | RoundRedrawn(_, tables):
                for drawn in tables:
                    self._on_opening.setdefault(drawn.game, self.state)
            case TableReopened(number, table, undone_at):
                game = self.state.rounds[number - 1].tables[table - 1].game
                self._reopenings[game][undone_at] = self.state.unshown_key(number)
            case RoundClosed(number):
                self._closings[number] = fact
            case TableScored(number, table):
                game = self.state.rounds[number - 1].tables[table - 1].game
                self._unchecked[game].append((seq, fact))

    def _check_creation(self, game: Game, number: int, table: int) -> None:
        state, closed = self._on_opening[game.id], self._closings.get(number)
        drawn = state.rounds[-1].tables[table - 1]
        key = shown_key(self.state, key_number(number, drawn))
        creation = create_table(state, drawn, key or b"", closed.deals if closed else (), at=0)
        if key and creation.secret != game.created.secret:
            detail = "Its secret is not the one that the tournament committed to."
            raise _in_game(game, 1, detail, "commitment")
        try:
            due = game_created(replace(creation, secret=game.created.secret))
        except RefusedError:
            due = None
        if due != game.created or tuple(game.rules.sides) != state.conditions.sides:
            raise _in_game(game, 1, "Its seats, options or deals are not the tournament's.")

    def _check_substitutes(self, game: Game, events: list[Event], number: int, table: int) -> None:
        changes = self.state.rounds[number - 1].substitutions
        allowed = {change.substitute for change in changes if change.table == table}
        for event in events:
            if isinstance(event.data, SeatSubstituted) and event.data.player not in allowed:
                raise _in_game(game, event.seq, "The tournament made no such substitution.")

    def _check_reopenings(self, game: Game, events: list[Event]) -> None:
        for event in events:
            if not isinstance(event.data, ForfeitUndone):
                continue
            if (number := self._reopenings[game.id].get(event.seq)) is None:
                raise _in_game(game, event.seq, "The tournament did not reopen this table.")
            key, secret = shown_key(self.state, number), event.data.secret
            if key and secret not in (
                None,
                secret_after_forfeit(self.state, game.id, event.seq, key),
            ):
                detail = "Its new secret is not the one that the tournament committed to."
                raise _in_game(game, event.seq, detail, "commitment")

    def _fault(self, seq: int, detail: str) -> FaultFound:
        return FaultFound(self.name, Fault(seq, "rules", detail))


def _in_game(game: Game, seq: int, detail: str, check: Check = "rules") -> FaultFound:
    return FaultFound(f"game {game.id}", Fault(seq, check, detail))
