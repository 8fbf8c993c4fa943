from contextlib import aclosing
from typing import BinaryIO

import click
lazy from msgspec import json

from service.commands import run
lazy from projections.bridge.board import UnreadableRecord
lazy from projections.bridge.reader import MAX_FILE_BYTES
lazy from projections.bridge.report import ImportReport
lazy from service.commands.progress import progress_bar
lazy from service.features.imports.auditing import batched, in_order, reports
lazy from service.features.imports.terminal import report_lines
lazy from service.runtime.costly import run_costly


class Unreadable(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--solve/--no-solve", default=True, help="Work out best play at each claim.")
def command(file: BinaryIO, as_json: bool, solve: bool) -> None:
    """Audit a PBN or LIN file, offline.

    Exits with 0 when it is clean, 1 when there are findings, and 2 when it cannot be read.
    """
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"{file.name} is too large: split it into files of at most 20 MB.")
    try:
        report = run(_audit(data, solve))
    except UnreadableRecord as error:
        raise Unreadable(f"{file.name}, {error}") from error
    click.echo(json.encode(report) if as_json else "\n".join(report_lines(report)))
    raise SystemExit(1 if any(board.findings for board in report.boards) else 0)


async def _audit(data: bytes, solve: bool) -> ImportReport:
    with progress_bar() as bar:
        task = bar.add_task("Reading", total=None)
        file = batched(data)
        bar.update(task, description="Auditing", total=sum(batch.size for batch in file.batches))
        report = ImportReport([], file.warnings)
        work = (run_costly(reports, batch, solve) for batch in file.batches)
        async with aclosing(in_order(work)) as results:
            async for boards in results:
                report.boards += boards
                bar.advance(task, len(boards))
    return report
