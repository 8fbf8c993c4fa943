"""The accounts that an organiser makes from a list."""

from projections.names import name_key
from service.access.caller import SCOPES, Caller
from service.features.accounts import lineage, names
from service.features.accounts.links import insert_links
from service.features.accounts.players import NewPlayer, backend_named_among, refuse_backends_names
from service.features.accounts.tokens import digest, new_secret
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.ids import new_id
from service.storage.base import Duplicate, Transaction


class NewPlayers:
    """As `insert_player`, for many. The rows are made before the transaction, to shorten it."""

    def __init__(self, maker: Caller) -> None:
        self._maker = maker
        self._made: list[NewPlayer] = []
        self._players: list[tuple[object, ...]] = []
        self._tokens: list[tuple[object, ...]] = []

    def add(self, player: str, name: str) -> None:
        shown, secret, token_id, now = names.normalised(name), new_secret(), new_id(), now_ms()
        self._made.append(NewPlayer(player, shown, secret))
        self._players.append((player, shown, digest(name_key(shown)), now, self._maker.id))
        made_with = f"{lineage.MAKER} {token_id}"
        self._tokens.append((token_id, digest(secret), player, " ".join(SCOPES), now, made_with))

    @property
    def ids(self) -> list[str]:
        return [one.id for one in self._made]

    async def insert_with_tokens(self, tx: Transaction) -> list[NewPlayer]:
        await self._insert_players(tx)
        await tx.execute_many(
            """INSERT INTO tokens (id, digest, player, scopes, created_at, lineage, label)
               VALUES ($1, $2, $3, $4, $5, $6, 'first')""",
            self._tokens,
        )
        return self._made

    async def insert_with_links(self, tx: Transaction, origin: str) -> list[NewPlayer]:
        made_with = await lineage.of_caller(tx, self._maker)
        await self._insert_players(tx)
        links = await insert_links(tx, self.ids, self._maker.id, made_with, origin)
        return [
            NewPlayer(one.id, one.name, "", link)
            for one, link in zip(self._made, links, strict=True)
        ]

    async def _insert_players(self, tx: Transaction) -> None:
        await refuse_backends_names(tx, [one.name for one in self._made])
        # No search finds a back end, so its name looks free until it is inserted.
        if backend := await backend_named_among(tx, {name_key(one.name) for one in self._made}):
            detail = f'"{backend}" is the name of an app on this server. Change it in the list.'
            raise Problem("name_taken", detail)
        try:
            await tx.execute_many(
                """INSERT INTO players (id, name, name_key, created_at, made_by, role)
                   VALUES ($1, $2, $3, $4, $5, 'player')""",
                self._players,
            )
        except Duplicate:
            raise Problem("name_taken", "One of the names has just been taken.") from None
