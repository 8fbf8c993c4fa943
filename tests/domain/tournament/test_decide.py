from contextlib import contextmanager

import pytest

from domain.events.game import SetDeal
from domain.refusal import RefusedError
from domain.tournament import keys
from domain.tournament.commands import (
    Appoint,
    CloseRound,
    Finish,
    OpenRound,
    Score,
    Start,
    Substitute,
    UploadDeals,
    Withdraw,
)
from domain.tournament.events import TableScored
from tests.domain.tournament.given import SECRET, TWO, Event, result


@contextmanager
def refused(code, saying):
    with pytest.raises(RefusedError, match=saying) as caught:
        yield
    assert caught.value.refusal.code == code


def duplicate(players=4):
    return Event("duplicate", TWO, players, rounds=2, deals_per_round=1)


def test_entries_close_at_the_start():
    event = Event("swiss", TWO, 2).start()
    with refused("illegal_action", "Entries closed"):
        event.enter("late")


def test_entering_again_changes_nothing_and_keeps_the_entropy():
    event = Event("swiss", TWO)
    event.enter("ann", entropy="ab")
    assert event.enter("ann") == []


def test_an_entrants_entropy_changes_the_draw():
    plain, stirred = Event("swiss", TWO, 12), Event("swiss", TWO, 12)
    stirred.enter("p0", entropy="ab")
    assert plain.start().state.entrants != stirred.start().state.entrants


def test_a_partner_is_refused_where_each_plays_alone():
    with refused("illegal_action", "no fixed partnerships"):
        Event("swiss", TWO).enter("ann", "bob")


def test_a_round_robin_has_a_largest_field():
    with refused("seat_taken", "at most 64"):
        Event("round_robin", TWO, 65)


def test_duplicate_needs_two_tables():
    with refused("illegal_action", "needs 4 entrants"):
        duplicate(3).start()


def test_only_the_committed_keys_are_taken():
    event = Event("swiss", TWO, 2)
    with refused("illegal_action", "committed"):
        event.do(Start(keys.round_key(bytes(32), 0)))
    event.start().do(Score((TableScored(1, 1, result((1, 0))),)))
    with refused("illegal_action", "committed"):
        event.do(CloseRound(keys.round_key(SECRET, 2)))


@pytest.mark.parametrize("command", [OpenRound(), Finish()])
def test_nothing_follows_a_round_that_is_still_played(command):
    with refused("illegal_action", "Round 1 is still being played"):
        Event("swiss", TWO, 4).start().do(command)


def test_no_round_follows_the_last():
    with refused("illegal_action", "last round"):
        Event("swiss", TWO, 4).start().play_all().do(OpenRound())


def test_finishing_before_the_start_aborts():
    event = Event("swiss", TWO, 4)
    event.do(Finish())
    with refused("game_over", "aborted"):
        event.start()


@pytest.mark.parametrize("form", ["swiss", "round_robin"])
def test_an_entrant_who_withdraws_is_not_seated_again(form):
    event = Event(form, TWO, 4).start()
    event.do(Withdraw("p0"))
    later = event.play_all().state.rounds[1:]
    assert {("p0" in round_.sat_at, len(round_.byes)) for round_ in later} == {(False, 1)}


def test_one_duplicate_result_cannot_be_published_alone():
    with refused("illegal_action", "published together"):
        duplicate().start().do(Score((TableScored(1, 1, result((1, 0))),)))


def test_only_a_later_and_different_result_replaces_one_even_after_the_finish():
    event = Event("swiss", TWO, 2).start()
    event.close_with([result((7, 6), seq=10)])
    event.do(Finish())
    stale, same, ruled = result((0, 1), seq=9), result((7, 6), seq=11), result((5, 8), seq=12)
    facts = [event.do(Score((TableScored(1, 1, one),))) for one in (stale, same, ruled)]
    assert facts == [[], [], [TableScored(1, 1, ruled)]]


def test_a_substitute_takes_the_seat_and_the_line_in_the_standings():
    event = duplicate().start()
    entrant, table = event.state.entrant_of("p0").number, event.round.sat_at["p0"]
    event.do(Substitute("p0", "reserve", "organizer"))
    assert event.state.entrant_of("reserve").number == entrant
    assert "reserve" in {seat.player for seat in event.round.tables[table - 1].seats}
    assert event.state.plays_deals("p0", 1, 3 - table)
    assert event.state.plays_deals("reserve", 1, 3 - table)


def test_outside_duplicate_a_player_plays_only_their_own_tables_deals():
    event = Event("swiss", TWO, 4).start()
    table = event.round.sat_at["p0"]
    assert event.state.plays_deals("p0", 1, table)
    assert not event.state.plays_deals("p0", 1, 3 - table)


def test_nobody_who_may_have_seen_a_rounds_deals_is_substituted_into_it():
    event = duplicate().start()
    event.do(Appoint(("director",)))
    event.do(Appoint(()))
    event.do(Substitute("p0", "reserve", "organizer"))
    for insider in ("director", "p0"):
        with refused("forbidden", "may have seen"):
            event.do(Substitute("p1", insider, "organizer"))
    event.play_round()
    assert event.do(Substitute("p1", "director", "organizer"))


def test_whoever_uploads_deals_never_plays_them():
    event = duplicate()
    with refused("forbidden", "You have entered"):
        event.do(UploadDeals("p0", ("a", "b")))
    event.do(UploadDeals("setter", ("a", "b")))
    with refused("forbidden", "has seen them"):
        event.enter("setter")
    with refused("forbidden", "may have seen"):
        event.start().do(Substitute("p0", "setter", "organizer"))


def test_a_round_closes_only_with_the_deals_that_were_sealed():
    sealed, other = (SetDeal((("AS",), ("KS",))),), (SetDeal((("KS",), ("AS",))),)
    event, key = duplicate(), keys.round_key(SECRET, 1)
    event.do(UploadDeals("setter", (keys.seal(key, sealed), "later")))
    event.start().do(Score(tuple(TableScored(1, table, result((1, 0))) for table in (1, 2))))
    for deals in (other, ()):
        with refused("illegal_action", "not the deals"):
            event.do(CloseRound(key, deals))
    assert event.do(CloseRound(key, sealed))[0].deals == sealed
