"""What the directors decided, in words. Their reasons are not in the log."""

from collections.abc import Iterator, Sequence

from domain.events.director import (
    AdjustScore,
    Forfeited,
    GivePenalty,
    OrderRedeal,
    RulingMade,
    SeatSubstituted,
    VoidGame,
)
from projections.audit.findings import Finding, Moment


def rulings(history: Sequence[Moment]) -> Iterator[Finding]:
    for moment in history:
        match moment.event.data:
            case RulingMade() as made:
                ruling = next(r for r in history[-1].after.rulings if r.seq == moment.event.seq)
                later = ruling.superseded_by
                appeal = "" if later is None else f" Ruling {later} supersedes this."
                yield moment.finding("ruling", f"A director {_decision(made)}.{appeal}")
            case SeatSubstituted(seat=seat):
                yield moment.finding(
                    "ruling", f"A director gave seat {seat} to a substitute.", seat
                )
            case Forfeited(seats=seats):
                named = ", ".join(f"seat {seat}" for seat in seats)
                yield moment.finding("ruling", f"A director declared a forfeit by {named}.")


def _decision(made: RulingMade) -> str:
    verdict = "ruled" if made.dispute is None else f"{made.verdict} dispute {made.dispute}"
    match made.remedy:
        case AdjustScore(deal=deal, points=points):
            return f"{verdict}, and set the points of deal {deal} to {list(points)}"
        case GivePenalty(seat=seat, points=lost):
            return f"{verdict}, and gave seat {seat} a penalty of {lost}"
        case OrderRedeal():
            return f"{verdict}, and ordered a redeal"
        case VoidGame():
            return f"{verdict}, and voided the game"
    return f"{verdict}, with no remedy"
