import io
from zipfile import ZipFile

import pytest

from projections.bridge.board import UnreadableRecord
from projections.entry_lists.workbook import sheets
from tests.projections.entry_lists.spreadsheets import ods, xlsx


def test_a_line_end_that_excel_escaped_is_no_part_of_a_name():
    assert sheets(xlsx({"A": [["Ann_x000D_"]]})) == {"A": [(1, ["Ann"])]}


def test_a_sheet_that_has_lost_its_end_is_refused():
    whole, damaged = ZipFile(io.BytesIO(ods({"A": [["Ann"]]}))), io.BytesIO()
    with ZipFile(damaged, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, whole.read(name).replace(b"</table:table>", b""))
    with pytest.raises(UnreadableRecord, match="damaged"):
        sheets(damaged.getvalue())
