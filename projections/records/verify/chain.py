"""The checks that need no rules, and so serve any log: its hashes, and who signed them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from domain.game.chain import GENESIS, canonical, link
from projections.records.checkpoint import Checkpoint, is_signed
from projections.records.verify.fault import Check, Fault


def check_chain(events: Iterable[Any]) -> Fault | None:
    previous, seq = GENESIS, 0
    for seq, event in enumerate(events, 1):
        found = event.get("seq") if isinstance(event, dict) else None
        if not isinstance(found, int):
            return Fault(seq, "chain", "What stands here is not an event.")
        if found != seq:
            detail = f"Event {found} stands in its place: one was dropped, added or moved."
            return Fault(seq, "chain", detail)
        try:
            previous = link(previous, canonical(without_hash(event)))
        except ValueError, OverflowError, RecursionError:
            return Fault(seq, "chain", "It holds a value that no event can have.")
        if event.get("hash") != previous.hex():
            return Fault(seq, "chain", "It does not have the hash that it states: it was changed.")
    return None if seq else Fault(1, "chain", "There are no events.")


def without_hash(event: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in event.items() if name != "hash"}


def check_checkpoint(
    checkpoint: Checkpoint, log_id: str, hashes: Sequence[str], keys: Collection[str]
) -> Fault | None:
    """That it signs the whole of this log."""
    fault = _check(checkpoint, log_id, hashes, keys, "signature", "The checkpoint")
    if fault is None and checkpoint.seq < len(hashes):
        detail = f"Nobody signed it: the checkpoint ends at seq {checkpoint.seq}."
        return Fault(checkpoint.seq + 1, "signature", detail)
    return fault


def check_receipt(
    receipt: Checkpoint, log_id: str, hashes: Sequence[str], keys: Collection[str]
) -> Fault | None:
    """That this log begins with what it signs."""
    return _check(receipt, log_id, hashes, keys, "receipt", "The receipt")


def _check(
    signed: Checkpoint,
    log_id: str,
    hashes: Sequence[str],
    keys: Collection[str],
    check: Check,
    name: str,
) -> Fault | None:
    seq = min(signed.seq, len(hashes))
    if not is_signed(signed):
        return Fault(seq, check, f"{name}'s signature is not valid.")
    if keys and signed.public_key not in keys:
        detail = f"{name} is signed by {signed.public_key}, which is not a key that you gave."
        return Fault(seq, check, detail)
    if signed.id != log_id:
        return Fault(seq, check, f"{name} is for {signed.id!r}, and this is {log_id!r}.")
    if signed.seq > len(hashes):
        detail = f"It is missing: {name.lower()} is for {signed.seq} events."
        return Fault(len(hashes) + 1, check, detail)
    if signed.hash != hashes[seq - 1]:
        detail = f"{name} signs another hash: this event, or one before it, was rewritten."
        return Fault(seq, check, detail)
    return None
