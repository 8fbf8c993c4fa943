"""Brings the policy the facts about who may read some logs, in a few reads for them all."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from service.access.feed import Readers
from service.features.games.earlier_listings import EarlierListings
from service.storage.base import Database

_GAMES = """
    SELECT id, visibility, tournament, readers, games.creator, metadata
    FROM games LEFT JOIN game_metadata ON game_id = id WHERE id = ANY($1)"""
_BACKENDS = """
    SELECT id, id FROM backends WHERE id = ANY($1) UNION ALL SELECT id, backend FROM players
    WHERE EXISTS (SELECT 1 FROM backends) AND id = ANY($1) AND backend IS NOT NULL"""
# A back end is a member only of the tournaments that it organises.
_IN_TOURNAMENTS = """
    WITH private AS (SELECT id FROM tournaments WHERE id = ANY($1) AND visibility <> 'public')
    SELECT id, 'private', id FROM private
    UNION ALL SELECT id, 'member', player FROM private JOIN tournament_members ON tournament = id
    UNION ALL SELECT id, 'member', player FROM private JOIN tournament_directors ON tournament = id
    UNION ALL SELECT tournament, 'organizing_backend', player FROM tournament_members
        WHERE player IN (SELECT id FROM backends) AND tournament = ANY($1)
    UNION ALL SELECT tournament, 'entering_backend', backend FROM backend_tournaments
        WHERE backend IN (SELECT id FROM backends) AND tournament = ANY($1)"""

_decode = json.Decoder(Readers).decode


class _Game(NamedTuple):
    id: str
    visibility: str
    tournament: str | None
    readers: str | None
    creator: str | None
    metadata: str | None


class Audience(NamedTuple):
    readers: Readers
    tournament: str | None = None
    creator: str | None = None
    metadata: str | None = None
    """JSON, for `creator` alone."""


NOBODY = Audience(Readers())


class Audiences:
    def __init__(self, db: Database, earlier: EarlierListings) -> None:
        self._db = db
        self._earlier = earlier

    async def of(
        self, game_ids: list[str], tournament_ids: list[str]
    ) -> tuple[dict[str, Audience], dict[str, Audience]]:
        """Of the games, and of the tournaments."""
        games = await self._games(game_ids)
        named = {one.id: _decode(one.readers or "{}") for one in games}
        members = list({player for one in named.values() for player in one.members})
        backend_of = dict(map(tuple, await self._fetch(_BACKENDS, members, 2)))
        ids = {*tournament_ids, *(one.tournament for one in games if one.tournament)}
        facts: dict[tuple[str | None, str], set[str]] = defaultdict(set)
        for tournament, what, who in await self._fetch(_IN_TOURNAMENTS, list(ids), 3):
            facts[tournament, what].add(who)

        of_tournament = {
            one: Readers(
                members=frozenset(facts[one, "member"]),
                backends=frozenset(
                    facts[one, "organizing_backend"] | facts[one, "entering_backend"]
                ),
                is_public=not facts[one, "private"],
                is_tournament=True,
            )
            for one in ids
        }
        of_game = {}
        for game, visibility, tournament, _, creator, metadata in games:
            # Whoever may read a private tournament is given the invites of its tables.
            readers = named[game]
            if tournament and facts[tournament, "private"]:
                readers = of_tournament[tournament]
            backends = {backend_of[one] for one in named[game].members if one in backend_of}
            backends |= facts[tournament, "organizing_backend"]
            readers = replace(
                readers, backends=frozenset(backends), is_public=visibility == "public"
            )
            of_game[game] = Audience(readers, tournament, creator, metadata)
        return of_game, {one: Audience(readers, one) for one, readers in of_tournament.items()}

    async def _games(self, ids: list[str]) -> list[_Game]:
        """A public game from before `readers` needs none, since it has no back end's player."""

        async def read() -> list[_Game]:
            return [_Game(*row) for row in await self._fetch(_GAMES, ids, len(_Game._fields))]

        games = await read()
        if earlier := [one.id for one in games if one.visibility != "public" and not one.readers]:
            await self._earlier.fill_in(earlier)
            return await read()
        return games

    async def _fetch(self, sql: str, ids: list[str], columns: int) -> Sequence[Sequence[Any]]:
        return await self._db.fetch_at_once(sql, ids, columns=columns) if ids else []
