"""`triomphe audit` on a PBN file of ten times the boards.

The time of a file with one board is taken off both, since start-up would flatter the ratio.
"""

import asyncio
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.playthroughs import Playthrough, whist
from benchmarks.rounds import Report, Trial, interleave, run, timed
from benchmarks.scaling import TIME_TARGET
from domain.game.aggregate import fold
from domain.view.redaction import DIRECTOR, redact
from projections.bridge.export import PBN_HEADER, pbn_records
from projections.replay.deals import replay
from tests.harness import triomphe

SMALL, LARGE = 1_000, 10_000


def as_pbn(game: Playthrough) -> str:
    seen = (redact(event, b"", DIRECTOR) for event in game.events)
    return pbn_records(fold(game.events), replay(seen), {})


def auditing(records: list[str], file: Path) -> Trial:
    file.write_bytes((PBN_HEADER + "".join(records)).encode())

    async def audit() -> None:
        done = await asyncio.to_thread(triomphe, "audit", file, "--json", seconds=600)
        assert (done.returncode, done.stdout.count('"index"')) == (0, len(records)), done.stderr

    return timed(audit)


async def main(report: Report) -> None:
    records = [as_pbn(game) for game in whist(SMALL, deals=1)] * (LARGE // SMALL)
    sizes = {"start-up": 1, "small": SMALL, "large": LARGE}
    with TemporaryDirectory() as folder:
        trials = {
            name: auditing(records[:size], Path(folder, name)) for name, size in sizes.items()
        }
        rounds = await interleave(trials, rounds=5, warm_up=0)
    ratio = statistics.median(
        (large - start_up) / (small - start_up)
        for start_up, small, large in zip(*rounds.figures.values(), strict=True)
    )
    times = ", ".join(f"{name} {rounds.median(name):.1f} s" for name in trials)
    report.at_most(f"{LARGE} boards against {SMALL}, time", ratio, TIME_TARGET, note=times)


if __name__ == "__main__":
    run(main)
