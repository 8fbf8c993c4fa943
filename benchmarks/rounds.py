"""Side-by-side measurement.

A shared machine's speed swings too much for a bare time to mean anything. So the rivals take
turns, round after round, and the figure is the median of the ratios within each round.
"""

import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import NoReturn

import uvloop

Trial = Callable[[], Awaitable[float]]


@dataclass(frozen=True)
class Rounds:
    figures: Mapping[str, list[float]]

    def median(self, name: str) -> float:
        return statistics.median(self.figures[name])

    def ratio(self, name: str, baseline: str) -> float:
        return statistics.median(self._ratios(name, baseline))

    def spread(self, name: str, baseline: str) -> str:
        ratios = self._ratios(name, baseline)
        return f"rounds from {min(ratios):.2f} to {max(ratios):.2f}"

    def _ratios(self, name: str, baseline: str) -> list[float]:
        pairs = zip(self.figures[name], self.figures[baseline], strict=True)
        return [figure / base for figure, base in pairs]


async def interleave(trials: Mapping[str, Trial], rounds: int = 9, warm_up: int = 1) -> Rounds:
    """Run every trial once a round, with a different one going first each time."""
    names = list(trials)
    figures: dict[str, list[float]] = {name: [] for name in names}
    for number in range(warm_up + rounds):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            figure = await trials[name]()
            if number >= warm_up:
                figures[name].append(figure)
    return Rounds(figures)


def timed(work: Callable[[], Awaitable[object]], repeat: int = 1) -> Trial:
    """A trial whose figure is the mean seconds that one call of `work` takes."""

    async def trial() -> float:
        start = time.perf_counter()
        for _ in range(repeat):
            await work()
        return (time.perf_counter() - start) / repeat

    return trial


class Report:
    """Prints each figure beside its target, and remembers whether any fell short."""

    def __init__(self) -> None:
        self._missed = False

    def at_most(
        self, what: str, figure: float, target: float, unit: str = "x", note: str = ""
    ) -> None:
        self._print(what, f"{figure:.2f}{unit}", f"<= {target:g}{unit}", figure <= target, note)

    def at_least(
        self, what: str, figure: float, target: float, unit: str = "x", note: str = ""
    ) -> None:
        self._print(what, f"{figure:.2f}{unit}", f">= {target:g}{unit}", figure >= target, note)

    def figure(self, what: str, figure: str) -> None:
        """One that has no target."""
        print(f"{what:<52} {figure}", flush=True)

    @property
    def exit_code(self) -> int:
        return int(self._missed)

    def _print(self, what: str, figure: str, target: str, met: bool, note: str) -> None:
        self._missed |= not met
        verdict = "met" if met else "MISSED"
        print(f"{what:<52} {figure:>9}  target {target:<9} {verdict:<6} {note}", flush=True)


def run(benchmark: Callable[[Report], Coroutine[None, None, None]]) -> NoReturn:
    report = Report()
    uvloop.run(benchmark(report))
    sys.exit(report.exit_code)
