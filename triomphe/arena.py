"""One bot against another: the same deals, with the first bot's side moved round the table."""

import json
import pkgutil
import random
import statistics
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from typing import NamedTuple

from domain.bots import LEVELS
from triomphe import compiled
from triomphe.errors import Refused
from triomphe.table import Table
from triomphe.types import Json

MOST_ACTIONS = 100_000
"""In one game, so that a bot which never gets on with it is reported."""

_Player = Callable[[Table, int], Json]


class BotFault(Exception):
    """A bot cannot be loaded, raised an error, or chose what the rules refuse."""


class Outcome(NamedTuple):
    """Of one game, for the first bot's side."""

    first: bool
    lead: float


class Score(NamedTuple):
    games: int
    first: float
    """The share of games that the first bot won alone."""
    lead: float
    """Its mean lead in points over the other seats."""
    margin: float | None
    """With 95% confidence the true lead is no further from `lead`. None for one set of deals."""


@dataclass(frozen=True)
class Contest:
    ruleset: str
    bot: str
    other: str
    options: Mapping[str, bool | int | str | None] | None = None

    def seeds(self, seed: int, games: int) -> list[str]:
        """One for each set of deals, enough for so many games. Raises Refused or BotFault."""
        for name in (self.bot, self.other):
            _load(name)
        sides = set(_sides(Table(self.ruleset, self.options)))
        return [f"{seed}-{number}" for number in range(0, games, len(sides))]

    def play_all(self, seeds: Sequence[str]) -> Iterator[list[Outcome]]:
        """In order, on all cores. Raises BotFault."""
        pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_print_to_stderr)
        try:
            yield from pool.map(self.play, seeds, chunksize=1 + len(seeds) // 1000)
        except BrokenProcessPool:
            raise BotFault("A bot's process died.") from None
        finally:
            pool.shutdown(cancel_futures=True)

    def play(self, seed: str) -> list[Outcome]:
        """That set of deals once in every position. Raises BotFault."""
        start, outcomes = Table(self.ruleset, self.options, seed=seed), []
        sides = _sides(start)
        for side in sorted(set(sides)):
            ours = [its == side for its in sides]
            random.seed(seed)  # so that a bot which draws lots does the same again
            result = self._finish(start.copy(), [self.bot if own else self.other for own in ours])
            others = [score for score, own in zip(result["scores"], ours, strict=True) if not own]
            lead = result["scores"][ours.index(True)] - statistics.fmean(others)
            outcomes.append(Outcome([place == 1 for place in result["places"]] == ours, lead))
        return outcomes

    def _finish(self, table: Table, names: list[str]) -> Json:
        players = [_load(name) for name in names]
        for _ in range(MOST_ACTIONS):
            if table.over:
                return table.result or {}
            seat = table.to_act[0]
            try:
                action = players[seat](table, seat)
            except Exception, SystemExit:
                what = f"raised an error:\n{traceback.format_exc(-20).rstrip()}"
                raise self._fault(names[seat], what, table, seat) from None
            try:
                table.act(seat, action)
            except Refused as refused:
                what = f"chose {action!r}, which is refused: {refused}"
                raise self._fault(names[seat], what, table, seat) from None
        raise self._fault(names[seat], "does not get on with the game.", table, seat)

    def _fault(self, name: str, what: str, table: Table, seat: int) -> BotFault:
        view = table.view(seat)
        return BotFault(
            f"{name} {what}\n"
            f"Table: Table({self.ruleset!r}, {dict(self.options or {})}, seed={table.seed!r})\n"
            f"Position: seat {seat} in deal {view['deal']['number']}, after event {view['seq']}, "
            f"holding {' '.join(view['hand'])}\n"
            f"View: {json.dumps(view)}"
        )


def score(sets: Sequence[Sequence[Outcome]]) -> Score:
    """Games on the same deals are not independent, so the margin is over the sets."""
    firsts = [outcome.first for outcomes in sets for outcome in outcomes]
    leads = [statistics.fmean(outcome.lead for outcome in outcomes) for outcomes in sets]
    margin = 1.96 * statistics.stdev(leads) / len(leads) ** 0.5 if len(leads) > 1 else None
    return Score(len(firsts), statistics.fmean(firsts), statistics.fmean(leads), margin)


def _print_to_stderr() -> None:
    """What a bot prints must not get into the score's JSON."""
    sys.stdout = sys.stderr


def _sides(table: Table) -> list[int]:
    return [seat["side"] for seat in table.view()["seats"]]


def _load(name: str) -> _Player:
    if name == "expert" and not compiled.is_installed():
        raise BotFault(compiled.MISSING)
    if name in LEVELS:
        return lambda table, seat: table.house_bot(seat, name)
    if ":" not in name:
        raise BotFault(f"There is no bot {name!r}. Give {', '.join(LEVELS)} or module:function.")
    module, _, function = name.partition(":")
    try:
        bot = pkgutil.resolve_name(f"{module.removesuffix('.py').replace('/', '.')}:{function}")
    except Exception as error:
        raise BotFault(f"{name} cannot be loaded: {error!r}") from None
    if not callable(bot):
        raise BotFault(f"{name} is not a function.")
    return lambda table, seat: bot(table.view(seat))
