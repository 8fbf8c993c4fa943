"""A game's deals in the form that an import's report gives its boards."""

from collections.abc import Iterable, Sequence

from domain.state.deal import Deal
from projections.audit.claims import ClaimReview
from projections.audit.findings import Finding, Moment
from projections.bridge.report import BoardClaim, BoardFinding, BoardReport


def boards(
    history: Sequence[Moment], faults: Iterable[Finding], claims: Iterable[ClaimReview]
) -> list[BoardReport]:
    """A board's `claim` is its last, with totals for the side that made it."""
    at_their_end = {game.deal.dealt.number: game for _, _, game in history if game.deal}
    reports = {
        number: _report(game.current, game.created.imported)
        for number, game in at_their_end.items()
    }
    for fault in sorted(faults, key=lambda fault: fault.seq):
        if fault.deal and fault.kind in ("revoke", "lead_out_of_turn"):
            found = BoardFinding(fault.kind, fault.detail, fault.play_index, fault.seat, fault.card)
            reports[fault.deal].findings.append(found)
    for claim in claims:
        best = None if claim.best_tricks is None else claim.won + claim.best_tricks
        reports[claim.deal].claim = BoardClaim(claim.won + claim.tricks, best, claim.line)
    return list(reports.values())


def _report(deal: Deal, imported: bool) -> BoardReport:
    return BoardReport(
        index=deal.dealt.number - 1,
        board=str(deal.dealt.board),
        room=None,
        # An import seats the declarer as the dealer, so that the right seat leads.
        declarer=deal.dealer if imported else deal.declarer,
        trump=deal.trump or "none",
        trick_winners=deal.winners,
        findings=[],
        claim=None,
    )
