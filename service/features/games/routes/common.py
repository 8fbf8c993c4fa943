"""What several routes of a game share."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.game.chain import LAST_SEQ, canonical
from service.eventlog.aggregate import RetryKey
from service.http import Body, Call
from service.languages import Lang, Language

type Seq = Annotated[int, Meta(ge=0, le=LAST_SEQ)]
type Invite = Annotated[
    Annotated[str, Meta(max_length=128)] | None,
    Meta(description="The invite of a private game, for those who have no seat in it."),
]


class ExplainQuery(Body, kw_only=True):
    explain: Annotated[
        bool,
        Meta(description="The view gains `prompt`, and each row of its `sheet` gains `lines`."),
    ] = False
    lang: Lang = "en"

    @property
    def explain_in(self) -> Language | None:
        return self.lang if self.explain else None


class GameQuery(Body):
    invite: Invite = None


def retry_key(call: Call, body: Struct) -> RetryKey | None:
    """Bodies that differ only in spacing, order or defaults are the same request.

    The log keeps the digest, so a field that a later release adds must not change it.
    """
    key = call.idempotency_key
    if key is None:
        return None
    return RetryKey.of(call.player.id, key, type(body).__name__.encode() + canonical(body))


def who(call: Call) -> str:
    """Whose allowance of streams a request uses."""
    return call.player_id or call.address
