"""Checks an export offline, trusting nothing in it. docs/tournaments.md says what that proves."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from domain.state.game import Game
from domain.tournament.state import Tournament
from projections.records.checkpoint import Checkpoint
from projections.records.export_lines import FORMAT, Placing, Said, placings
from projections.records.record import Record, Unreadable, read_json, record_from
from projections.records.statements import statement_faults
from projections.records.tournament_check import FaultFound, TournamentLog
from projections.records.verify import Fault, check_checkpoint, verify

_INCOMPLETE = "it stops before its `end` line; go on from the last line's `cursor`"


class ExportVerdict(Struct):
    """The first fault, with the game or tournament that it is in; else what was checked."""

    fault: Fault | None = None
    where: str = ""
    tournament: Tournament | None = None
    games: int = 0
    signers: set[str] = set()


class _Head(Struct):
    type: str
    format: int
    id: str


class _Names(Struct):
    names: dict[str, str]


class _End(Struct):
    standings: list[Placing]
    checkpoint: Checkpoint


class _Packed(Sequence[Any]):
    """A tournament's events as JSON, which takes a seventh of the memory that they do."""

    def __init__(self) -> None:
        self._events: list[bytes] = []

    def append(self, event: Any) -> None:
        try:
            self._events.append(msgspec.json.encode(event))
        except ValueError, OverflowError, RecursionError:
            self._events.append(b"null")  # which the check of the chain finds, at its seq

    def __len__(self) -> int:
        return len(self._events)

    def __getitem__(self, place: Any) -> Any:
        return read_json(self._events[place])


def is_export(first_line: bytes) -> bool:
    try:
        head = read_json(first_line)
    except Unreadable:
        return False
    return isinstance(head, dict) and head.get("type") in ("tournament", "player")


def check_export(lines: Iterable[bytes], keys: Collection[str] = ()) -> ExportVerdict:
    """Holds one game at a time. Raises Unreadable, also for an export that is incomplete."""
    verdict = ExportVerdict()
    try:
        _check(_documents(lines), keys, verdict)
    except FaultFound as found:
        return ExportVerdict(found.fault, found.where)
    return verdict


def verified_games(lines: Iterable[bytes]) -> Iterator[tuple[Record, dict[str, str]]]:
    """Each game once, with its players' names, from one export or several joined.

    Raises Unreadable, also for a game that does not verify and an export that is incomplete.
    """
    seen, kind = set(), None
    for number, line in _documents(lines):
        if kind is None and line.get("type") not in ("tournament", "player"):
            raise Unreadable("it is not an export of a tournament or a player")
        if (kind := line.get("type", "")) != "game":
            continue
        try:
            record, game = _verified(number, line, ())
        except FaultFound as found:
            raise Unreadable(f"{found.where} does not verify at seq {found.fault.seq}") from None
        if game.id not in seen:
            seen.add(game.id)
            yield record, _shaped(number, {"names": line.get("names", {})}, _Names).names
    if kind != "end":
        raise Unreadable(_INCOMPLETE if kind else "it is empty")


def _check(
    lines: Iterator[tuple[int, dict[str, Any]]], keys: Collection[str], verdict: ExportVerdict
) -> None:
    number, line = _next(lines)
    head = _shaped(number, line, _Head)
    if head.format != FORMAT:
        raise Unreadable(f"its format is {head.format}, which needs a newer Triomphe")
    events = _Packed()
    number, line = _next(lines)
    while head.type == "tournament" and line.get("type") == "event":
        events.append(line.get("event"))
        number, line = _next(lines)
    log = TournamentLog(head.id, events) if head.type == "tournament" else None
    del events
    while line.get("type") == "game":
        record, game = _verified(number, line, keys)
        if log:
            log.check_table(game, record.events)
        elif not game.has_played(head.id):
            raise FaultFound(f"game {game.id}", Fault(1, "rules", "The player has no seat in it."))
        verdict.games += 1
        verdict.signers.add(record.checkpoint.public_key)
        number, line = _next(lines)
    if line.get("type") != "end" or next(lines, None):
        raise Unreadable(f"line {number} is neither a game nor the last line")
    if log:
        end = _shaped(number, line, _End)
        _check_end(log, end, keys)
        verdict.tournament = log.state
        verdict.signers.add(end.checkpoint.public_key)


def _verified(number: int, line: dict[str, Any], keys: Collection[str]) -> tuple[Record, Game]:
    try:
        record = record_from(line.get("record"))
    except Unreadable as error:
        raise Unreadable(f"in line {number}, {error}") from None
    verdict = verify(record, keys)
    statements = _shaped(number, line.get("statements", []), list[Said])
    if fault := verdict.fault or next(statement_faults(record.events, statements), None):
        raise FaultFound(f"game {record.checkpoint.id}", fault)
    assert verdict.game is not None
    return record, verdict.game


def _check_end(log: TournamentLog, end: _End, keys: Collection[str]) -> None:
    if fault := check_checkpoint(end.checkpoint, log.state.id, log.hashes, keys):
        raise FaultFound(log.name, fault)
    log.check_complete()
    if end.standings != placings(log.state):
        detail = "The standings in the last line are not those that follow from the log."
        raise FaultFound(log.name, Fault(len(log.hashes), "rules", detail))


def _documents(lines: Iterable[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            document = read_json(line)
        except Unreadable as error:
            raise Unreadable(f"taking line {number} alone, {error}") from None
        if not isinstance(document, dict):
            raise Unreadable(f"line {number} is not an object")
        yield number, document


def _next(lines: Iterator[tuple[int, dict[str, Any]]]) -> tuple[int, dict[str, Any]]:
    if (line := next(lines, None)) is None:
        raise Unreadable(_INCOMPLETE)
    return line


def _shaped[T](number: int, line: object, shape: type[T]) -> T:
    try:
        # Fractions of a point were kept as written, and become numbers again on the way.
        return msgspec.json.decode(msgspec.json.encode(line), type=shape)
    except (ValueError, OverflowError, RecursionError) as error:
        raise Unreadable(f"line {number} is malformed: {error}") from None
