"""What players and directors write. It lives beside the log, so that it can be erased."""

import secrets
from hashlib import sha256
from typing import Literal, NamedTuple

from domain.state.game import Game
from service.access.games import AtGame
from service.access.texts import may_read_statement
from service.storage.base import Queries, Transaction

type TextState = Literal["shown", "sealed", "erased"]


class Statement(NamedTuple):
    author: str
    deal: int
    """The one during which it was written."""
    salt: bytes
    text: str

    @classmethod
    def written(cls, author: str, game: Game, text: str) -> Statement:
        # Without a salt, the digest would give a short text away to anyone who guessed it.
        return cls(
            author, game.deal.dealt.number if game.deal else 0, secrets.token_bytes(16), text
        )

    @property
    def digest(self) -> str:
        return sha256(self.salt + self.text.encode()).hexdigest()


class Shown(NamedTuple):
    state: TextState
    text: str | None = None
    salt: str | None = None


def shown_to(
    reader: AtGame, statement: Statement | None, *, private: bool, disputed: int | None
) -> Shown:
    """`disputed` is the event that a player's statement is about. A ruling's reason has none."""
    if statement is None:
        return Shown("erased")
    if not may_read_statement(
        reader, statement.author, statement.deal, private=private, disputed=disputed
    ):
        return Shown("sealed")
    return Shown("shown", statement.text, statement.salt.hex())


async def keep(tx: Transaction, game_id: str, seq: int, statement: Statement) -> None:
    await tx.execute(
        "INSERT INTO statements VALUES ($1, $2, $3, $4, $5, $6)", game_id, seq, *statement
    )


async def of_game(db: Queries, game_id: str, seqs: list[int]) -> dict[int, Statement]:
    rows = await db.fetch(
        "SELECT seq, author, deal, salt, text FROM statements WHERE game_id = $1 AND seq = ANY($2)",
        game_id,
        seqs,
    )
    return {seq: Statement(*rest) for seq, *rest in rows}


async def erase(tx: Transaction, player: str) -> None:
    await tx.execute("DELETE FROM statements WHERE author = $1", player)
