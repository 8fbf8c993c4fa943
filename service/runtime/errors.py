"""Every error is an RFC 9457 problem with a stable code."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from domain.refusal import Refusal, RefusedError

MEDIA_TYPE = "application/problem+json"


class Kind(NamedTuple):
    status: int
    meaning: str


KINDS = {
    "invalid_request": Kind(400, "A field, parameter or header is wrong. The detail names it."),
    "unauthenticated": Kind(401, "The token or ticket is missing, unknown, revoked or expired."),
    "forbidden": Kind(403, "The caller, or this token, may not do that."),
    "not_released": Kind(403, "That stays hidden until the game is released."),
    "quota_exceeded": Kind(403, "The account has stored all that it may."),
    "not_found": Kind(404, "There is no such thing, or none that the caller may see."),
    "method_not_allowed": Kind(405, "The path does not take that method."),
    "not_your_turn": Kind(409, "The seat has nothing to decide now."),
    "stale_decision": Kind(409, "The table has moved on since that decision."),
    "seat_taken": Kind(409, "That seat, or every seat, is taken."),
    "game_over": Kind(409, "It has ended."),
    "already_begun": Kind(409, "Play has begun at a table that this would change."),
    "name_taken": Kind(409, "Another player has that name."),
    "log_rewound": Kind(409, "The database has gone back to before that event. Read it afresh."),
    "too_large": Kind(413, "The body is larger than the operation takes."),
    "card_not_held": Kind(422, "The seat does not hold that card."),
    "must_follow_suit": Kind(422, "The seat holds a card of the suit led."),
    "must_trump": Kind(422, "The seat must play a trump."),
    "must_beat": Kind(422, "The seat must play a card that heads the trick."),
    "illegal_action": Kind(422, "The rules do not allow that now."),
    "impossible_slip": Kind(422, "What the slip says cannot have happened."),
    "doubtful_slip": Kind(422, "The slip looks like a mistake, and `ask_first` was given."),
    "idempotency_key_reused": Kind(422, "That Idempotency-Key cannot be used for this request."),
    "unreadable_record": Kind(422, "The file cannot be read. The detail says where and why."),
    "rate_limited": Kind(429, "A limit was reached. Wait for `Retry-After` seconds."),
    "internal": Kind(500, "A fault in the server."),
    "unavailable": Kind(503, "The server cannot serve now. Retry after `Retry-After` seconds."),
}


class ProblemDetails(Struct, omit_defaults=True):
    """An error, as RFC 9457 has it."""

    type: str
    title: Annotated[str, Meta(description="The name of the HTTP status.")]
    status: int
    code: Annotated[str, Meta(description="What went wrong. It is stable: branch on this.")]
    detail: Annotated[str, Meta(description="What to do about it, for a person to read.")]
    reason: Annotated[
        str | None, Meta(description="A finer stable code, where `code` has several causes.")
    ] = None


class Problem(Exception):
    def __init__(
        self, code: str, detail: str, *, reason: str | None = None, retry_after: int = 1
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.reason = reason
        self.status = KINDS[code].status
        self.headers: dict[str, str] = {}
        if self.status in (429, 503):
            self.headers["retry-after"] = str(retry_after)
        elif self.status == 401:
            self.headers["www-authenticate"] = "Bearer"

    def __reduce__(self) -> tuple[type[Problem], tuple[str, str], dict[str, object]]:
        """So that one raised in a worker process arrives whole."""
        return type(self), (self.code, self.detail), self.__dict__

    def details(self) -> ProblemDetails:
        title = HTTPStatus(self.status).phrase
        detail = self.detail.encode(errors="replace").decode()  # it may quote bad input
        return ProblemDetails("about:blank", title, self.status, self.code, detail, self.reason)


def problem_from(refusal: Refusal) -> Problem:
    return Problem(refusal.code, refusal.detail, reason=refusal.reason)


def unless_refused[T](decision: T | Refusal) -> T:
    if isinstance(decision, Refusal):
        raise problem_from(decision)
    return decision


@contextmanager
def refusals_as_problems() -> Iterator[None]:
    try:
        yield
    except RefusedError as refused:
        raise problem_from(refused.refusal) from None


def invalid(field: str, fault: str, reason: str | None = None) -> Problem:
    return Problem("invalid_request", f"`{field}`: {fault}.", reason=reason)
