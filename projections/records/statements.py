"""Holds statements and reasons, which live beside a log, against their digests in it."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from projections.records.export_lines import Said
from projections.records.verify import Fault

SALT_BYTES = 16


def statement_faults(events: Sequence[Any], statements: Iterable[Said]) -> Iterator[Fault]:
    """`events` are those of a record that verifies."""
    for said in statements:
        data = events[said.seq - 1]["data"] if 1 <= said.seq <= len(events) else {}
        if not _matches(said, data.get("statement_digest") or data.get("reason_digest")):
            yield Fault(
                said.seq, "chain", "This statement is not the one that the log vouches for."
            )


def _matches(said: Said, digest: str | None) -> bool:
    """A salt of another length would let the start of a text be moved into it."""
    try:
        salt = bytes.fromhex(said.salt)
        return len(salt) == SALT_BYTES and sha256(salt + said.text.encode()).hexdigest() == digest
    except ValueError:
        return False
