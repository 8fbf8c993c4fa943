import textwrap

import pytest

from projections.bridge.reader import read_file
from tests.projections.bridge.samples import EAST, LIN, NORTH, PBN, SOUTH, changed

AUCTION = "mb|1S|mb|p|mb|2S|mb|p|mb|4S|mb|p|mb|p|mb|p|"
HEADER, _, RECORD = LIN.partition("qx|o7|")


def boards(text):
    return read_file(text.encode()).boards


def board(*replacements):
    (only,) = boards(changed(LIN, *replacements))
    return only


def test_hands_are_listed_from_south_and_cards_in_the_order_of_play():
    read = board()
    assert read.hands == boards(PBN)[0].hands
    assert (read.label, read.room, read.trump, read.declarer) == ("7", "open", "S", SOUTH)
    assert (read.claimed, read.result) == (10, 10)
    assert read.tricks[2].cards == ("4S", "2S", "TS", "3S")


@pytest.mark.parametrize(
    "replacements",
    [
        (",S752HJT96DQ94CQJ3", ","),
        (",S752HJT96DQ94CQJ3", ""),
        ("pc|c4|", "nt|mc|nt|a | b|zz|new|pc|c4|pg||"),
        ("pc|cA|pc|c4|pc|c3|pc|c2|", "pc|cAc4c3c2|pc||"),
        (AUCTION, "mb|1S!|an|5+ !S|mb|d|mb|r|mb|p|mb|4Sppp|", "4SS=", "4HE="),
        (AUCTION, "mb|1S|mb|what|"),
        (AUCTION, "mb|1H|"),
        ("mc|10|", "mc|9|mc|10|"),
        ("mc|10|pg||\n", "mc|10"),
        ("qx|o7|", "qx|o7,BOARD 7|md|1S,,,|"),
        ("qx|o7|", "", "sv|b|", "qx|o7|"),
        ("Café night", "Café, at night"),
    ],
)
def test_lin_may_spell_a_board_in_many_ways(replacements):
    assert board(*replacements) == board()


def test_a_line_may_be_wrapped_anywhere():
    for width in range(5, 20):
        assert boards("\n".join(textwrap.wrap(LIN.replace("\n", ""), width))) == [board()]


def test_the_declarer_is_who_first_named_the_suit_for_that_side():
    read = board(AUCTION, "mb|1C|mb|1N|mb|2N|mb|p|mb|3N|mb|p|mb|p|mb|p|")
    assert (read.trump, read.declarer) == ("none", NORTH)


def test_the_header_lists_two_results_a_board_open_room_first():
    header = changed(HEADER, "4SS=,,,", "4SS=,4SS+1,,3NEx-2")
    text = header + "".join(f"qx|{name}|{RECORD}" for name in ("c7", "o8", "c8", "o9", "o6"))
    assert [read.result for read in boards(text)] == [11, None, 7, None, None]


def test_without_qx_each_deal_opens_a_record():
    unplayed = RECORD.partition("pc|")[0]
    (read,) = boards(unplayed + changed(RECORD, "sv|", "ah|Board 12|sv|"))
    assert (read.index, read.label, read.room, read.result) == (1, "12", None, None)


def test_a_header_alone_is_a_file_with_no_boards():
    assert boards(HEADER) == []


def test_a_missing_hand_is_made_up_only_from_three_whole_ones():
    assert board(",S752HJT96DQ94CQJ3", ",", "C964", "C96").hands[EAST] == ()


@pytest.mark.parametrize(
    ("old", "new", "line", "detail"),
    [
        ("pc|d4|", "pc|d1|", 6, "'D1' is not a card"),
        ("S63H", "S6XH", 3, "the hand 'S6XHQ85DT87CAKT75' is not"),
        ("mc|10|", "mc|all|", 8, "the claim 'ALL' is not a number"),
    ],
)
def test_what_cannot_be_read_gets_its_line_and_costs_no_other_board(old, new, line, detail):
    reading = read_file((changed(LIN, old, new) + "qx|c7|" + RECORD).encode())
    (warning,) = reading.warnings
    assert warning.line == line
    assert detail in warning.detail
    assert reading.boards[1].tricks == board().tricks
