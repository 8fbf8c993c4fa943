"""Released games, read straight from the log, one at a time."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from domain.view.redaction import AFTER_RELEASE
from projections.bridge.export import PBN_HEADER
from projections.records.checkpoint import Signer
from projections.records.export_lines import GameLine, Line, Said
from projections.records.record import encode_record
from service.access.games import AtGame
from service.features.accounts.accounts import Accounts
from service.features.directors.reading import DisputeReader
from service.features.games import replays
from service.features.games.games import Games
from service.features.games.guests import Guests
from service.features.games.history import from_rows
from service.features.replays.notes import Notes
from service.runtime import shares
from service.runtime.parts import Part
from service.storage.base import Database

_PLAYER = re.compile(rb'"player":"([^"]+)"')


class Wanted(NamedTuple):
    game: str
    cursor: str
    pbn_tags: Mapping[str, str] | None = None


@dataclass
class GameReader(Part):
    db: Database
    games: Games
    accounts: Accounts
    notes: Notes
    guests: Guests
    disputes: DisputeReader

    async def as_lines(self, games: AsyncIterator[Wanted], signer: Signer) -> AsyncIterator[bytes]:
        async for wanted in games:
            async with shares.in_slices():
                seq, head, names = await self._about(wanted.game)
                signed = signer.sign(wanted.game, seq, head)
                record = await from_rows(
                    self.games.log, wanted.game, seq, encode_record, signed, head=head
                )
                # The seats name only their last holders, and a replay shows the earlier ones too.
                if earlier := {one.decode() for one in _PLAYER.findall(record)} - names.keys():
                    names = names | await self.accounts.names(sorted(earlier))
                line = GameLine(wanted.game, names, msgspec.Raw(record), wanted.cursor)
                line.notes = await self.notes.of(wanted.game, seq)
                if b'_digest":' in record:
                    await self._add_statements(line, seq)
                if b'"guest":' in record:
                    line.guests = await self.guests.names(wanted.game)
            yield encoded(line)

    async def _add_statements(self, line: GameLine, seq: int) -> None:
        """As a visitor may read them, whoever asks: an export is made to be handed on."""
        game = (await self.games.snapshot_at(line.id, seq)).game
        authors = {ruling.seq: ruling.director or "" for ruling in game.rulings}
        for dispute in game.disputes:
            authors |= {dispute.seq: dispute.player, **dict(dispute.replies)}
        texts = await self.disputes.texts(AtGame(game, None), sorted(authors))
        line.statements = [
            Said(at, text, salt) for at, (_, text, salt) in texts.items() if text and salt
        ]
        line.names = line.names | await self.accounts.names(authors.values())

    async def as_pbn(self, games: AsyncIterator[Wanted]) -> AsyncGenerator[bytes]:
        yield PBN_HEADER.encode()
        async for game, _, tags in games:
            async with shares.in_slices():
                seq, head, names = await self._about(game)
                records = await from_rows(
                    self.games.log, game, seq, replays.as_pbn, AFTER_RELEASE, names, tags, head=head
                )
            yield records

    async def _about(self, game: str) -> tuple[int, bytes, dict[str, str]]:
        """A game's last seq and hash, and its players' names."""
        seats = await self.db.fetch(
            """SELECT player, head.seq, head.hash FROM seats, (
                   SELECT seq, hash FROM events WHERE game_id = $1 ORDER BY seq DESC LIMIT 1
               ) AS head
               WHERE game_id = $1 AND (SELECT released FROM games WHERE id = $1) = 1
               ORDER BY seat""",
            game,
        )
        if not seats:
            raise RuntimeError(f"game {game} was chosen for export, but is not released")
        names = await self.accounts.names(seat[0] for seat in seats if seat[0])
        return seats[0][1], seats[0][2], names


def encoded(line: Line) -> bytes:
    return msgspec.json.encode(line) + b"\n"
