"""A game's past, read from the log in slices, so that a long game holds up no move."""

from collections.abc import Callable

from msgspec import msgpack
from msgspec.structs import replace

from service.eventlog.log import GameLog
from service.eventlog.rewinds import has_gone_back, went_back_while_read
from service.eventlog.rows import EventRow
from service.features.games.snapshot import Snapshot, advanced
from service.runtime import shares
from service.runtime.caches import Cache, Caches
from service.runtime.costly import LONG, run_costly

EVENTS_A_WAYPOINT = 64
ROWS_A_PAGE = 500
MICROSECONDS_AN_EVENT = 30


class Waypoints:
    """Earlier states of the games that people step through, so that any step folds only a few."""

    def __init__(self, log: GameLog, caches: Caches) -> None:
        self._log = log
        self._kept: Cache[tuple[str, int], Snapshot]
        self._kept = caches.of_objects("waypoints", 5000, bytes_each=10_000)

    async def snapshot_at(self, game_id: str, seq: int) -> Snapshot | None:
        """The game after `seq`, or after its last event if it has fewer. It has no retry keys."""
        async with shares.in_slices():
            snapshot = None
            while True:
                snapshot = self._nearest(game_id, seq, snapshot)
                start = snapshot.seq if snapshot else 0
                upto = min(seq, start + EVENTS_A_WAYPOINT)
                after = max(start - 1, 0)
                rows = await self._log.read(game_id, after, upto - after)
                if snapshot and has_gone_back(snapshot.hash, rows):
                    self._kept.pop((game_id, start))
                    snapshot = None
                    continue
                if rows := rows[1:] if snapshot else rows:
                    snapshot = replace(advanced(snapshot, rows, self._log.decoded(rows)), keys=b"")
                if snapshot and len(rows) == EVENTS_A_WAYPOINT:
                    self._kept[game_id, upto] = snapshot
                if upto == seq or start + len(rows) < upto:
                    return snapshot
                await shares.pause()

    def _nearest(self, game_id: str, seq: int, reached: Snapshot | None) -> Snapshot | None:
        lowest = reached.seq if reached else 0
        for at in range(seq - seq % EVENTS_A_WAYPOINT, lowest, -EVENTS_A_WAYPOINT):
            if kept := self._kept.get((game_id, at)):
                return kept
        return reached


async def from_rows[*Ts, T](
    log: GameLog,
    game_id: str,
    seq: int,
    work: Callable[[list[EventRow], *Ts], T],
    *args: *Ts,
    head: bytes | None = None,
    is_slow: bool = False,
) -> T:
    """`work(rows, *args)` on the first `seq` events: in a worker, unless they are few.

    `head` is the hash that the last must have. Work that `is_slow` always goes to a worker.
    """
    pages = []
    async with shares.in_slices():
        for after in range(0, seq, ROWS_A_PAGE):
            await shares.pause()
            rows = await log.read(game_id, after, min(ROWS_A_PAGE, seq - after))
            pages.append(msgpack.encode(rows))
        if has_gone_back(head, rows[seq - after - 1 :]):
            raise went_back_while_read(game_id)
    size = LONG if is_slow else seq * MICROSECONDS_AN_EVENT
    return await run_costly(_unpacking, pages, work, args, microseconds=size)


def _unpacking[T](pages: list[bytes], work: Callable[..., T], args: tuple[object, ...]) -> T:
    rows = [row for page in pages for row in msgpack.decode(page, type=list[EventRow])]
    return work(rows, *args)
