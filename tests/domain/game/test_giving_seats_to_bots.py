"""Whoever made a waiting table can give an empty seat to a house bot, and take it back."""

import pytest

from domain.events.game import Seat
from domain.game.commands import GiveSeatToBot, LeaveSeat, TakeSeat
from tests.domain.table import Table, creation, player

SEATS = (Seat("p0"), Seat(reserved="p1"), Seat(), Seat("p3"))


def test_a_reserved_seat_is_given_only_by_its_number_and_the_last_starts_the_game():
    table = Table(creation("trumps", seats=SEATS))
    table.must(GiveSeatToBot(0, player(0)))
    assert table.attempt(GiveSeatToBot(0, player(0))).code == "seat_taken"
    table.must(GiveSeatToBot(0, player(0), 1, "random"))
    assert [seat.bot for seat in table.game.seats] == [None, "random", "club", None]
    assert (table.game.status, table.game.rated) == ("playing", False)


def test_only_the_creator_takes_a_bot_out_and_the_game_is_then_rated_again():
    table = Table(creation("trumps", seats=SEATS))
    table.must(GiveSeatToBot(0, player(0), 1))
    assert table.attempt(LeaveSeat(0, player(3), 1)).code == "forbidden"
    table.must(LeaveSeat(0, player(0), 1))
    assert (table.game.seats, table.game.rated) == (SEATS, True)
    table.must(TakeSeat(0, player(1)))
    table.must(GiveSeatToBot(0, player(0)))
    assert table.attempt(LeaveSeat(0, player(0), 2)).code == "forbidden"


@pytest.mark.parametrize(
    ("settings", "by", "seat", "code"),
    [
        ({}, 3, 2, "forbidden"),
        ({}, 0, 3, "seat_taken"),
        ({}, 0, 4, "invalid_request"),
        ({"tournament": "cup"}, 0, 2, "forbidden"),
        ({"venue": "in_person"}, 0, 2, "illegal_action"),
        ({"matched": True}, 0, 2, "forbidden"),
    ],
)
def test_a_bot_is_refused(settings, by, seat, code):
    table = Table(creation("trumps", seats=SEATS, **settings))
    assert table.attempt(GiveSeatToBot(0, player(by), seat)).code == code
