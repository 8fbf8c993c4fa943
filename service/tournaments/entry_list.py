"""Reads an entry list the way spreadsheets save one."""

import csv
import io
import re
from collections.abc import Iterator

from msgspec import Struct

from projections.bridge.board import UnreadableRecord
from projections.bridge.reader import decode_text
from projections.standings.csv_file import inert

SEPARATORS = ",;\t|"
# Headings are compared in lower case, on their letters and digits only.
HEADINGS = {
    "player": "player players name names playername fullname username entrant player1 name1",
    "partner": "partner partnername partnersname player2 name2",
    "third": "partner2 player3 name3",
    "first": "firstname givenname forename",
    "last": "lastname familyname surname",
}
_COLUMN_OF = {word: column for column, words in HEADINGS.items() for word in words.split()}
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^"\r\n])"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)
_TEXT_FORMULA = re.compile(r'="((?:[^"]|"")*)"')


class Listed(Struct, frozen=True):
    line: int
    player: str
    partner: str | None


class _Row(Struct, frozen=True):
    line: int
    cells: list[str]


def read_entry_list(data: bytes, *, need_heading: bool = False) -> list[Listed]:
    """Whatever stands above the heading row is a title. Raises UnreadableRecord."""
    text = _MARKDOWN_FENCE.sub("", decode_text(data))
    separators = SEPARATORS
    if stated := _SEPARATOR_LINE.match(text):
        separators, text = stated[1], text[stated.end() :]
    readings = [list(_rows(text, separator)) for separator in separators]
    rows = max(readings, key=_fit)
    if rows and _TOTAL.fullmatch(next(filter(None, rows[-1].cells))):
        rows.pop()
    heading = next((at for at, row in enumerate(rows) if _names_players(_columns(row))), None)
    if heading is not None:
        listed = list(_under(rows[heading], rows[heading + 1 :]))
    elif need_heading and rows:
        raise _needs_heading(rows[0], "accounts are only made from a list with a heading row")
    else:
        listed = list(_bare(rows))
    if not listed:
        raise UnreadableRecord(rows[-1].line if rows else 1, "the list names no players")
    return listed


def _rows(text: str, separator: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cleaned := [_cleaned(cell) for cell in cells]):
                yield _Row(line, cleaned)
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableRecord(line, f"this is not a table of names ({error})") from None


def _cleaned(cell: str) -> str:
    """Undoes the two ways of marking a cell as text: 'this and ="this"."""
    cell = " ".join(cell.split())
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1].replace('""', '"')
    return cell[1:] if cell.startswith("'") and inert(cell[1:]) == cell else cell


def _fit(rows: list[_Row]) -> tuple[int, int]:
    """The right separator shows the most headings, and makes no row wider than theirs.

    Without headings, it is the one that splits the most rows.
    """
    headings, width = max(((len(_columns(row)), len(row.cells)) for row in rows), default=(0, 0))
    if headings:
        return headings, -sum(len(row.cells) > width for row in rows)
    return 0, sum(len(row.cells) > 1 for row in rows)


def _columns(row: _Row) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for at, cell in enumerate(row.cells):
        if column := _COLUMN_OF.get(re.sub(r"[\W_]", "", cell.lower())):
            columns.setdefault(column, []).append(at)
    return columns


def _names_players(columns: dict[str, list[int]]) -> bool:
    return "player" in columns or {"first", "last"} <= columns.keys()


def _under(heading: _Row, rows: list[_Row]) -> Iterator[Listed]:
    columns = _columns(heading)
    for found in columns.values():
        if len(found) > 1:
            both = " and ".join(f'"{heading.cells[at]}"' for at in found)
            raise UnreadableRecord(heading.line, f"{both} head the same thing; rename one")

    def cell(row: _Row, column: str) -> str:
        return "".join(row.cells[at] for at in columns.get(column, []) if at < len(row.cells))

    for row in rows:
        if row.cells == heading.cells:
            continue
        if any(row.cells[len(heading.cells) :]):
            raise UnreadableRecord(
                row.line, "there are more cells than headings; put a name with a comma in quotes"
            )
        player = cell(row, "player") or f"{cell(row, 'first')} {cell(row, 'last')}".strip()
        if not player:
            filled = next(text for text in row.cells if text)
            raise UnreadableRecord(row.line, f'"{filled}" has no player; add one or drop the row')
        if third := cell(row, "third"):
            cause = f'an entry is a player or a pair; give "{third}" a row of their own'
            raise UnreadableRecord(row.line, cause)
        yield Listed(row.line, player, cell(row, "partner") or None)


def _bare(rows: list[_Row]) -> Iterator[Listed]:
    for row in rows:
        player, *others = (cell for cell in row.cells if cell)
        if len(others) > 1 or _columns(row):
            raise _needs_heading(row, "no column is headed as the player's")
        yield Listed(row.line, player, others[0] if others else None)


def _needs_heading(row: _Row, cause: str) -> UnreadableRecord:
    return UnreadableRecord(row.line, f'{cause}; head the names "player", and any "partner"')
