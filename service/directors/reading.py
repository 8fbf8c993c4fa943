"""A game's disputes and rulings: the events, joined with their texts and their authors' names."""

from typing import NamedTuple

from domain.events import Event
from domain.events.director import DisputeOpened, RulingMade
from domain.game.chain import decode_event
from domain.state.game import Game
from service.accounts.accounts import Accounts
from service.directors import statements
from service.directors.shapes import Dispute, Ruling
from service.directors.statements import Reader, Shown
from service.storage.base import Database, Queries


class _Entry(NamedTuple):
    event: Event
    author: str
    name: str | None
    shown: Shown


class DisputeReader:
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts

    async def disputes(self, game: Game, seqs: list[int], reader: Reader) -> list[Dispute]:
        return [_dispute(game, entry) for entry in await self._entries(game, seqs, reader)]

    async def rulings(self, game: Game, seqs: list[int], reader: Reader) -> list[Ruling]:
        return [_ruling(game, entry) for entry in await self._entries(game, seqs, reader)]

    async def _entries(self, game: Game, seqs: list[int], reader: Reader) -> list[_Entry]:
        if not seqs:
            return []
        events = await events_at(self._db, game.id, seqs)
        texts = await statements.of_game(self._db, game.id, seqs)
        authors = [event.by.id or "" for event in events]
        names = await self._accounts.names(authors)
        return [
            _Entry(e, who, names.get(who), statements.shown_to(reader, texts.get(e.seq), game))
            for e, who in zip(events, authors, strict=True)
        ]


async def events_at(db: Queries, game_id: str, seqs: list[int]) -> list[Event]:
    sql = "SELECT body FROM events WHERE game_id = $1 AND seq = ANY($2) ORDER BY seq"
    return [decode_event(row[0]) for row in await db.fetch(sql, game_id, seqs)]


def _dispute(game: Game, entry: _Entry) -> Dispute:
    seq, opened = entry.event.seq, entry.event.data
    assert isinstance(opened, DisputeOpened)
    return Dispute(
        game=game.id,
        seq=seq,
        at=entry.event.at,
        player=entry.author,
        name=entry.name,
        seat=opened.seat,
        event=opened.event,
        status=next(dispute.status for dispute in game.disputes if dispute.seq == seq),
        stops_clock=opened.stops_clock,
        ruling=max((r.seq for r in game.rulings if r.made.dispute == seq), default=None),
        statement=entry.shown.text,
        statement_state=entry.shown.state,
        salt=entry.shown.salt,
        digest=opened.statement_digest,
    )


def _ruling(game: Game, entry: _Entry) -> Ruling:
    seq, made = entry.event.seq, entry.event.data
    assert isinstance(made, RulingMade)
    return Ruling(
        game=game.id,
        seq=seq,
        at=entry.event.at,
        director=entry.author,
        name=entry.name,
        verdict=made.verdict,
        dispute=made.dispute,
        remedy=made.remedy,
        supersedes=made.supersedes,
        superseded_by=next(r.superseded_by for r in game.rulings if r.seq == seq),
        reason=entry.shown.text,
        reason_state=entry.shown.state,
        salt=entry.shown.salt,
        digest=made.reason_digest,
    )
