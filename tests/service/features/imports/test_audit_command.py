import json

import pytest

from projections.bridge.reader import MAX_FILE_BYTES
from service.features.imports import auditing
from service.features.solver import dds
from tests.harness import triomphe
from tests.projections.bridge.samples import PBN, PLAYED_OUT, changed

# With two tricks left, South claims both. The diamond finesse loses, so it is worth one.
LATE_CLAIM = changed(PLAYED_OUT, "D8 DJ DQ D6\nC7 D5 HJ SJ", "*", '"9"', '"10"')


@pytest.fixture
def audit(tmp_path):
    def run(content, *flags):
        path = tmp_path / "boards.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return triomphe("audit", path, *flags)

    return run


def test_a_claim_unlike_best_play_is_advice_so_the_file_is_clean(audit):
    done = audit(f"{PLAYED_OUT}\n" * 40 + LATE_CLAIM, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    boards = json.loads(done.stdout)["boards"]
    assert [board["index"] for board in boards] == list(range(41))
    assert len(boards[40]["claim"].pop("line")) == 8
    assert (boards[0]["claim"], boards[40]["claim"]) == (None, {"claimed": 10, "best_play": 9})


def test_the_table_shows_findings_and_warnings_and_the_exit_code_is_1(audit):
    done = audit(changed(PBN, "D4", "S7", "*", "X\n*"), "--no-solve")
    assert done.returncode == 1
    _, row, finding, _, warning, summary = done.stdout.splitlines()
    assert row.split() == ["0", "7", "South", "S", "1-2", "10", "?", "revoke"]
    assert finding.strip() == "- East plays 7S to trick 2, though able to follow TD."
    assert warning.startswith("Warning, line 15: 'X' is not a card")
    assert summary.startswith("Boards: 1, with findings: 1.")


@pytest.mark.parametrize(
    ("content", "message"),
    [("\nNot found", "line 2: this is neither"), (b" " * (MAX_FILE_BYTES + 1), "too large")],
    ids=["neither format", "too large"],
)
def test_an_unreadable_file_exits_with_2(audit, content, message):
    done = audit(content, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_without_a_fast_solver_late_claims_are_solved_and_early_ones_are_not(monkeypatch):
    monkeypatch.setattr(dds, "is_installed", lambda: False)
    monkeypatch.setattr(auditing.compiled, "is_installed", lambda: False)
    (batch,) = auditing.batched(f"{LATE_CLAIM}\n{PBN}".encode()).batches
    assert [report.claim.best_play for report in auditing.reports(batch, True)] == [9, None]
