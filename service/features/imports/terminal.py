"""A file's report, laid out for a person at a terminal."""

import shutil
import textwrap
from collections.abc import Iterator
from typing import Final

from projections.bridge.board import SEAT_NAMES
from projections.bridge.report import BoardReport, ImportReport

_ROW: Final = "{:>6}  {:<10}  {:<8}  {:<6}  {:>6}  {:>7}  {:>6}  {:>9}  {}"
_HEADINGS: Final = (
    "Record",
    "Board",
    "Declarer",
    "Trumps",
    "Tricks",
    "Claimed",
    "Result",
    "Best play",
    "Findings",
)

_INDENT: Final = " " * 8


def report_lines(report: ImportReport) -> Iterator[str]:
    """Columns are of fixed width, so a long file is laid out in one pass."""
    wrapper = textwrap.TextWrapper(
        max(40, shutil.get_terminal_size((160, 24)).columns),
        initial_indent=_INDENT,
        subsequent_indent=_INDENT + "  ",
    )
    if report.boards:
        yield _ROW.format(*_HEADINGS)
        for board in report.boards:
            yield _row(board)
            for finding in board.findings:
                yield from wrapper.wrap(f"- {finding.detail}")
        yield ""
    for warning in report.warnings:
        yield f"Warning, line {warning.line}: {warning.detail}."
    yield _summary(report.boards)


def _row(board: BoardReport) -> str:
    declarer, claim = board.declarer, board.claim
    ours = sum(declarer is not None and seat % 2 == declarer % 2 for seat in board.trick_winners)
    return _ROW.format(
        board.index,
        " ".join(filter(None, (board.board, board.room))) or "-",
        "-" if declarer is None else SEAT_NAMES[declarer],
        board.trump or "-",
        f"{ours}-{len(board.trick_winners) - ours}",
        claim.claimed if claim and not board.result_only else "",
        claim.claimed if claim and board.result_only else "",
        "" if claim is None else "?" if claim.best_play is None else claim.best_play,
        ", ".join(dict.fromkeys(finding.kind for finding in board.findings)),
    ).rstrip()


def _summary(boards: list[BoardReport]) -> str:
    if not boards:
        return "No record in this file has a play section, so there is nothing to audit."
    faulty = sum(bool(board.findings) for board in boards)
    unplayed = sum(not board.findings and not board.trick_winners for board in boards)
    sentences = [f"Boards: {len(boards)}, with findings: {faulty}."]
    if unplayed:
        sentences.append(f"With no play to check: {unplayed}.")
    for title, result_only in (("Claims", False), ("Results without full play", True)):
        claims = [one.claim for one in boards if one.claim and bool(one.result_only) == result_only]
        solved = [claim for claim in claims if claim.best_play is not None]
        unlike = sum(claim.claimed != claim.best_play for claim in solved)
        if claims:
            sentences.append(
                f"{title}: {len(claims)}, solved: {len(solved)}, unlike best play: {unlike}."
            )
    return " ".join(sentences)
