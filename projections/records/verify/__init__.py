"""Checks a record, trusting nothing in it. docs/audit.md says what that proves."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from domain.events import Event
from domain.events.game import Reseated, SeatLeft, SeatTaken
from domain.state.game import Game
from projections.records.checkpoint import Checkpoint
from projections.records.record import Record
from projections.records.verify.chain import check_chain, check_checkpoint, check_receipt
from projections.records.verify.fault import Fault
from projections.records.verify.rules import decide_again

__all__ = ["Contribution", "Fault", "Verdict", "check_chain", "check_checkpoint", "verify"]


class Contribution(Struct, frozen=True):
    """Entropy that a player gave when the server could no longer change its secret."""

    seq: int
    seat: Annotated[int | None, Meta(description="Where they played; null if they got up again.")]
    player: str


class Verdict(Struct, frozen=True):
    fault: Fault | None
    """The earliest, if there is any."""
    game: Game | None
    """As far as the rules bear it out."""
    entropy: list[Contribution]


def verify(
    record: Record, keys: Collection[str] = (), receipts: Iterable[Checkpoint] = ()
) -> Verdict:
    """Without `keys`, a signature by any key will do."""
    verdict = verify_events(record.events)
    if verdict.fault or verdict.game is None:
        return verdict
    game_id, hashes = verdict.game.id, [event["hash"] for event in record.events]
    found = [check_receipt(receipt, game_id, hashes, keys) for receipt in receipts]
    found.append(check_checkpoint(record.checkpoint, game_id, hashes, keys))
    first = min(filter(None, found), key=lambda fault: fault.seq, default=None)
    return Verdict(first, verdict.game, verdict.entropy)


def verify_events(events: Sequence[Any]) -> Verdict:
    """All but the signatures. The game need not have ended."""
    broken = check_chain(events)
    game, sound, fault = decide_again(events[: broken.seq - 1] if broken else events)
    if broken and not (fault and fault.seq < broken.seq):
        fault = broken
    return Verdict(fault, game, _contributions(sound))


def _contributions(events: Iterable[Event]) -> list[Contribution]:
    """The creator's entropy is not one: the server had it before it drew the secret."""
    given: list[Contribution] = []
    for event in events:
        match event.data:
            case SeatTaken(seat=seat, player=player, entropy=str()):
                given.append(Contribution(event.seq, seat, player))
            case SeatLeft(seat=seat):
                given = [_moved(one, None) if one.seat == seat else one for one in given]
            case Reseated(order=order):
                now_at: dict[int | None, int] = {was: now for now, was in enumerate(order)}
                given = [_moved(one, now_at.get(one.seat)) for one in given]
    return given


def _moved(contribution: Contribution, seat: int | None) -> Contribution:
    return Contribution(contribution.seq, seat, contribution.player)
