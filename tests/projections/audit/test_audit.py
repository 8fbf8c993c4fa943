from domain.actions import (
    AcceptClaim,
    Claim,
    ClaimRevoke,
    CorrectRevoke,
    PlayCard,
    RejectClaim,
)
from domain.cards.deck import cards_of, of_suit
from domain.events.base import CLOCK
from domain.events.director import GivePenalty
from domain.events.game import SetDeal
from domain.game.commands import Abandon, MakeRuling, OpenDispute, WithdrawDispute
from domain.search import solver
from domain.search.solver import Worth
from projections.audit import audit
from tests.projections.logs import DIRECTOR, Played, first, player, rechained

DIGEST = "ab" * 32


def at_a_table(**options):
    """A suit each, but that seats 0 and 1 have swapped twos. Seat 0 leads, and clubs are trumps."""
    spades, hearts, diamonds, clubs = (cards_of(of_suit(suit)) for suit in "SHDC")
    spades[-1], hearts[-1] = hearts[-1], spades[-1]
    deal = SetDeal(tuple(map(tuple, (spades, hearts, diamonds, clubs))), dealer=3, trump="C")
    return Played(options={"hands": 1, "enforcement": "table", **options}, deals=(deal,))


def with_a_revoke():
    played = at_a_table()
    played.act(0, PlayCard("AS"))
    return played, played.act(1, PlayCard("AH"))


def report(played, solve=solver.worth):
    return audit(played.record()["events"], solve)


def found(played, **how):
    return [(one.kind, one.seq, one.seat) for one in report(played, **how).findings]


def test_an_ordinary_game_has_no_findings():
    played = Played(options={"hands": 2}, entropy=(3,)).play()
    audited = report(played)
    assert (audited.findings, audited.claims, audited.seq) == ([], [], played.game.seq)
    assert (audited.verification.verified, audited.verification.hand_set) == (True, False)
    assert [one.seat for one in audited.verification.entropy] == [3]
    won = [e["data"]["seat"] for e in played.record()["events"] if e["data"]["type"] == "trick_won"]
    assert [board.trick_winners for board in audited.boards] == [won[:13], won[13:]]


def test_a_revoke_that_nobody_claimed_is_found_at_its_card():
    played, seq = with_a_revoke()
    audited = report(played.play())
    (revoke,) = audited.findings
    assert (revoke.kind, revoke.seq, revoke.seat, revoke.card) == ("revoke", seq, 1, "AH")
    assert "2S" in revoke.detail
    assert [(one.kind, one.play_index) for one in audited.boards[0].findings] == [("revoke", 1)]
    assert audited.verification.hand_set


def test_a_revoke_that_was_claimed_or_taken_back_is_not_a_finding():
    claimed, corrected = with_a_revoke()[0], with_a_revoke()[0]
    claimed.play(turns=2).act(0, ClaimRevoke(1, 1, "penalty"))
    corrected.act(1, CorrectRevoke())
    assert found(claimed) == found(corrected) == []


def test_an_unfounded_claim_does_not_hide_a_revoke():
    played, seq = with_a_revoke()
    played.play(turns=2).act(0, ClaimRevoke(3, 1, "penalty"))
    assert found(played) == [("revoke", seq, 1)]


def test_a_lead_out_of_turn_is_found_whether_it_stands_or_not():
    for rule in ("stands", "returned"):
        played = at_a_table(lead_out_of_turn=rule)
        seq = played.act(2, PlayCard("AD"))
        assert found(played) == [("lead_out_of_turn", seq, 2)]


def test_only_a_claim_that_differs_from_best_play_is_a_finding():
    played = at_a_table().play(turns=40)
    greedy = played.act(0, Claim(3))
    played.act(1, RejectClaim())
    sound = played.act(3, Claim(3))
    played.act(0, AcceptClaim())
    played.act(2, AcceptClaim())
    audited = report(played)
    assert found(played) == [("claim", greedy, 0)]
    assert [(c.seq, c.outcome, c.tricks, c.best_tricks) for c in audited.claims] == [
        (greedy, "rejected", 3, 0),
        (sound, "accepted", 3, 3),
    ]
    assert (audited.boards[0].claim.claimed, audited.boards[0].claim.best_play) == (13, 13)


def test_a_claim_that_is_not_solved_is_a_finding_of_its_own():
    played = at_a_table()
    played.act(0, Claim(13))
    audited = report(played, solve=lambda game, seat: Worth(None, None))
    assert [(one.kind, one.seat) for one in audited.findings] == [("unsolved_claim", 0)]
    assert [(c.outcome, c.best_tricks) for c in audited.claims] == [("unanswered", None)]


def test_timeouts_and_walking_away_are_found():
    timed, untimed = Played(options={"first_dealer": 0}, turn_seconds=5), at_a_table()
    late, gone = timed.step(by=CLOCK, after=5000), untimed.do(Abandon, CLOCK)
    assert found(timed) == [("timeout", late, 1)]
    assert found(untimed) == [("timeout", gone, 0)]


def test_a_think_is_long_only_beside_the_seat_s_usual_one():
    quick, slow = at_a_table().play(turns=15), at_a_table()
    seq = quick.step(after=8000)
    for _ in range(16):
        slow.step(after=60_000)
    assert found(quick) == [("long_think", seq, 2)]
    assert found(slow) == []


def test_time_spent_on_a_dispute_is_not_thinking():
    played = Played(directors=("director",)).play(turns=16)
    dispute = played.do(OpenDispute, player(1), 3, DIGEST)
    played.do(WithdrawDispute, player(1), dispute, after=300_000)
    played.step()
    assert found(played) == []


def test_rulings_are_found_and_say_when_they_were_superseded():
    played = Played()
    penalty = played.do(MakeRuling, DIRECTOR, "upheld", DIGEST, remedy=GivePenalty(1, 2))
    appeal = played.do(MakeRuling, DIRECTOR, "dismissed", DIGEST, supersedes=penalty)
    assert found(played) == [("ruling", penalty, None), ("ruling", appeal, None)]
    assert f"Ruling {appeal} supersedes" in report(played).findings[0].detail


def test_a_log_that_does_not_verify_is_a_finding():
    record = Played().record()
    dealt = first(record, "dealt")
    dealt["data"]["hands"].reverse()
    audited = audit(rechained(record)["events"], solver.worth)
    assert (audited.verification.verified, audited.verification.fault.check) == (False, "shuffle")
    assert [(one.kind, one.seq) for one in audited.findings] == [("unverified", dealt["seq"])]
