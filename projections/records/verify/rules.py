"""Decides a log all over again, with the code that referees live games.

The first event of each append gives back its command. Whatever the rules then make of that
command, shuffles, salts and scores included, must be in the log byte for byte.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.actions import snake_case
from domain.events import Event
from domain.events.deal import Dealt
from domain.events.director import Rescoring
from domain.events.game import CutWon, GameCreated, GameReleased, Reseated
from domain.game.aggregate import decide, fold
from domain.game.chain import canonical
from domain.game.commands import MakeRuling
from domain.game.intent import command_behind
from domain.game.rescoring import seq_before_scoring
from domain.refusal import Refusal
from domain.state.game import Game
from projections.records.verify.chain import without_hash
from projections.records.verify.clock import fault_of_clock
from projections.records.verify.fault import Check, Fault

_LONGEST_QUOTE = 120
_NO_VALUE = object()


def decide_again(events: Sequence[dict[str, Any]]) -> tuple[Game | None, list[Event], Fault | None]:
    """The game and its events up to the first append that fails, and the fault in that one."""
    game: Game | None = None
    sound: list[Event] = []
    while len(sound) < len(events):
        due = _append_opened_by(events[len(sound)], game, sound)
        if isinstance(due, str):
            return game, sound, Fault(len(sound) + 1, "rules", due)
        for event in due:
            if event.seq > len(events):
                detail = f"It is missing: the rules call for `{_type_of(event)}` here."
                return game, sound, Fault(event.seq, "rules", detail)
            if fault := _compare(event, without_hash(events[event.seq - 1])):
                return game, sound, fault
        game = fold(due, game)
        sound += due
    return game, sound, None


def _append_opened_by(
    found: dict[str, Any], game: Game | None, past: list[Event]
) -> list[Event] | str:
    """Or why no append can open like that."""
    try:
        event = msgspec.convert(found, Event)
        command = command_behind(event)
        if isinstance(command, MakeRuling) and isinstance(command.remedy, Rescoring):
            seq = seq_before_scoring(past, command.remedy)
            command = replace(command, unscored=fold(past[:seq]) if seq else None)
        due = decide(game, command) if command else []
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        # The rules rely on the API to have bounded what they are given, and a forger has not.
        return f"It is not a well-formed event: {_shortened(ascii(str(error)))}."
    if isinstance(due, Refusal):
        return f"The rules refuse this `{_type_of(event)}` ({due.code}): {due.detail}"
    if not due:
        return f"The rules do not call for `{_type_of(event)}` here."
    return (command and game and fault_of_clock(game, command)) or due


def _compare(due: Event, found: dict[str, Any]) -> Fault | None:
    if canonical(due) == canonical(found):
        return None
    path, wanted, given = _first_difference(msgspec.to_builtins(due), found)
    check = _check_of(due, path)
    source = "the rules give" if check == "rules" else "the secret gives"
    return Fault(due.seq, check, f"`{path}` is {_quoted(given)}, but {source} {_quoted(wanted)}.")


def _check_of(due: Event, path: str) -> Check:
    match due.data, path:
        case (GameCreated(), "data.commitment") | (GameReleased(), "data.secret"):
            return "commitment"
        case (
            (Dealt(), "data.hands" | "data.stock")
            | (CutWon(), "data.seat")
            | (Reseated(), "data.order")
        ):
            return "shuffle"
    return "rules"


def _first_difference(due: Any, found: Any, path: str = "") -> tuple[str, Any, Any]:
    if isinstance(due, dict) and isinstance(found, dict):
        for name in due | found:
            pair = due.get(name, _NO_VALUE), found.get(name, _NO_VALUE)
            if _NO_VALUE in pair or canonical(pair[0]) != canonical(pair[1]):
                return _first_difference(*pair, f"{path}.{name}" if path else name)
    return _shortened(path), due, found


def _type_of(event: Event) -> str:
    return snake_case(type(event.data).__name__)


def _quoted(value: Any) -> str:
    return "absent" if value is _NO_VALUE else _shortened(canonical(value).decode())


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
