"""The examples of the API's reference."""

from msgspec.structs import asdict, replace

from domain.events.director import GivePenalty
from projections.audit import Audit, Verification
from projections.audit.findings import Finding
from projections.bridge.report import BoardFinding, BoardReport
from projections.records.verify import Contribution
from service.features.directors.shapes import (
    Dispute,
    DisputeRequest,
    QueuedDispute,
    Ruling,
    RulingRequest,
)
from service.features.directors.statements import Statement
from service.features.games.routes.examples import EVENTS, GAME, NAMES, RIVAL

_AT = EVENTS[-1].at
_STATEMENT = Statement(RIVAL, 1, bytes(range(16)), "Seat 2 did not follow suit.")
_REASON = Statement("mj4gc3lqnrsxi33l", 1, bytes(range(16, 32)), "Seat 2 held a spade.")
_REVOKE = "Seat 2 played 4D to trick 1, but had to play one of 9S. Nobody claimed it."

DISPUTE_REQUEST = DisputeRequest(12, _STATEMENT.text)
RULING_REQUEST = RulingRequest("upheld", _REASON.text, 20, GivePenalty(2, 2, 1))

DISPUTE = Dispute(
    game=GAME,
    seq=20,
    at=_AT,
    player=_STATEMENT.author,
    name=NAMES[RIVAL],
    seat=1,
    event=12,
    status="open",
    stops_clock=True,
    ruling=None,
    statement=_STATEMENT.text,
    statement_state="shown",
    salt=_STATEMENT.salt.hex(),
    digest=_STATEMENT.digest,
)
WITHDRAWN = replace(DISPUTE, status="withdrawn")
QUEUED = QueuedDispute(**asdict(DISPUTE), ruleset="trumps", tournament=None)
RULING = Ruling(
    game=GAME,
    seq=22,
    at=_AT,
    director=_REASON.author,
    name="Director",
    verdict="upheld",
    dispute=20,
    remedy=RULING_REQUEST.remedy,
    supersedes=None,
    superseded_by=None,
    reason=_REASON.text,
    reason_state="shown",
    salt=_REASON.salt.hex(),
    digest=_REASON.digest,
)
AUDIT = Audit(
    game=GAME,
    seq=21,
    verification=Verification(True, None, [Contribution(2, 1, _STATEMENT.author)], False, False),
    findings=[Finding("revoke", 12, _REVOKE, deal=1, seat=2, card="4D", play_index=1)],
    claims=[],
    boards=[
        BoardReport(
            0, "1", None, None, "H", [1, 3], [BoardFinding("revoke", _REVOKE, 1, 2, "4D")], None
        )
    ],
)
