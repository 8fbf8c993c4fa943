"""From the bytes of a file to its boards, whatever its name, encoding and line ends."""

import re
from typing import Final
from urllib.parse import unquote

from projections.bridge.board import Reading, UnreadableRecord
from projections.bridge.lin import read_lin
from projections.bridge.notation import quoted
from projections.bridge.pbn import DealtHands, read_pbn, read_pbn_deals
from projections.text import text_of

MAX_FILE_BYTES: Final = 20 * 1024 * 1024

_CONTAINERS: Final = {
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "rich text",
}
# Byte-order marks and DOS's end-of-file byte also turn up in mid-file, where files were joined.
_NOISE: Final = re.compile("[\ufeff\x1a\x00\u200b]|ï»¿")
_LINE_END: Final = re.compile(r"\r(?:\r?\n)?")
_ODD_SPACE: Final = re.compile(r"[^\S \n]")

_PBN_TAG: Final = r"\[\s*+(?:event|board|dealer|deal|contract|auction|play)\s*+[\"“”]"
_PBN_LINE: Final = re.compile(rf"^ *+{_PBN_TAG}", re.IGNORECASE | re.MULTILINE)
_PBN_ANYWHERE: Final = re.compile(rf"{_PBN_TAG}|^% *+PBN", re.IGNORECASE)
_LIN_KEY: Final = re.compile(r"\b(?:vg|qx|md|mb|pc) *+\|", re.IGNORECASE)


def read_file(data: bytes) -> Reading:
    """Raises UnreadableRecord only for a file as a whole. A bad board is still a board."""
    text = _plain_text(data)
    if _PBN_LINE.search(text):
        return read_pbn(text)
    # A viewer link may escape any of its signs: often the commas and spaces, but not the bars.
    if _LIN_KEY.search(unescaped := unquote(text)):
        return read_lin(unescaped)
    if _PBN_ANYWHERE.search(text):
        return read_pbn(text)
    raise _neither_format(text)


def read_deals(data: bytes) -> list[DealtHands]:
    """Every deal of a PBN file, played or not. Raises UnreadableRecord."""
    return read_pbn_deals(_plain_text(data))


def decode_text(data: bytes) -> str:
    """Text with `\\n` line ends, however it was saved. Raises UnreadableRecord for an archive."""
    for signature, kind in _CONTAINERS.items():
        if data.startswith(signature):
            raise UnreadableRecord(1, f"this is {kind}; save the file as plain text")
    try:
        text = text_of(data, words=False)
    except ValueError as error:
        raise UnreadableRecord(1, f"{error}; save the file as UTF-8") from None
    return _LINE_END.sub("\n", _NOISE.sub("", text))


def _plain_text(data: bytes) -> str:
    return _ODD_SPACE.sub(" ", decode_text(data))


def _neither_format(text: str) -> UnreadableRecord:
    content = text.lstrip()
    if not content:
        return UnreadableRecord(1, "the file is empty")
    line = text.count("\n", 0, len(text) - len(content)) + 1
    start = quoted(content[:80].partition("\n")[0])
    return UnreadableRecord(
        line,
        f'this is neither PBN (tags such as [Deal "…"]) nor LIN (pairs such as md|…|): '
        f"it begins {start}",
    )
