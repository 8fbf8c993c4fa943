"""The audit of real championship files, against values that other programs worked out."""

import os
from functools import cache

import pytest

from domain import solver
from projections.bridge.board import SEATS, UnreadableRecord
from projections.bridge.judge import Origin, judge
from projections.bridge.reader import read_file
from service.solver import dds
from tests.harness import expected_boards, records_folder


@cache
def judged():
    """By file and index."""
    folder, found = records_folder(), {}
    for path in folder.glob("*/*/*"):
        if path.suffix.lower() in (".pbn", ".lin") and path.name != "53097.lin":
            for board in read_file(path.read_bytes()).boards:
                found[path.relative_to(folder).as_posix(), board.index] = judge(board, Origin())
    return found


def pairs():
    return [(judged()[line["file"], line["index"]], line) for line in expected_boards()]


def test_every_board_has_its_recorded_winners_faults_and_claim():
    assert len(judged()) == len(expected_boards())
    for judgement, line in pairs():
        report, where = judgement.report, (line["file"], line["index"])
        assert [SEATS[seat] for seat in report.trick_winners] == line["trick_winners"], where
        assert (report.claim and report.claim.claimed) == line["claimed"], where
        assert len(report.findings) == len(line["faults"]), where
        for finding, fault in zip(report.findings, line["faults"], strict=True):
            assert (finding.kind, finding.play_index) == (fault["kind"], fault.get("play_index"))
            assert finding.card == fault.get("card", finding.card), where


def test_a_download_error_is_unreadable():
    with pytest.raises(UnreadableRecord, match="line 1: this is neither"):
        read_file((records_folder() / "lin/odd/53097.lin").read_bytes())


def test_best_play_is_the_recorded_double_dummy_total():
    for judgement, line in pairs():
        if "dd_declarer_total" in line:
            game = judgement.at_claim
            total = line["declarer_tricks_played"] + dds.sure_tricks(game, game.current.dealer)
            assert total == line["dd_declarer_total"], (line["file"], line["index"])


def test_our_search_agrees_with_dds_where_five_tricks_or_fewer_are_left():
    games = [judgement.at_claim for judgement in judged().values() if judgement.at_claim]
    short = [game for game in games if game.current.tricks_left <= 5]
    assert short
    for game in short[:: 1 if os.environ.get("EXHAUSTIVE") else 8]:
        dealer = game.current.dealer
        assert solver.sure_tricks(game, dealer) == dds.sure_tricks(game, dealer)
