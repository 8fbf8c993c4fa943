"""Finds what an earlier run wrote in a folder, which may hold its owner's files too.

A page says that it is ours, and of which game or player. So no list of files need be kept.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import DecodeError, Raw, Struct, json

from service.features.publishing import pages


class _Checkpoint(Struct):
    id: str


class _Signed(Struct):
    """A game's record, or a tournament's log."""

    checkpoint: _Checkpoint
    events: Raw


class _Seat(Struct):
    player: str | None


class _Game(Struct):
    seats: list[_Seat]


class _Placing(Struct):
    players: list[str]


class _Page(Struct):
    record: _Signed | None = None
    placing: _Placing | None = None
    games: list[_Game] = []

    def is_about(self, key: str) -> bool:
        if self.record:
            return key == self.record.checkpoint.id
        seated = (seat.player for game in self.games for seat in game.seats)
        return key in seated or (self.placing is not None and key in self.placing.players)


def remove_leftovers(out: Path, draft: Path) -> None:
    """Removes from `out` the pages and records of ours that the site in `draft` does not have."""
    for name in _leftovers(out, draft):
        (out / name).unlink(missing_ok=True)


def _leftovers(out: Path, draft: Path) -> Iterator[str]:
    for folder in ("games", "players"):
        for file in os.listdir(out / folder) if (out / folder).is_dir() else ():
            name, key = f"{folder}/{file}", file.removesuffix(".html")
            is_replaced = os.path.exists(os.path.join(draft, name))
            if file != key and not is_replaced and _is_our_page(out / name, key):
                if folder == "games":
                    # Only its page shows that a record is ours, so the record goes first.
                    yield pages.record_name(key)
                yield name
    if _is_log(out / pages.LOG_NAME) and pages.data_of(_content(out / "index.html")):
        yield pages.LOG_NAME


def _is_our_page(path: Path, key: str) -> bool:
    """Not so a copy that someone has kept under another name."""
    try:
        return json.decode(pages.data_of(_content(path)), type=_Page).is_about(key)
    except DecodeError, UnicodeError:
        return False


def _is_log(path: Path) -> bool:
    try:
        json.decode(_content(path), type=_Signed)
    except DecodeError, UnicodeError:
        return False
    return True


def _content(path: Path) -> bytes:
    """Nothing for a link or a folder, since we write neither."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
