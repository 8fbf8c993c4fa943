"""The feed's order, as it is stored. Positions count from 1 with no gaps.

A block is one row, and lists the events at some positions in a row. It holds no copy of them.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from msgspec import Struct, json

EVENTS_A_BLOCK = 250


class LogKind(IntEnum):
    GAME = 0
    TOURNAMENT = 1


class Run(Struct, array_like=True, gc=False):
    """Some events in a row of one log."""

    kind: LogKind
    log_id: str
    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1


decode_runs = json.Decoder(list[Run]).decode


def in_blocks(runs: Iterable[Run]) -> Iterator[list[Run]]:
    """The same events in the same order, at most `EVENTS_A_BLOCK` to a block."""
    block: list[Run] = []
    room = EVENTS_A_BLOCK
    for run in runs:
        first = run.first
        while first <= run.last:
            last = min(run.last, first + room - 1)
            if block and (block[-1].kind, block[-1].log_id) == (run.kind, run.log_id):
                block[-1].last = last
            else:
                block.append(Run(run.kind, run.log_id, first, last))
            room -= last - first + 1
            first = last + 1
            if not room:
                yield block
                block, room = [], EVENTS_A_BLOCK
    if block:
        yield block
