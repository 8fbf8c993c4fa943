"""A game's disputes and rulings: the events, joined with their texts and their authors' names."""

from typing import NamedTuple

from domain.events import Event
from domain.events.director import DisputeAnswered, DisputeOpened, RulingMade
from domain.game.appeals import appealed
from domain.game.chain import decode_event
from domain.state import game as state
from domain.state.game import Game
from service.access.games import AtGame
from service.access.texts import private_statements
from service.features.accounts.accounts import Accounts
from service.features.directors import statements
from service.features.directors.shapes import Dispute, DisputeReply, Ruling
from service.features.directors.statements import Shown
from service.runtime.parts import Part
from service.storage.base import Database, Queries


class _Entry(NamedTuple):
    event: Event
    author: str
    name: str | None
    shown: Shown
    private: bool


class DisputeReader(Part):
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts

    async def disputes(self, reader: AtGame, seqs: list[int]) -> list[Dispute]:
        game = reader.game
        replies = [seq for one in game.disputes if one.seq in seqs for seq, _ in one.replies]
        entries = {e.event.seq: e for e in await self._entries(reader, seqs + replies)}
        return [_dispute(game, one, entries) for one in game.disputes if one.seq in seqs]

    async def rulings(self, reader: AtGame, seqs: list[int]) -> list[Ruling]:
        return [_ruling(reader.game, entry) for entry in await self._entries(reader, seqs)]

    async def texts(self, reader: AtGame, seqs: list[int]) -> dict[int, Shown]:
        return {entry.event.seq: entry.shown for entry in await self._entries(reader, seqs)}

    async def _entries(self, reader: AtGame, seqs: list[int]) -> list[_Entry]:
        if not seqs:
            return []
        game = reader.game
        events = await events_at(self._db, game.id, seqs)
        texts = await statements.of_game(self._db, game.id, seqs)
        private = private_statements(game)
        disputed = {seq: d.event for d in game.disputes for seq in (d.seq, *dict(d.replies))}
        authors = [event.by.id or "" for event in events]
        names = await self._accounts.names(authors)
        return [
            _Entry(
                e,
                who,
                names.get(who),
                statements.shown_to(
                    reader, texts.get(e.seq), private=e.seq in private, disputed=disputed.get(e.seq)
                ),
                e.seq in private,
            )
            for e, who in zip(events, authors, strict=True)
        ]


async def events_at(db: Queries, game_id: str, seqs: list[int]) -> list[Event]:
    sql = "SELECT body FROM events WHERE game_id = $1 AND seq = ANY($2) ORDER BY seq"
    return [decode_event(row[0]) for row in await db.fetch(sql, game_id, seqs)]


def _dispute(game: Game, known: state.Dispute, entries: dict[int, _Entry]) -> Dispute:
    entry = entries[known.seq]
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
        status=known.status,
        stops_clock=opened.stops_clock,
        ruling=max((r.seq for r in game.rulings if r.made.dispute == seq), default=None),
        statement=entry.shown.text,
        statement_state=entry.shown.state,
        salt=entry.shown.salt,
        digest=opened.statement_digest,
        private=entry.private,
        appeal=appealed(game, seq) is not None,
        replies=[_reply(entries[reply]) for reply, _ in known.replies],
    )


def _reply(entry: _Entry) -> DisputeReply:
    (event, author, name, shown, _), said = entry, entry.event.data
    assert isinstance(said, DisputeAnswered)
    return DisputeReply(
        event.seq,
        event.at,
        author,
        name,
        said.seat,
        shown.text,
        shown.state,
        shown.salt,
        said.statement_digest,
    )


def _ruling(game: Game, entry: _Entry) -> Ruling:
    seq, made = entry.event.seq, entry.event.data
    assert isinstance(made, RulingMade)
    earlier = appealed(game, made.dispute, made.supersedes)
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
        scored=made.scored,
        own_appeal=earlier is not None and earlier.director == entry.author,
        also_supersedes=made.also_supersedes,
        restores=made.restores,
    )
