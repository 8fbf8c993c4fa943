"""Released games, read straight from the log, one at a time."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from typing import NamedTuple

import msgspec

from domain.game.aggregate import fold
from domain.game.chain import decode_event
from domain.view.redaction import AFTER_RELEASE, redact
from projections.bridge.export import PBN_HEADER, pbn_records
from projections.records.checkpoint import Signer
from projections.records.export_lines import GameLine, Line
from projections.records.record import encode_record
from projections.replay.deals import replay
from service.accounts.accounts import Accounts
from service.storage.base import Database
from service.storage.log import PAGE, Log
from service.storage.rows import EventRow


class Wanted(NamedTuple):
    game: str
    cursor: str
    pbn_tags: Mapping[str, str] | None = None


class GameReader:
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._log = Log(db)
        self._accounts = accounts

    async def as_lines(self, games: AsyncIterator[Wanted], signer: Signer) -> AsyncIterator[bytes]:
        async for wanted in games:
            rows, names = await self._read(wanted.game)
            record = encode_record(rows, signer.sign(wanted.game, rows[-1].seq, rows[-1].hash))
            yield encoded(GameLine(wanted.game, names, msgspec.Raw(record), wanted.cursor))

    async def as_pbn(self, games: AsyncIterator[Wanted]) -> AsyncGenerator[bytes, None]:
        yield PBN_HEADER.encode()
        async for wanted in games:
            rows, names = await self._read(wanted.game)
            events = [decode_event(row.body) for row in rows]
            seen = (redact(e, r.hash, AFTER_RELEASE) for e, r in zip(events, rows, strict=True))
            yield pbn_records(fold(events), replay(seen), names, wanted.pbn_tags).encode()

    async def _read(self, game: str) -> tuple[list[EventRow], dict[str, str]]:
        """A game's events, and its players' names."""
        seats = await self._db.fetch(
            """SELECT player FROM seats
               WHERE game_id = $1 AND (SELECT released FROM games WHERE id = $1) = 1
               ORDER BY seat""",
            game,
        )
        if not seats:
            raise RuntimeError(f"game {game} was chosen for export, but is not released")
        rows: list[EventRow] = []
        while len(page := await self._log.read(game, len(rows))) == PAGE:
            rows += page
        return rows + page, await self._accounts.names(seat[0] for seat in seats if seat[0])


def encoded(line: Line) -> bytes:
    return msgspec.json.encode(line) + b"\n"
