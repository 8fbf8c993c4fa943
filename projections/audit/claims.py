"""Each claim beside what best play would have given."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.events.deal import ClaimMade, ClaimRejected, ClaimSettled, ClaimWithdrawn
from domain.search.solver import Worth, points_as_claimed
from domain.state.deal import Play
from domain.state.game import Game
from projections.audit.findings import Finding, Moment

type Solve = Callable[[Game, int], Worth]
type ClaimOutcome = Literal["accepted", "rejected", "withdrawn", "unanswered"]

_OUTCOMES: dict[type, ClaimOutcome] = {
    ClaimSettled: "accepted",
    ClaimRejected: "rejected",
    ClaimWithdrawn: "withdrawn",
}


class ClaimReview(Struct):
    """The claim made at `seq`. Best play has all the cards open, and every other side against."""

    seq: int
    deal: int
    seat: int
    outcome: ClaimOutcome
    won: Annotated[int, Meta(description="The tricks that the seat's side had by then.")]
    tricks: Annotated[int, Meta(description="How many of the rest it claimed.")]
    best_tricks: Annotated[
        int | None, Meta(description="How many it can be sure of; null when not solved.")
    ]
    points: Annotated[int, Meta(description="The seat's points for the deal, as claimed.")]
    best_points: Annotated[
        int | None, Meta(description="Those that it can be sure of; null when not solved.")
    ]
    line: Annotated[
        list[Play] | None,
        Meta(description="Plays that hold the claim to its worth, if that is less than claimed."),
    ] = None


def reviews(history: Iterable[Moment], solve: Solve) -> list[ClaimReview]:
    made: list[tuple[Game, ClaimMade]] = []
    outcomes: dict[int, ClaimOutcome] = {}
    for _, event, after in history:
        if isinstance(event.data, ClaimMade):
            made.append((after, event.data))
        elif type(event.data) in _OUTCOMES:
            outcomes[made[-1][0].seq] = _OUTCOMES[type(event.data)]
    # The solver may run out of time, and the latest claim is the likeliest to be in dispute.
    latest_first = [
        _review(game, claim, outcomes.get(game.seq, "unanswered"), solve(game, claim.seat))
        for game, claim in reversed(made)
    ]
    return latest_first[::-1]


def differences(claims: Iterable[ClaimReview], *, from_a_file: bool) -> Iterator[Finding]:
    for claim in claims:
        what, how = f"Seat {claim.seat}'s claim was {claim.outcome}", "claimed"
        if from_a_file:
            what, how = f"Seat {claim.seat}'s result is the one in the file", "recorded"
        pairs = (
            ("tricks", claim.tricks, claim.best_tricks),
            ("points", claim.points, claim.best_points),
        )
        if differing := [
            f"{unit} {claimed} as {how} and {best} with best play"
            for unit, claimed, best in pairs
            if best not in (None, claimed)
        ]:
            detail = f"{what}: {'; '.join(differing)}."
            yield Finding("claim", claim.seq, detail, claim.deal, claim.seat)
        if unsolved := [unit for unit, _, best in pairs if best is None]:
            detail = (
                f"{what}. Its {' and '.join(unsolved)} "
                "with best play are not known: the search reached its limit."
            )
            yield Finding("unsolved_claim", claim.seq, detail, claim.deal, claim.seat)


def _review(game: Game, claim: ClaimMade, outcome: ClaimOutcome, worth: Worth) -> ClaimReview:
    return ClaimReview(
        seq=game.seq,
        deal=game.current.dealt.number,
        seat=claim.seat,
        outcome=outcome,
        won=game.rules.by_side(game.current.won)[claim.seat],
        tricks=claim.tricks,
        best_tricks=worth.tricks,
        points=points_as_claimed(game, claim.seat, claim.tricks),
        best_points=worth.points,
        line=worth.line,
    )
