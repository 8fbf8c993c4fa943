"""The audit of a game: what a director would want to look at, each with its event."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from domain.events import Event
from domain.events.game import GameCreated
from domain.game.creation import new_game
from projections.audit import claims, faults, timing
from projections.audit.boards import boards
from projections.audit.claims import ClaimReview, Solve
from projections.audit.findings import Finding, moments
from projections.audit.rulings import rulings
from projections.bridge.report import BoardReport
from projections.records.verify import Contribution, Fault, verify_events


class Verification(Struct):
    """What `triomphe verify` would say of the log, the signature apart."""

    verified: Annotated[bool, Meta(description="The chain, the deals and the rules all hold.")]
    fault: Fault | None
    entropy: list[Contribution]
    hand_set: bool
    secret_given: bool


class Audit(Struct):
    """The findings on a game, up to the event at `seq`."""

    game: str
    seq: int
    verification: Verification
    findings: Annotated[list[Finding], Meta(description="In the order of their events.")]
    claims: Annotated[list[ClaimReview], Meta(description="Every claim, sound or not.")]
    boards: Annotated[
        list[BoardReport], Meta(description="Each deal, as the report of an import has it.")
    ]


def audit(events: Sequence[dict[str, Any]], solve: Solve) -> Audit:
    """`events` are whole, and have their hashes."""
    typed = msgspec.convert(events, list[Event])
    created = typed[0].data
    assert isinstance(created, GameCreated)
    verdict = verify_events(events)
    fault, history = verdict.fault, moments(typed)
    reviews = claims.reviews(history, solve)
    in_play = [*faults.unclaimed_revokes(history), *faults.leads_out_of_turn(history)]
    findings = [
        *in_play,
        *claims.differences(reviews, from_a_file=new_game(typed[0]).is_from_a_file),
        *timing.timeouts(history),
        *timing.long_thinks(history),
        *rulings(history),
        *([Finding("unverified", fault.seq, fault.detail)] if fault else []),
    ]
    return Audit(
        game=created.id,
        seq=len(events),
        verification=Verification(
            fault is None, fault, verdict.entropy, created.hand_set, created.secret_given
        ),
        findings=sorted(findings, key=lambda finding: finding.seq),
        claims=reviews,
        boards=boards(history, in_play, reviews),
    )
