"""Seats that ran out of time, or took far longer than they usually do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import median_low

from domain.actions import name_of
from domain.events.game import Resigned
from domain.game.intent import action_behind
from domain.rules.turn import to_act
from domain.time import millis
from projections.audit.findings import Finding, Moment

LONG_THINK_RATIO = 8
"""Against the median of the same seat's thinks in this game."""
SHORTEST_LONG_THINK = 5_000


def timeouts(history: Iterable[Moment]) -> Iterator[Finding]:
    for moment in history:
        data = moment.event.data
        if moment.event.by.type != "clock" or not (action := action_behind(data)):
            continue
        seat = _seat_of(moment)
        if isinstance(data, Resigned):
            detail = f"Seat {seat} stayed away for so long that the game was given up."
        else:
            detail = f"Seat {seat} ran out of time, and the clock chose `{name_of(action)}`."
        yield moment.finding("timeout", detail, seat)


def long_thinks(history: Iterable[Moment]) -> Iterator[Finding]:
    thinks = defaultdict(list)
    for moment in history:
        chosen = moment.event.by.type == "player" and action_behind(moment.event.data)
        if chosen and (seat := _seat_of(moment)) in to_act(moment.before):
            thinks[seat].append((moment, _time_used(moment)))
    for seat, own in thinks.items():
        usual = median_low(used for _, used in own)
        for moment, used in own:
            if used >= max(SHORTEST_LONG_THINK, LONG_THINK_RATIO * usual):
                detail = f"Seat {seat} took {used / 1000:.1f} s, and usually {usual / 1000:.1f} s."
                yield moment.finding("long_think", detail, seat)


def _seat_of(action: Moment) -> int:
    seat: int = getattr(action.event.data, "seat")  # noqa: B009 (every action's event has one)
    return seat


def _time_used(moment: Moment) -> int:
    """On the seat's clock, which stands still for a dispute or an outage."""
    since, until = millis(moment.before.clock), millis(moment.event.at)
    used = 0
    for pause in sorted(moment.before.pauses, key=lambda pause: pause.start):
        used += max(0, min(pause.start, until) - since)
        since = max(since, pause.end)
    return used + max(0, until - since)
