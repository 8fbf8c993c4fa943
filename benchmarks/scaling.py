"""Work at ten times the size, each run in a process of its own so that its peak memory shows."""

import asyncio
import multiprocessing
from collections.abc import Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor

from benchmarks.rounds import Report, Trial, interleave
from benchmarks.servers import megabytes

TIME_TARGET = 12
CONSTANT_MEMORY = 1.1

Work = Callable[[], Coroutine[None, None, float]]
"""Gives its own seconds, to leave out the start-up, which would flatter the ratio."""


async def compare_sizes(report: Report, what: str, small: Work, large: Work, rounds: int) -> None:
    peaks: dict[Work, float] = {}

    def trial(work: Work) -> Trial:
        async def in_a_process() -> float:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                seconds, peak = await asyncio.wrap_future(process.submit(_measure, work))
            peaks[work] = max(peak, peaks.get(work, 0))
            return seconds

        return in_a_process

    times = await interleave({"small": trial(small), "large": trial(large)}, rounds, warm_up=0)
    seconds = f"{times.median('small'):.2f} s to {times.median('large'):.2f} s"
    report.at_most(f"{what}, time", times.ratio("large", "small"), TIME_TARGET, note=seconds)
    sizes = f"{peaks[small]:.0f} MB to {peaks[large]:.0f} MB"
    report.at_most(f"{what}, memory", peaks[large] / peaks[small], CONSTANT_MEMORY, note=sizes)


def _measure(work: Work) -> tuple[float, float]:
    # `getrusage` would report the parent's peak if that were higher.
    return asyncio.run(work()), megabytes(peak=True)
