"""Remedies in tricks, replies, and hands that are copied from a real table."""

import msgspec
import pytest

from domain.events.director import AdjustScore, SettleClaim, TransferTricks
from domain.events.game import Seat, SetDeal
from domain.game.aggregate import fold
from domain.game.chain import GENESIS, seal
from domain.game.commands import Act, MakeRuling
from domain.game.rescoring import seq_before_scoring
from domain.rules.turn import legal, may
from domain.rulesets import RULESETS
from domain.search.solver import Worth
from domain.state.results import official
from projections.audit import audit
from projections.audit.warnings import warnings
from projections.records.record import with_hash
from projections.records.verify import verify_events
from tests.domain.table import DIRECTOR, Table, creation, player


def hashed(table):
    return [msgspec.json.decode(with_hash(one)) for one in seal(GENESIS, table.log)]


def ruling(table, remedy, **fields):
    seq = seq_before_scoring(table.log, remedy)
    unscored = fold(table.log[:seq]) if seq else None
    return MakeRuling(0, DIRECTOR, "upheld", "00", remedy=remedy, unscored=unscored, **fields)


def claimed(ruleset, tricks, **options):
    """Seat 0 leads, claims, and is believed. Gives the claim's seq too."""
    table = Table(creation(ruleset, {"first_dealer": 3} | options))
    seq = table.game.seq + 1
    return table.claim(0, tricks), seq


def test_the_ruleset_scores_a_settled_claim():
    table, claim = claimed("triomphe", 5, robbing=False)
    assert table.game.scores == (2, 0, 2, 0)
    table.must(ruling(table, SettleClaim(claim, 4)))
    assert official(table.game).scores == (1, 0, 1, 0)
    assert verify_events(hashed(table)).fault is None


def test_remedies_in_one_deal_build_on_each_other_and_are_undone_from_the_last():
    table, claim = claimed("trumps", 10, hands=2)
    first = table.must(ruling(table, SettleClaim(claim, 9)))[0].seq
    second = table.must(ruling(table, TransferTricks(1, giver=2, to=1, tricks=2)))[0].seq
    assert official(table.game).scores == (7, 6, 7, 6)
    assert "Supersede it first" in table.attempt(ruling(table, None, supersedes=first)).detail
    table.must(ruling(table, TransferTricks(1, giver=0, to=3, tricks=1), supersedes=second))
    assert official(table.game).scores == (8, 5, 8, 5)
    assert verify_events(hashed(table)).fault is None


def test_a_record_whose_ruling_has_other_points_does_not_verify():
    table, claim = claimed("trumps", 10)
    (made,) = table.must(ruling(table, SettleClaim(claim, 9)))
    forged = msgspec.structs.replace(made.data, scored=AdjustScore(1, (0, 13, 0, 13)))
    table.log[-1] = msgspec.structs.replace(made, data=forged)
    assert verify_events(hashed(table)).fault.seq == made.seq


@pytest.mark.parametrize(
    ("remedy", "cause"),
    [
        (lambda claim: SettleClaim(claim, 14), "Only 13 tricks"),
        (lambda claim: SettleClaim(claim - 1, 3), "accepted `claim`"),
        (lambda claim: SettleClaim(9999, 3), "accepted `claim`"),
        (lambda _: TransferTricks(2, 0, 1, 1), "has been scored"),
        (lambda _: TransferTricks(1, 0, 2, 1), "one side to another"),
        (lambda _: TransferTricks(1, 1, 0, 4), "won only 3"),
        (lambda _: TransferTricks(1, 0, 7, 1), "seats are 0 to 3"),
    ],
)
def test_a_remedy_that_the_deal_cannot_bear_is_refused(remedy, cause):
    table, claim = claimed("trumps", 10, hands=2)
    assert cause in table.attempt(ruling(table, remedy(claim))).detail


def test_a_claim_is_not_cut_down_where_it_matters_who_takes_the_rest():
    table, claim = claimed("trumps-individual", 13)
    assert "who takes the rest" in table.attempt(ruling(table, SettleClaim(claim, 12))).detail


@pytest.mark.parametrize(
    ("ruleset", "tricks", "points", "warned"),
    [
        ("trumps", 10, (88, 5, 88, 5), True),
        ("trumps", 10, (8, 5, 8, 5), False),
        ("triomphe", 5, (1, 1, 1, 1), True),
        ("triomphe", 5, (0, 1, 0, 1), False),
    ],
)
def test_points_that_the_deal_cannot_give_get_a_warning(ruleset, tricks, points, warned):
    table, _ = claimed(ruleset, tricks, **({"robbing": False} if ruleset == "triomphe" else {}))
    found = list(warnings(table.game, ruling(table, AdjustScore(1, points)), None))
    assert len(found) == warned


@pytest.mark.parametrize("key", RULESETS)
def test_a_transcript_in_any_ruleset_takes_a_revoke_which_the_audit_finds(key):
    for secret in (f"{number:02x}" * 32 for number in range(20)):
        dealt = Table(creation(key, secret=secret)).game.deal.dealt
        deals, seats = (
            (SetDeal(dealt.hands, dealt.dealer, dealt.stock),),
            (Seat("p0"),) * len(dealt.hands),
        )
        table, revokes = Table(creation(key, deals=deals, seats=seats, transcript=True)), []
        while not table.game.ended:
            wrong = [one for one in may(table.game, table.turn) if hasattr(one, "card")]
            wrong = [one for one in wrong if type(one).__name__ == "PlayCard"][:1]
            chosen = (wrong or legal(table.game, table.turn))[0]
            revokes += [table.game.seq + 1] * len(wrong)
            table.must(Act(0, player(0), chosen, table.turn))
        if revokes:
            break
    found = audit(hashed(table), lambda game, seat: Worth(None, None))
    assert [one.seq for one in found.findings if one.kind == "revoke"] == revokes != []
    assert (len(table.game.sheet), found.verification.verified) == (1, True)


def test_a_transcript_of_trix_has_any_king_and_takes_a_pass_with_a_card_to_lay():
    hands = Table(creation("trix")).game.deal.dealt.hands
    king = next(
        seat for seat, hand in enumerate(hands) if {"JS", "JH"} & set(hand) and "7H" not in hand
    )
    deals = (SetDeal(hands, declarer=king),)
    table = Table(creation("trix", deals=deals, seats=(Seat("p0"),) * 4, transcript=True))
    table.act(king, "choose_contract", contract="trix")
    table.act(king, "pass")
    (finding,) = audit(hashed(table), None).findings
    assert (finding.kind, finding.seat, "had to lay" in finding.detail) == ("revoke", king, True)
