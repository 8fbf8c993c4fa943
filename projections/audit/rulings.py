"""What the directors decided, in words. Their reasons are not in the log."""

from collections.abc import Callable, Iterator, Sequence

from domain.events.base import Actor
from domain.events.director import (
    AdjustScore,
    AverageDeal,
    Forfeited,
    GivePenalty,
    OrderRedeal,
    RulingMade,
    SeatSubstituted,
    SetResult,
    VoidGame,
)
from domain.state.game import Game
from projections.audit.findings import Finding, Moment


def rulings(history: Sequence[Moment]) -> Iterator[Finding]:
    for moment in history:
        match moment.event.data:
            case RulingMade() as made:
                ruling = next(r for r in history[-1].after.rulings if r.seq == moment.event.seq)
                later = ruling.superseded_by
                appeal = "" if later is None else f" Ruling {later} supersedes this."
                decision = decision_words(moment.after, made)
                yield moment.finding("ruling", f"A director {decision}.{appeal}")
            case SeatSubstituted(seat=seat):
                yield moment.finding(
                    "ruling", f"A director gave seat {seat} to a substitute.", seat
                )
            case Forfeited(seats=seats):
                named = ", ".join(f"seat {seat}" for seat in seats)
                yield moment.finding(
                    "ruling", f"{forfeit_words(moment.after, moment.event.by, named)}."
                )


def forfeit_words(game: Game, by: Actor, who: str) -> str:
    """Where the service forfeits, the id of the tournament or the game stands for a director."""
    if by.id == game.created.tournament:
        return f"The game was forfeited by {who}, who left the tournament"
    if by.id == game.id:
        return f"The game was forfeited by {who}, whose account was erased"
    return f"A director declared a forfeit by {who}"


def decision_words(
    game: Game, made: RulingMade, name: Callable[[int], str] = "seat {}".format
) -> str:
    verdict = "ruled" if made.dispute is None else f"{made.verdict} dispute {made.dispute}"
    match made.scored or made.remedy:
        case AdjustScore(deal=deal, points=points):
            return (
                f"{verdict}, and set the points of deal {game.shown_number(deal)} to {list(points)}"
            )
        case GivePenalty(seat=seat, points=lost, deal=deal):
            where = f" in deal {game.shown_number(deal)}" if deal else ""
            return f"{verdict}, and gave {name(seat)} a penalty of {lost}{where}"
        case OrderRedeal():
            return f"{verdict}, and ordered a redeal"
        case SetResult(scores=scores):
            return f"{verdict}, and set the result to {list(scores)}"
        case AverageDeal(deal=board):
            return f"{verdict}, and gave an average for board {board}"
        case VoidGame():
            return f"{verdict}, and voided the game"
    return f"{verdict}, with no remedy"
