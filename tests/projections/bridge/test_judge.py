import pytest

from domain.game.aggregate import fold
from projections.bridge.judge import Origin, judge
from projections.bridge.reader import read_file
from tests.projections.bridge.samples import (
    EAST,
    LIN,
    NORTH,
    PBN,
    PLAYED_OUT,
    SOUTH,
    WEST,
    changed,
)


def judged(text, *replacements):
    (board,) = read_file(changed(text, *replacements).encode()).boards
    return judge(board, Origin())


def faults(judgement):
    return [(fault.kind, fault.play_index, fault.card) for fault in judgement.report.findings]


def ending(judgement):
    game = fold(judgement.events)
    return game.status, game.scores


@pytest.mark.parametrize("text", [PBN, LIN], ids=["pbn", "lin"])
def test_a_claimed_board_is_an_imported_game_scored_as_claimed(text):
    board = judged(text)
    assert (board.report.trick_winners, faults(board)) == ([WEST, NORTH, SOUTH], [])
    assert ending(board) == ("finished", (10, 3, 10, 3))
    assert board.at_claim.current.tricks_left == 10
    game = fold(board.events)
    assert (game.created.imported, game.rated, game.released) == (True, False, True)


def test_a_board_played_to_its_end_is_scored_by_its_tricks():
    board = judged(PLAYED_OUT)
    assert (faults(board), board.report.claim) == ([], None)
    assert ending(board) == ("finished", (9, 4, 9, 4))


def test_a_claim_may_come_in_mid_trick():
    board = judged(PBN, "*", "- - - SA\n*")
    assert (faults(board), ending(board)) == ([], ("finished", (10, 3, 10, 3)))
    assert len(board.at_claim.current.trick) == 1


def test_a_board_that_stops_early_with_no_claim_is_aborted_with_its_plays():
    board = judged(LIN, "mc|10|", "")
    assert (faults(board), ending(board)[0]) == ([], "aborted")
    assert len(fold(board.events).current.tricks) == 3


def test_play_goes_on_through_a_revoke_which_may_win_the_trick():
    board = judged(PBN, "D4", "S7")
    assert faults(board) == [("revoke", 6, "7S")]
    assert board.report.trick_winners == [WEST, EAST, SOUTH]


def test_a_mark_makes_no_fault_of_a_lawful_card():
    assert faults(judged(PBN, "D4", "^R D4", "DT", "^L DT")) == []


def test_play_goes_on_from_a_lead_out_of_turn():
    marked = judged(PBN, "D4", "^L D4")
    assert faults(marked) == [("lead_out_of_turn", 4, "4D")]
    assert marked.report.trick_winners == [WEST, NORTH, SOUTH]
    assert faults(judged(PBN, '[Declarer "S"]', '[Declarer "N"]')) == [
        ("lead_out_of_turn", 0, "AC")
    ]


def test_a_lead_out_of_turn_that_a_table_would_refuse_stops_the_replay():
    marks = [text for card in ("C3", "D4", "S2", "S5") for text in (f" {card} ", f" ^L {card} ")]
    board = judged(PLAYED_OUT, *marks)
    assert [index for _, index, _ in faults(board)] == [0, 4, 8, 12]
    assert (len(board.report.trick_winners), ending(board)[0]) == (3, "aborted")


@pytest.mark.parametrize(
    ("card", "whereabouts"), [("DK", "South holds it"), ("CA", "it has been played already")]
)
def test_a_card_not_held_stops_the_replay_and_no_total_is_judged(card, whereabouts):
    board = judged(PBN, "D4", card, '"10"', '"13"')
    assert faults(board) == [("card_not_held", 6, card[::-1])]
    assert whereabouts in board.report.findings[0].detail
    assert (board.report.trick_winners, ending(board)[0], board.at_claim) == (
        [WEST],
        "aborted",
        None,
    )


def test_nobody_holds_a_fifty_third_card():
    assert faults(judged(PLAYED_OUT + "SA")) == [("card_not_held", 52, None)]


def test_an_unknown_card_is_a_gap_only_if_known_ones_follow():
    assert faults(judged(PBN, "D4", "-")) == [("play_gap", 6, None)]
    assert faults(judged(PBN, "S3", "-")) == []
    assert faults(judged(PBN, "S2", "-")) == [("play_gap", 9, None)]


@pytest.mark.parametrize(("total", "possible"), [(1, False), (2, True), (12, True), (13, False)])
def test_a_claim_lies_between_the_tricks_won_and_those_plus_the_rest(total, possible):
    board = judged(PBN, '"10"', f'"{total}"')
    assert faults(board) == ([] if possible else [("impossible_claim", None, None)])
    assert ending(board)[0] == ("finished" if possible else "aborted")


@pytest.mark.parametrize(
    "text",
    [
        changed(PLAYED_OUT, '"9"', '"10"'),
        changed(LIN, "4SS=", "4SS+1"),
        changed(LIN, "4SS=", "4SS+3", "mc|10|", ""),
    ],
    ids=["with the play", "with the claim", "out of reach"],
)
def test_a_result_must_agree(text):
    assert faults(judged(text)) == [("result_mismatch", None, None)]


def test_nothing_is_replayed_without_a_deal_or_a_contract():
    board = judged(LIN, "SAKJT9", "SAKJT", "rs|4SS=", "rs|", "mb|1S|", "mb|?|")
    assert faults(board) == [("bad_deal", None, None), ("no_contract", None, None)]
    assert "South has 12 cards; not dealt: 9S" in board.report.findings[0].detail
    assert (board.events, board.report.trick_winners) == ([], [])
