"""Why a command was not accepted."""

from typing import Literal

from msgspec import Struct

type RefusalCode = Literal[
    "invalid_request",
    "forbidden",
    "not_found",
    "game_over",
    "stale_decision",
    "not_your_turn",
    "seat_taken",
    "card_not_held",
    "must_follow_suit",
    "must_trump",
    "must_beat",
    "illegal_action",
    "impossible_slip",
    "doubtful_slip",
    "already_begun",
]


class Refusal(Struct, frozen=True):
    code: RefusalCode
    detail: str
    reason: str | None = None


class RefusedError(Exception):
    """Carries a refusal from deep in the rules up to `decide`, which returns it."""

    def __init__(self, code: RefusalCode, detail: str, reason: str | None = None) -> None:
        super().__init__(detail)
        self.refusal = Refusal(code, detail, reason)
