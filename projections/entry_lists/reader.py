"""Reads an entry list the way spreadsheets save one."""

import csv
import io
import re
from collections.abc import Iterator

from msgspec import Struct

from projections.bridge.board import UnreadableRecord
from projections.entry_lists import workbook
from projections.entry_lists.placeholders import is_placeholder
from projections.names import name_key
from projections.standings.csv_file import as_text_cell
from projections.text import text_of

SEPARATORS = ",;\t|"
# Headings are compared in lower case, on their letters and digits only.
HEADINGS = {
    "player": "player players name names playername fullname username entrant player1 name1"
    " الاسم اللاعب isim oyuncu adsoyad adisoyadi",
    "partner": "partner partnername partnersname player2 name2 الشريك ortak",
    "third": "partner2 player3 name3",
    "first": "firstname givenname forename adi الاسمالأول",
    "last": "lastname familyname surname surname1 soyad soyadi اللقب العائلة اسمالعائلة",
    "partner_first": "partnerfirstname partnersfirstname",
    "partner_last": "partnerlastname partnerslastname partnersurname partnerssurname surname2",
}
_COLUMN_OF = {word: column for column, words in HEADINGS.items() for word in words.split()}
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^"\r\n])"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_NOT_A_LIST = (b"%PDF-", b"{\\rtf", b"\x1f\x8b")
_NOISE = re.compile("[\ufeff\x1a\x00]")
# Windows-1254 has the Turkish letters where Windows-1252 has these Icelandic ones.
_MAYBE_TURKISH = re.compile(r"\w*[ÐÝÞðýþ]\w*")
_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)
_TEXT_FORMULA = re.compile(r'="((?:[^"]|"")*)"')


class Listed(Struct, frozen=True):
    line: int
    player: str
    partner: str | None


class _Row(Struct, frozen=True):
    line: int
    cells: list[str]


def read_entry_list(
    data: bytes,
    *,
    need_heading: bool = False,
    encoding: str | None = None,
    is_preview: bool = False,
) -> tuple[list[Listed], list[str]]:
    """Whatever stands above the heading row is a title. Raises UnreadableRecord.

    In a preview, letters that may be misread are only warned of.
    """
    warnings: list[str] = []
    if data.startswith(workbook.SIGNATURES):
        rows = _of_workbook(data, warnings)
    else:
        text = _text(data, encoding)
        if not encoding and (doubt := _doubtful_letters(data, text)):
            if not is_preview:
                raise doubt
            warnings.append(f"L{str(doubt)[1:]}.")
        rows = _of_text(text)
    if rows and _TOTAL.fullmatch(next(filter(None, rows[-1].cells))):
        rows.pop()
    heading = next((at for at, row in enumerate(rows) if _names_players(_columns(row))), None)
    if heading is not None:
        listed = list(_under(rows[heading], rows[heading + 1 :]))
    elif need_heading and rows:
        raise _needs_heading(rows[0], "accounts are only made from a list with a heading row")
    else:
        listed = list(_without_heading(rows))
    listed = list(_without_placeholders(listed, warnings))
    if not listed:
        raise UnreadableRecord(rows[-1].line if rows else 1, "the list names no players")
    return listed, warnings


def _of_workbook(data: bytes, warnings: list[str]) -> list[_Row]:
    """The first sheet with a column of players, or else the first that is not empty."""
    sheets = {
        name: [_Row(line, [_cleaned(cell) for cell in cells]) for line, cells in rows]
        for name, rows in workbook.sheets(data).items()
        if rows
    }
    headed = [
        name for name, rows in sheets.items() if any(map(_names_players, map(_columns, rows)))
    ]
    chosen = next(iter(headed or sheets), "")
    if len(sheets) > 1:
        warnings.append(f'Only the sheet "{chosen}" was read.')
    return sheets.get(chosen, [])


def _text(data: bytes, encoding: str | None) -> str:
    if data.startswith(_NOT_A_LIST):
        raise UnreadableRecord(1, "this is no list of names; send an xlsx, ods or CSV file")
    try:
        return re.sub(r"\r(?:\r?\n)?", "\n", _NOISE.sub("", text_of(data, encoding)))
    except ValueError as error:
        raise UnreadableRecord(1, f"{error}; save the file as xlsx, or as CSV in UTF-8") from None


def _doubtful_letters(data: bytes, text: str) -> UnreadableRecord | None:
    found = _MAYBE_TURKISH.search(text)
    if found is None or found[0].encode("cp1252", "replace") not in data or b"\0" in data:
        return None
    try:
        turkish = found[0].encode("cp1252", "replace").decode("cp1254")
    except UnicodeDecodeError:  # it has a letter, such as ž, that Windows-1254 lacks
        return None
    return UnreadableRecord(
        text.count("\n", 0, found.start()) + 1,
        f'"{found[0]}" may be "{turkish}"; give the encoding: windows-1254 if the names are '
        "Turkish, or else windows-1252",
    )


def _of_text(text: str) -> list[_Row]:
    text, separators = _MARKDOWN_FENCE.sub("", text), SEPARATORS
    if stated := _SEPARATOR_LINE.match(text):
        separators, text = stated[1], text[stated.end() :]
    return max((list(_rows(text, separator)) for separator in separators), key=_fit)


def _without_placeholders(listed: list[Listed], warnings: list[str]) -> Iterator[Listed]:
    for row in listed:
        people = []
        for name in filter(None, (row.player, row.partner)):
            if not is_placeholder(name):
                people.append(name)
            else:
                warnings.append(f'Line {row.line}: "{name}" is not a name, and was left out.')
        if people:
            yield Listed(row.line, people[0], people[1] if len(people) > 1 else None)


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
    return cell[1:] if cell.startswith("'") and as_text_cell(cell[1:]) == cell else cell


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
        if column := _COLUMN_OF.get(re.sub(r"[\W_]", "", name_key(cell))):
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

    def person(row: _Row, name: str, first: str, last: str) -> str:
        """Under "Name" stands a whole name or a part of it, so a part is added only if missing."""
        given = cell(row, name)
        if given and (is_placeholder(given) or _is_whole(heading.cells[columns[name][0]])):
            return given
        words = given.casefold().replace(",", " ").split()
        before, after = (
            "" if set(part.casefold().split()) <= set(words) else part
            for part in (cell(row, first), cell(row, last))
        )
        return " ".join(filter(None, (before, given, after)))

    for row in rows:
        if row.cells == heading.cells:
            continue
        if any(row.cells[len(heading.cells) :]):
            raise UnreadableRecord(
                row.line, "there are more cells than headings; put a name with a comma in quotes"
            )
        player = person(row, "player", "first", "last")
        if not player:
            filled = next(text for text in row.cells if text)
            raise UnreadableRecord(row.line, f'"{filled}" has no player; add one or drop the row')
        if third := cell(row, "third"):
            cause = f'an entry is a player or a pair; give "{third}" a row of their own'
            raise UnreadableRecord(row.line, cause)
        yield Listed(
            row.line, player, person(row, "partner", "partner_first", "partner_last") or None
        )


def _is_whole(heading: str) -> bool:
    return heading.lower().startswith(("user", "full"))


def _without_heading(rows: list[_Row]) -> Iterator[Listed]:
    for row in rows:
        player, *others = (cell for cell in row.cells if cell)
        if len(others) > 1 or _columns(row):
            raise _needs_heading(row, "no column is headed as the player's")
        yield Listed(row.line, player, others[0] if others else None)


def _needs_heading(row: _Row, cause: str) -> UnreadableRecord:
    return UnreadableRecord(row.line, f'{cause}; head the names "player", and any "partner"')
