import pytest

from projections.bridge.board import Trick, UnreadableRecord
from projections.bridge.reader import read_deals, read_file
from tests.projections.bridge.samples import DEAL, EAST, NORTH, PBN, SOUTH, WEST, changed


def boards(text):
    return read_file(text.encode()).boards


def board(*replacements):
    (only,) = boards(changed(PBN, *replacements))
    return only


def warnings(text):
    return [(warning.line, warning.detail) for warning in read_file(text.encode()).warnings]


def test_columns_are_seats_clockwise_from_the_play_tag():
    read = board()
    assert (read.label, read.trump, read.declarer, read.claimed) == ("7", "S", SOUTH, 10)
    assert read.hands[WEST][:3] == ("6S", "3S", "QH")
    assert read.tricks == (
        Trick(("4C", "3C", "2C", "AC"), leader=WEST),
        Trick(("AD", "4D", "3D", "TD")),
        Trick(("4S", "2S", "TS", "3S")),
    )


@pytest.mark.parametrize(
    "replacements",
    [
        ("CA C4 C3 C2", 'CA! =1= $7 C4?! {a\n\n[Play "N"] remark} C3=2=\nC2 ; not S9 {'),
        ("CA C4 C3 C2", "♣A ♣4 3c 2♣"),
        ("CA C4 C3 C2\n", "CA C4 C3 C2\n% S9 S8\n"),
        ("*", "*\nS9"),
        ("ST\n*", "ST*"),
        ("S4", "^R S4"),
        ('[Board "7"]\n[Dealer "S"]', '[ Dealer\n"S" ][Board"7"]'),
        ('"Café night"', '"The \\"Café\\" {night; [2]"'),
        ('"Café night"', '"The "Café" night"'),
        ('[Declarer "S"]', '[Declarer "^S"]'),
        ('[Declarer "S"]', '[Declarer "S"][Declarer "E"]'),
        ('[Declarer "S"]\n[Contract "4S"]\n', ""),
        ('[Declarer "S"]\n', "", '[Auction "S"]\n', '[Auction "N"]\n- - '),
        ('"4S"', '"4 sxx"'),
        ('"4S"', '"S"'),
        ('[Play "W"]', '[Play "?"]'),
        ('[Play "W"]', '[Play "W"]\n[Play "W"]'),
        ('[Result "10"]\n', "", "*\n", '*\n[Result "10"]'),
        ('"10"', '"^10"'),
        ('"10"', '"NS 10"'),
        ('"10"', '"EW 3"'),
        ('"10"', '"EW 3 NS 10"'),
    ],
)
def test_the_import_format_may_spell_a_board_in_many_ways(replacements):
    assert board(*replacements) == board()
    assert warnings(changed(PBN, *replacements)) == []


def test_a_deal_may_start_from_any_seat():
    north, east, south, west = DEAL[2:].split()
    assert board(DEAL, f"W:{west} {north} {east} {south}") == board()


def test_a_marked_lead_names_the_tricks_leader():
    assert board("D4", "^L D4").tricks[1].leader == EAST
    assert board("C4", "^LC4").tricks[0].leader == NORTH


def test_a_result_is_no_claim_before_any_card_or_where_play_goes_on():
    assert (board("*", "+").claimed, board("*", "+").result) == (None, 10)
    assert board("CA C4", "* C4").claimed is None


def test_every_record_counts_but_only_those_with_play_are_boards():
    unplayed = PBN.partition("[Auction")[0]
    found = boards(f'{{ no record }}\n\n{unplayed}\n{PBN}\n \n\n{unplayed}[Play "W"]')
    assert [read.index for read in found] == [1, 2]


def test_a_record_ends_without_a_blank_line_where_its_opening_tag_comes_again():
    assert [read.index for read in boards(PBN * 3)] == [0, 1, 2]


def test_one_hash_repeats_the_record_before_and_two_hold_for_all_later_ones():
    first = changed(PBN, '"4S"', '"##4H"')
    second = changed(PBN, DEAL, "#", '[Contract "4S"]\n', "")
    _, later, last = boards(f"{first}\n{second}\n{PBN}")
    assert (later.hands, later.trump, last.trump) == (board().hands, "H", "S")


@pytest.mark.parametrize(
    ("old", "new", "line", "detail"),
    [
        ("D4", "D1", 13, "'D1' is not a card"),
        ("Q84.K73", "Q84.K7X", 4, "the hand 'Q84.K7X.AJ52.964' is not four suits"),
        ("N:", "", 4, "is not a seat, a colon and four hands"),
        ('"4S"', '"four"', 6, "'four' is not a contract"),
        ('"10"', '"made"', 7, "'made' is not a result"),
        ('[Declarer "S"]', '[Declarer "X"]', 5, "'X' is not a seat"),
        ('[Result "10"]', '[Result "10', 7, "its value is taken as '10'"),
        ("*\n", "* { lost\n", 15, "never closed"),
        ("S3 S4", "\nS3 S4", 15, "follow a blank line"),
    ],
)
def test_what_cannot_be_read_gets_its_line_and_costs_no_other_board(old, new, line, detail):
    text = changed(PBN, old, new) + "\n" + changed(PBN, "*", "* { sound }")
    ((found_line, found_detail),) = warnings(text)
    assert found_line == line
    assert detail in found_detail
    assert boards(text)[1].tricks == board().tricks


def test_deals_are_read_without_play_and_once_for_both_rooms():
    other = changed(PBN.partition("[Declarer")[0], "N:", "E:", '"7"', '"8"')
    first, second = read_deals(f"{PBN}\n{PBN}\n{other}\n{PBN}".encode())
    assert (first.label, first.dealer, first.trump, first.hands) == ("7", SOUTH, "S", board().hands)
    assert (second.label, second.trump, second.hands[EAST]) == ("8", None, first.hands[NORTH])


def test_one_bad_deal_refuses_a_file_of_deals():
    with pytest.raises(UnreadableRecord, match="line 20: dealt more than once: AS; not dealt: QS"):
        read_deals((PBN + "\n" + changed(PBN, "Q84", "A84")).encode())
    with pytest.raises(UnreadableRecord, match="there is no deal"):
        read_deals(b"name,partner")
