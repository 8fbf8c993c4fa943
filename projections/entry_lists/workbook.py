"""The cells of an xlsx, xls or ods file, as text. Read them in a worker, which may die of it."""

import io
import resource
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from projections.bridge.board import UnreadableRecord

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_CELLS = 500_000
MOST_MEMORY = 2**30

# Each with its number in the sheet. Empty ones are left out.
Rows = list[tuple[int, list[str]]]


def sheets(data: bytes) -> dict[str, Rows]:
    """Those that are not hidden, in order. Raises UnreadableRecord."""
    found, cells = {}, 0
    try:
        with _bounded_memory(), CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if (cells := cells + sheet.height * sheet.width) > MOST_CELLS:
                    raise UnreadableRecord(1, f"a workbook may have {MOST_CELLS:,} cells")
                top = sheet.start[0] + 1 if sheet.start else 1
                rows = ([_text(cell) for cell in row] for row in sheet.to_python())
                found[about.name] = [(n, row) for n, row in enumerate(rows, top) if any(row)]
    except CalamineError:
        cause = "this office document is damaged, has a password, or is no spreadsheet"
        raise UnreadableRecord(1, f"{cause}; save it as xlsx, ods or CSV") from None
    return found


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


@contextmanager
def _bounded_memory() -> Iterator[None]:
    """A sheet is read whole, so one stray cell in its far corner would take gigabytes."""
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY or soft > MOST_MEMORY:
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
