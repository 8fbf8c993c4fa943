"""Checks a case file: its record, its statements, and that its page says what they do."""

from collections.abc import Iterator
from html.parser import HTMLParser

import msgspec

from domain.events import Event
from domain.events.director import DisputeOpened
from domain.view.redaction import AFTER_RELEASE
from projections.cases.page import DATA_ID, Case, case_page
from projections.records.export_lines import Said
from projections.records.record import Record, Unreadable, read_json, record_from
from projections.records.statements import statement_faults
from projections.records.verify import Fault


class _Page(HTMLParser):
    """Words, and not bytes, so that a page which a browser has saved again still agrees."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.data, self.words, self._in_data = "", list[str](), False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_data = ("id", DATA_ID) in attrs
        if tag not in ("html", "head", "meta"):
            self.words.append(repr((tag, sorted(attrs, key=str))))

    def handle_data(self, data: str) -> None:
        if self._in_data:
            self.data += data
        else:
            self.words += data.split()


def is_case(content: bytes) -> bool:
    return content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") and DATA_ID.encode() in content


class CaseFile:
    """Raises Unreadable."""

    def __init__(self, content: bytes) -> None:
        self._page = _Page(content.decode("utf-8-sig", errors="replace"))
        if not self._page.data:
            raise Unreadable("it is a page, but not a case file")
        try:
            self.case = msgspec.convert(read_json(self._page.data.encode()), Case, str_keys=True)
        except msgspec.ValidationError as error:
            raise Unreadable(f"its data is damaged: {error}") from None
        if self.case.record is None:
            raise Unreadable("it was made before the game was released, so it holds no record")
        self.record: Record = record_from(self.case.record)

    def faults(self, release: str) -> Iterator[Fault]:
        """For a record that verifies. Only the release that wrote a page can write it again."""
        events = msgspec.convert(self.record.events, list[Event])
        statements = (Said(seq, one.text, one.salt) for seq, one in self.case.texts.items())
        yield from statement_faults(self.record.events, statements)
        dispute = self.case.dispute
        if not any(e.seq == dispute and isinstance(e.data, DisputeOpened) for e in events):
            yield Fault(dispute, "chain", "The record has no such dispute.")
        elif self.case.release == release and not self._is_written_from(events):
            yield Fault(dispute, "chain", "The page does not say what its record does.")

    def _is_written_from(self, events: list[Event]) -> bool:
        case = msgspec.structs.replace(
            self.case, checkpoint=msgspec.to_builtins(self.record.checkpoint)
        )
        try:
            return _Page(case_page(events, AFTER_RELEASE, case)).words == self._page.words
        except LookupError:  # a claim that names no seat or card
            return False
