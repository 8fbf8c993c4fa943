"""Files as real programs and archives write them."""

from pathlib import Path

import pytest

from projections.bridge.judge import Origin, judge
from projections.bridge.reader import read_file
from projections.bridge.report import ImportReport
from service.features.imports.terminal import report_lines
from tests.projections.bridge.samples import DEAL, LIN, NORTH, PBN, SOUTH, WEST, changed


def case(name):
    return (Path(__file__).with_name("cases") / f"{name}.pbn").read_text()


def audit(text):
    reading = read_file(text.encode())
    boards = [judge(board, Origin()).report for board in reading.boards]
    return ImportReport(boards, reading.warnings)


def kinds(board):
    return [finding.kind for finding in board.findings]


def test_a_second_room_with_no_deal_gets_the_deal_before():
    report = audit(case("second_room_no_deal"))
    assert [(kinds(board), len(board.trick_winners)) for board in report.boards] == [([], 1)] * 2
    (warning,) = report.warnings
    assert "the one before" in warning.detail


@pytest.mark.parametrize(
    "change",
    [
        ('[Declarer "S"]\n[Contract "3N"]', '[Board "2"]\n[Declarer "S"]\n[Contract "3N"]'),
        ("*\n\n", '*\n\n[Board "2"]\n\n'),
        ("C7 C4 CJ C2", "C7 C5 CJ C2"),
    ],
    ids=["it names another board", "another board came between", "the play does not fit"],
)
def test_the_deal_before_is_not_lent_to_another_board(change):
    report = audit(changed(case("second_room_no_deal"), *change))
    assert (kinds(report.boards[1]), report.warnings) == (["bad_deal"], [])


def test_a_closed_room_of_lin_with_no_deal_gets_the_open_rooms():
    closed = "qx|c7|md||pc|cA|pc|c4|pc|c3|pc|c2|"
    report = audit(changed(LIN, "4SS=,", "4SS=,4SSR-1") + closed)
    assert (kinds(report.boards[1]), report.boards[1].trick_winners) == ([], [WEST])


def test_a_row_in_the_wrong_columns_blames_no_player():
    report = audit(case("rotated_row"))
    assert (kinds(report.boards[0]), report.boards[0].trick_winners) == ([], [WEST, NORTH])
    (warning,) = report.warnings
    assert "trick 2 stand in the wrong columns" in warning.detail


def test_rows_in_the_order_of_play_are_read_to_the_last_card():
    in_order = changed(PBN, "S3 S4 S2 ST", "S4 S2 ST S3\nSA S6 - -")
    by_seat = changed(PBN, "S3 S4 S2 ST", "S3 S4 S2 ST\nS6 - - SA")
    assert read_file(in_order.encode()).boards == read_file(by_seat.encode()).boards


def test_two_cards_from_one_hand_are_still_a_finding():
    assert kinds(audit(changed(PBN, "DT DA D4 D3", "DT DA D5 D3")).boards[0]) == ["card_not_held"]


@pytest.mark.parametrize("contract", ["4SR", "4S R", "4SD", "4SXX", "4SRDBL"])
def test_a_doubled_contract_is_read_however_it_is_marked(contract):
    report = audit(changed(case("redoubled_r"), "4SR", contract))
    assert (report.boards[0].trump, kinds(report.boards[0]), report.warnings) == ("S", [], [])


@pytest.mark.parametrize(
    "text",
    [
        case("passed_out"),
        changed(case("passed_out"), '"Pass"', '""'),
        changed(case("passed_out"), "Pass Pass Pass Pass\n", ""),
        LIN.partition("mb|")[0].replace("4SS=", "PASS") + "mb|p|" * 4 + "pc||",
    ],
    ids=["contract and auction", "auction", "contract", "lin"],
)
def test_a_board_that_was_passed_out_has_no_finding_and_no_play(text):
    report = audit(text)
    assert kinds(report.boards[0]) == []
    assert list(report_lines(report))[-1].endswith("With no play to check: 1.")


def test_cards_played_after_passing_out_have_no_contract():
    assert kinds(audit(case("passed_out") + "CA C4 C3 C2").boards[0]) == ["no_contract"]


@pytest.mark.parametrize("leader", ['"W"', '""'])
def test_the_declarer_sits_before_the_opening_leader(leader):
    (board,) = audit(changed(case("declarer_from_lead"), '"W"', leader)).boards
    assert (board.declarer, kinds(board)) == (SOUTH, [])


@pytest.mark.parametrize(
    ("play", "word"),
    [("CA - - -\n*", "Results"), ("CA C4 C3 C2", "Results"), ("CA C4 C3 C2\n*", "Claims")],
)
def test_only_play_that_is_closed_ends_in_a_claim(play, word):
    tags = f'[Deal "{DEAL}"]\n[Declarer "S"]\n[Contract "4S"]\n[Result "9"]\n[Play "W"]\n'
    report = audit(tags + play)
    summary = list(report_lines(report))[-1]
    assert [one for one in ("Results", "Claims") if one in summary] == [word]
    assert report.boards[0].claim.claimed == 9


def test_suit_symbols_in_a_long_file_of_utf_8_are_cards():
    text = changed(PBN, "CA C4", "♣A ♣4") + "\n"
    assert {tuple(kinds(board)) for board in audit(text * 30).boards} == {()}
