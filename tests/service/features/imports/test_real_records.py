"""The audit of real championship files, against values that other programs worked out."""

from functools import cache

import pytest

from domain.search import solver
from projections.bridge.board import SEATS, UnreadableRecord
from projections.bridge.judge import Origin
from projections.bridge.reader import read_file
from service.features.imports.auditing import batched, judgements
from service.features.solver import dds
from tests.harness import EXHAUSTIVE, expected_boards, records_folder
from tests.projections.bridge.test_export import assert_reads_back

pytestmark = pytest.mark.deep

# `expected.jsonl` gives these `no_contract`. Three were passed out, and the last names its leader.
WITH_NO_FAULT_OF_CONTRACT = {
    ("pbn/euro-2001/22GREPOL.PBN", 29),
    ("pbn/euro-2001/w16isren.pbn", 18),
    ("pbn/euro-2001/w16isren.pbn", 19),
    ("pbn/spec-examples/correct_20.pbn", 30),
}


@cache
def judged():
    """By file and index."""
    folder, found = records_folder(), {}
    for path in folder.glob("*/*/*"):
        if path.suffix.lower() in (".pbn", ".lin") and path.name != "53097.lin":
            for batch in batched(path.read_bytes()).batches:
                for judgement in judgements(batch, [Origin()] * batch.size, solve=True):
                    found[path.relative_to(folder).as_posix(), judgement.report.index] = judgement
    return found


def pairs():
    return [(judged()[line["file"], line["index"]], line) for line in expected_boards()]


def test_every_board_has_its_recorded_winners_faults_and_claim():
    assert len(judged()) == len(expected_boards())
    for judgement, line in pairs():
        report, where = judgement.report, (line["file"], line["index"])
        assert [SEATS[seat] for seat in report.trick_winners] == line["trick_winners"], where
        assert (report.claim and report.claim.claimed) == line["claimed"], where
        faults = line["faults"]
        if where in WITH_NO_FAULT_OF_CONTRACT:
            faults = [fault for fault in faults if fault["kind"] != "no_contract"]
        assert len(report.findings) == len(faults), where
        for finding, fault in zip(report.findings, faults, strict=True):
            assert (finding.kind, finding.play_index) == (fault["kind"], fault.get("play_index"))
            assert finding.card == fault.get("card", finding.card), where


def test_a_download_error_is_unreadable():
    with pytest.raises(UnreadableRecord, match="line 1: this is neither"):
        read_file((records_folder() / "lin/odd/53097.lin").read_bytes())


def test_best_play_is_the_recorded_double_dummy_total():
    solved = [(judgement, line) for judgement, line in pairs() if "dd_declarer_total" in line]
    assert solved
    for judgement, line in solved:
        where = line["file"], line["index"]
        assert judgement.report.claim.best_play == line["dd_declarer_total"], where


def test_our_search_agrees_with_dds_where_five_tricks_or_fewer_are_left():
    games = [judgement.at_claim for judgement in judged().values() if judgement.at_claim]
    short = [game for game in games if game.current.tricks_left <= 5]
    assert short
    for game in short[:: 1 if EXHAUSTIVE else 8]:
        dealer = game.current.dealer
        assert solver.sure_tricks(game, dealer) == dds.sure_tricks(game, dealer)


def test_a_board_exported_as_pbn_reads_back_the_same_in_our_reader_and_in_endplays():
    def endplay_can_read(report):
        """It does not know the mark of a lead out of turn after the first trick."""
        return not any(f.kind == "lead_out_of_turn" and f.play_index for f in report.findings)

    stored = [one for one in judged().values() if one.events and endplay_can_read(one.report)]
    assert stored
    for judgement in stored[:: 1 if EXHAUSTIVE else 40]:
        assert_reads_back(judgement.events)
