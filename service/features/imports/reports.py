"""The reports on imports, with the names that their files gave. They live beside the log."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from domain.events.game import Visibility
from domain.time import stamp
from projections.bridge.board import ReadWarning
from projections.bridge.report import BoardReport
from service.access.texts import may_read_imported_names
from service.features.accounts.tokens import Time
from service.runtime import shares
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database, Transaction

BOARDS_A_PAGE = 500


class ImportSummary(Struct):
    """An import, as it is listed."""

    id: str
    filename: str | None
    event: Annotated[str | None, Meta(description="The first that the file names.")]
    boards: int
    visibility: Visibility
    created_at: Time


class Reports(Part):
    def __init__(self, db: Database) -> None:
        self._db = db

    async def begin(
        self,
        import_id: str,
        owner: str,
        filename: str | None,
        visibility: Visibility,
        warnings: list[ReadWarning],
    ) -> None:
        """Before any board, so that an import that breaks off can be found and erased too."""
        await self._db.execute(
            """INSERT INTO imports
                   (id, owner, filename, visibility, warnings, created_at, shares_names)
               VALUES ($1, $2, $3, $4, $5, $6, 1) ON CONFLICT DO NOTHING""",
            *(import_id, owner, filename, visibility, _json(warnings), now_ms()),
        )

    async def add(self, import_id: str, first: int, boards: Sequence[BoardReport]) -> None:
        """`first` boards have been added already. A retry adds them again, to no effect."""
        rows = [(import_id, n, b.game or None, _json(b)) for n, b in enumerate(boards, first)]
        event = next((board.event for board in boards if board.event), None)
        async with self._db.transaction() as tx:
            if await tx.execute(
                "UPDATE imports SET boards = $2, event = COALESCE(event, $3) WHERE id = $1",
                *(import_id, first + len(boards), event),
            ):
                sql = "INSERT INTO imported_boards VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
                await tx.execute_many(sql, rows)

    async def listed(self, owner: str, before: tuple[int, str], limit: int) -> list[ImportSummary]:
        rows = await self._db.fetch(
            """SELECT id, filename, event, boards, visibility, created_at FROM imports
               WHERE owner = $1 AND (created_at, id) < ($2, $3)
               ORDER BY created_at DESC, id DESC LIMIT $4""",
            *(owner, *before, limit),
        )
        return [ImportSummary(r[0], r[1], r[2], r[3], r[4], stamp(r[5])) for r in rows]

    async def whole(self, import_id: str, owner: str) -> bytes:
        """An ImportReport, encoded."""
        warnings, count = await self._own(import_id, owner)
        boards: list[Raw] = []
        async for first in shares.sliced(range(0, count, BOARDS_A_PAGE)):
            rows = await self._db.fetch(
                """SELECT report FROM imported_boards WHERE import_id = $1 AND place >= $2
                   ORDER BY place LIMIT $3""",
                *(import_id, first, BOARDS_A_PAGE),
            )
            boards += [Raw(row[0]) for row in rows]
        return msgspec.json.encode({"boards": boards, "warnings": Raw(warnings), "id": import_id})

    async def board_of(self, game_id: str, reader: str | None) -> BoardReport | None:
        """For a reader who may see the game."""
        row = await self._db.fetch_one(
            """SELECT report, owner, shares_names FROM imported_boards JOIN imports
               ON id = import_id WHERE game_id = $1""",
            game_id,
        )
        if row is None:
            return None
        board = msgspec.json.decode(row["report"], type=BoardReport)
        if not may_read_imported_names(reader, row["owner"], are_shared=bool(row["shares_names"])):
            board.event, board.names = None, [None] * 4
        return board

    async def delete(self, import_id: str, owner: str) -> None:
        await self._own(import_id, owner)
        async with self._db.transaction() as tx:
            await tx.execute("DELETE FROM imports WHERE id = $1", import_id)
            await tx.execute("DELETE FROM imported_boards WHERE import_id = $1", import_id)
        await self._db.scrub()

    async def _own(self, import_id: str, owner: str) -> tuple[str, int]:
        sql = "SELECT warnings, boards FROM imports WHERE id = $1 AND owner = $2"
        if row := await self._db.fetch_one(sql, import_id, owner):
            return row[0], row[1]
        raise Problem("not_found", "You have no such import.")


async def erase(tx: Transaction, player: str) -> None:
    await tx.execute(
        "DELETE FROM imported_boards WHERE import_id IN (SELECT id FROM imports WHERE owner = $1)",
        player,
    )
    await tx.execute("DELETE FROM imports WHERE owner = $1", player)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
