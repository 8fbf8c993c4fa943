import codecs
import gzip
from urllib.parse import quote

import pytest

from projections.bridge import board
from projections.bridge.board import UnreadableRecord
from projections.bridge.reader import read_file
from tests.projections.bridge.samples import LIN, PBN, changed

SAVED_AS = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian unmarked": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "10 for T": lambda text: text.replace("T", "10").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "indented": lambda text: text.replace("\n", "  \n  ").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "DOS end of file": lambda text: text.encode() + b"\x1a",
    "a title": lambda text: f"Club night\n{text}".encode(),
    "a title and a blank line": lambda text: f"Club night\n\n{text}".encode(),
    "a title with signs": lambda text: f'[Final] Hosts | Guests; 100% "true\n\n{text}'.encode(),
}


@pytest.mark.parametrize("text", [PBN, LIN], ids=["pbn", "lin"])
@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_how_a_file_was_saved_changes_nothing(text, save):
    (clean,) = read_file(text.encode()).boards
    reading = read_file(save(text))
    assert (reading.boards, reading.warnings) == ([clean], [])


def test_the_format_is_not_mistaken_for_one_quoted_in_a_comment():
    assert read_file(("{ from md|1SAK|pc|sA| }\n" + PBN).encode()).boards[0].by_seat
    assert not read_file((LIN + 'nt|see [Deal "N:"]|').encode()).boards[0].by_seat


@pytest.mark.parametrize("unescaped", ["", "|", ",", "|,"])
@pytest.mark.parametrize("tail", ["", "&theme=dark"])
def test_lin_is_read_out_of_a_viewer_link(unescaped, tail):
    hand = changed(LIN, "qx|o7|", "", "sv|b|", "ah|Board 7|sv|b|").replace("\n", "")
    link = f"https://example.org/viewer?lin={quote(hand, safe=unescaped)}{tail}"
    (read,) = read_file(link.encode()).boards
    assert [read] == read_file(hand.encode()).boards
    assert (read.label, len(read.hands[0])) == ("7", 13)


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", 1, "empty"),
        (b" \r\n\r\n", 1, "empty"),
        (b"\n\n<html>Not found</html>", 3, "neither PBN.*it begins '<html>Not found"),
        (gzip.compress(PBN.encode()), 1, "gzip"),
        (b"\x1b[2J clears a terminal", 1, r"it begins '\\x1b"),
    ],
)
def test_an_unreadable_file_gets_its_line_and_cause(data, line, cause):
    with pytest.raises(UnreadableRecord, match=f"^line {line}: .*{cause}"):
        read_file(data)


def test_boards_and_warnings_are_bounded(monkeypatch):
    monkeypatch.setattr(board, "MAX_BOARDS", 3)
    monkeypatch.setattr(board, "MAX_WARNINGS", 2)
    record = b'[Play "W"]\nxx\n\n'
    assert read_file(record * 3).warnings[-1].detail == "more warnings are left out"
    with pytest.raises(UnreadableRecord, match="line 10: there are more than 3 boards"):
        read_file(record * 4)
