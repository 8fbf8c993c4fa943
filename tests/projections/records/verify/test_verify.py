from copy import deepcopy

import pytest

from domain.actions import Resign
from domain.cards.deck import cards_of
from domain.events.base import CLOCK, GAME
from domain.events.director import AdjustScore, GivePenalty, OrderRedeal, VoidGame
from domain.game.aggregate import fold
from domain.game.commands import (
    Abandon,
    CallOff,
    Forfeit,
    GiveTimeBack,
    LeaveSeat,
    Look,
    MakeRuling,
    OpenDispute,
    Release,
    Substitute,
    TakeSeat,
    WithdrawDispute,
)
from domain.rules.turn import legal
from domain.rulesets import RULESETS
from projections.records.checkpoint import Signer
from tests.projections.logs import (
    DIRECTOR,
    NOON,
    SIGNER,
    Played,
    failure,
    first,
    player,
    rechained,
    verdict_on,
)

ONE_DEAL = {"options": {"hands": 1}}
STRANGER = Signer(bytes(32))
DIGEST = "ab" * 32
HONEST = Played(entropy=(0, 2), **ONE_DEAL).play()
LAST = HONEST.game.seq


@pytest.fixture
def record():
    return HONEST.record()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_honest_game_verifies_whatever_its_seats_get_up_to(ruleset):
    tables = [{"enforcement": "table"}] if "enforcement" in RULESETS[ruleset].defaults else []
    for seed, options in enumerate([{}, *tables]):
        played = Played(ruleset, entropy=(1,), options=options).play(seed, mischief=0.2)
        verdict = verdict_on(played.record(), keys=[SIGNER.public_key])
        assert verdict.fault is None
        assert verdict.game == played.game


def test_all_that_directors_and_the_house_do_verifies():
    played = Played(options={"hands": 3}, turn_seconds=5, directors=("director",), embargo=True)
    played.step(by=CLOCK, after=5000)
    played.do(GiveTimeBack, GAME, NOON, NOON + 500)
    played.do(WithdrawDispute, player(1), played.do(OpenDispute, player(1), 3, DIGEST))
    played.do(Look, DIRECTOR)
    dispute = played.do(OpenDispute, player(2), 3, DIGEST)
    played.do(MakeRuling, DIRECTOR, "upheld", DIGEST, dispute, OrderRedeal())
    played.do(MakeRuling, DIRECTOR, "upheld", DIGEST, remedy=GivePenalty(1, 2))
    played.do(Substitute, DIRECTOR, 3, "late")
    played.play(turns=55).do(Forfeit, DIRECTOR, (0,))
    played.do(Release, GAME)
    adjusted = AdjustScore(2, (1, 0, 1, 0))
    ruling = played.do(MakeRuling, DIRECTOR, "upheld", DIGEST, remedy=adjusted)
    played.do(MakeRuling, DIRECTOR, "upheld", DIGEST, remedy=VoidGame(), supersedes=ruling)
    assert failure(played.record()) is None


def test_a_game_verifies_however_it_ends():
    resigned, abandoned = Played(), Played()
    resigned.act(1, Resign())
    abandoned.do(Abandon, CLOCK)
    called_off = Played(imported=True)
    called_off.do(CallOff, GAME)
    for played in (resigned, abandoned, called_off):
        assert played.game.released
        assert failure(played.record()) is None


def test_an_unfinished_game_verifies():
    verdict = verdict_on(Played().play(turns=9).record())
    assert (verdict.fault, verdict.game.status) == (None, "playing")


def changed(events, at):
    events[at]["at"] = "2030-01-01T00:00:00.000Z"


def dropped(events, at):
    del events[at]


def swapped(events, at):
    events[at : at + 2] = events[at : at + 2][::-1]


def added(events, at):
    events.insert(at, events[at - 1])


def truncated(events, at):
    del events[at:]


def annotated(events, at):
    events[at]["data"]["note"] = "harmless"


def rehashed(events, at):
    events[at]["hash"] = "00" * 32


@pytest.mark.parametrize(
    "tamper", [changed, dropped, swapped, added, truncated, annotated, rehashed]
)
def test_tampering_with_any_event_fails_at_its_seq(record, tamper):
    for at in range(LAST - (tamper is swapped)):
        events = list(record["events"])
        events[at] = deepcopy(events[at])
        tamper(events, at)
        assert failure(record | {"events": events})[0] == at + 1


def test_a_lawful_event_added_after_the_checkpoint_fails_as_unsigned(record):
    played = Played(entropy=(0, 2), **ONE_DEAL).play()
    played.do(MakeRuling, DIRECTOR, "upheld", DIGEST, remedy=VoidGame())
    assert failure(record | {"events": played.record()["events"]}) == (LAST + 1, "signature")


def test_an_illegal_play_fails_though_the_chain_was_recomputed(record):
    for event in record["events"][1:]:
        if event["data"]["type"] == "card_played":
            before, seat = fold(HONEST.events[: event["seq"] - 1]), event["data"]["seat"]
            lawful = {action.card for action in legal(before, seat)}
            if revokes := set(cards_of(before.current.hands[seat])) - lawful:
                event["data"]["card"] = min(revokes)
                break
    fault = verdict_on(rechained(record)).fault
    assert (fault.seq, fault.check) == (event["seq"], "rules")
    assert "must_follow_suit" in fault.detail


def test_a_stacked_deal_fails_though_the_chain_was_recomputed(record):
    dealt = first(record, "dealt")
    north, east = dealt["data"]["hands"][:2]
    north[0], east[0] = east[0], north[0]
    assert failure(rechained(record)) == (dealt["seq"], "shuffle")


@pytest.mark.parametrize(
    ("kind", "change", "check"),
    [
        ("game_created", lambda e: e["data"].update(secret="11" * 32), "commitment"),
        ("game_created", lambda e: e["data"].update(hand_set=True), "rules"),
        ("game_created", lambda e: e["data"].update(rules_version=99), "rules"),
        ("game_released", lambda e: e["data"].update(secret="11" * 32), "commitment"),
        ("cut_won", lambda e: e["data"].update(seat=(e["data"]["seat"] + 1) % 4), "shuffle"),
        ("dealt", lambda e: e["data"].update(salt="00" * 16), "rules"),
        ("trick_won", lambda e: e["data"].update(seat=(e["data"]["seat"] + 1) % 4), "rules"),
        ("deal_scored", lambda e: e["data"].update(points=[9, 0, 9, 0]), "rules"),
        ("game_ended", lambda e: e["data"].update(places=[1, 1, 1, 1]), "rules"),
        ("card_played", lambda e: e["by"].update(id="stranger"), "rules"),
        ("card_played", lambda e: e.update(by={"type": "bot"}), "rules"),
        ("card_played", lambda e: e.update(at="2001-01-01T00:00:00.000Z"), "rules"),
        ("card_played", lambda e: e["data"].update(note="harmless"), "rules"),
    ],
)
def test_a_forged_fact_fails_at_its_seq(record, kind, change, check):
    event = first(record, kind)
    change(event)
    assert failure(rechained(record)) == (event["seq"], check)


def test_dropping_a_player_s_entropy_fails_at_the_first_shuffle(record):
    del record["events"][2]["data"]["entropy"]
    seq, check = failure(rechained(record))
    assert (check, seq <= first(record, "dealt")["seq"]) == ("shuffle", True)


def test_a_record_that_stops_inside_an_append_fails_at_the_missing_event(record):
    del record["events"][-1]
    assert failure(rechained(record)) == (LAST, "rules")


def test_the_clock_may_not_act_before_the_time_is_up():
    played = Played(turn_seconds=5)
    played.do(OpenDispute, player(1), 3, DIGEST)
    seq = played.step(by=CLOCK, after=3999)
    assert failure(played.record()) == (seq, "rules")


def test_a_record_signed_by_another_key_fails_only_against_a_key(record):
    forged = rechained(record, STRANGER)
    assert failure(forged) is None
    assert failure(forged, keys=[SIGNER.public_key]) == (LAST, "signature")


@pytest.mark.parametrize(
    "change",
    [
        {"signature": "00" * 64},
        {"signature": "nonsense"},
        {"public_key": STRANGER.public_key},
        {"hash": "00" * 32},
        {"id": "another"},
    ],
)
def test_a_checkpoint_that_was_changed_fails(record, change):
    record["checkpoint"] |= change
    assert failure(record) == (LAST, "signature")


def test_a_lawful_rewrite_fails_against_the_old_checkpoint():
    honest, other = Played().play(1, turns=8), Played().play(2, turns=8)
    assert failure(honest.record() | {"events": other.record()["events"]})[1] == "signature"


def test_a_receipt_exposes_a_history_that_the_server_rewrote_and_signed_again():
    honest = Played(**ONE_DEAL).play(1, turns=8)
    receipt = honest.checkpoint()
    rewritten = Played(**ONE_DEAL).play(2).record()
    assert failure(honest.play().record(), receipts=[receipt]) is None
    assert failure(rewritten, keys=[SIGNER.public_key]) is None
    assert failure(rewritten, receipts=[receipt]) == (receipt.seq, "receipt")


def test_a_receipt_exposes_a_record_that_was_cut_short_and_signed_again():
    short = Played().play(turns=4)
    later = Played().play(turns=8).checkpoint()
    assert failure(short.record(), receipts=[later]) == (short.game.seq + 1, "receipt")


def test_a_receipt_must_be_for_this_game_and_by_a_trusted_key(record):
    head = bytes.fromhex(record["events"][4]["hash"])
    assert failure(record, receipts=[SIGNER.sign("another", 5, head)]) == (5, "receipt")
    rotated = [STRANGER.sign("g1", 5, head)]
    assert failure(record, receipts=rotated, keys=[SIGNER.public_key]) == (5, "receipt")
    assert failure(record, receipts=rotated, keys=[SIGNER.public_key, STRANGER.public_key]) is None


def test_the_creator_s_entropy_does_not_count_as_given_after_the_commitment(record):
    assert [(one.seq, one.seat, one.player) for one in verdict_on(record).entropy] == [(3, 2, "p2")]


def test_entropy_follows_its_giver_through_a_draw_for_partners():
    played = Played("triunfo", entropy=(1, 2, 3), options={"draw_partners": True})
    assert first(played.record(), "reseated")["data"]["order"] != [0, 1, 2, 3]
    given = verdict_on(played.record()).entropy
    assert [played.game.seats[one.seat].player for one in given] == ["p1", "p2", "p3"]


def test_the_entropy_of_a_player_who_got_up_again_has_no_seat():
    class Unfilled(Played):
        def do(self, command, by, *args, **named):
            if by != player(3):
                super().do(command, by, *args, **named)

    played = Unfilled(entropy=(1,))
    played.do(LeaveSeat, player(1))
    played.do(TakeSeat, player(7), entropy=DIGEST)
    given = verdict_on(played.record()).entropy
    assert [(one.player, one.seat) for one in given] == [("p1", None), ("p7", 1)]
