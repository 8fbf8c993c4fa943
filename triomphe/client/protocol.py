"""What both clients decide alike: what to send, when to try again, and what a reply means."""

import random
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import quote

import httpx
from httpx_sse import EventSource

from triomphe.client.retry_after import seconds_asked
from triomphe.errors import Refused
from triomphe.types import Json

# Longer than a long poll, and than two of a stream's pings: such a silence is a dead connection.
TIMEOUT = httpx.Timeout(40, connect=5)
UPLOAD_TIMEOUT = httpx.Timeout(600, connect=5)
LONG_POLL_SECONDS = 25
LARGEST_PAGE = 1000
LONGEST_PAUSE_SECONDS = 5
FOR_EVER = float("inf")
# Anyone can reserve a seat for a bot, so one that it cannot take must not stop its games.
SITTING_SECONDS = 10

TABLE_MOVED_ON = ("not_your_turn", "stale_decision", "game_over")


@dataclass(frozen=True)
class Request:
    """All of its tries carry one key, so it takes effect once."""

    method: str
    path: str
    query: Json = field(default_factory=dict)
    body: Json | bytes | None = None
    key: str = field(default_factory=lambda: str(uuid.uuid4()))
    as_visitor: bool = False

    def build(self, http: httpx.Client | httpx.AsyncClient, token: str | None) -> httpx.Request:
        headers = {"Authorization": f"Bearer {token}"} if token and not self.as_visitor else {}
        if self.method == "POST":
            headers["Idempotency-Key"] = self.key
        body = self.body
        return http.build_request(
            self.method,
            # httpx's `params=` would replace a query that the path already has.
            httpx.URL(self.path).copy_merge_params(given(self.query)),
            headers=headers,
            json=body if isinstance(body, dict) else None,
            content=body if isinstance(body, bytes) else None,
            timeout=UPLOAD_TIMEOUT if isinstance(body, bytes) else TIMEOUT,
        )

    def asking(self, **query: object) -> Request:
        return replace(self, query=self.query | query)


def path(*parts: object) -> str:
    return "/v1/" + "/".join(quote(str(part), safe="") for part in parts)


def given(values: Json) -> Json:
    return {name: value for name, value in values.items() if value is not None}


def resuming(request: Request, event: Json) -> Request:
    """With the event's hash, a stream refuses to go on from an event that was lost."""
    return request.asking(after=event["seq"], after_hash=event["hash"])


class Tries:
    """The tries of one request, for up to `patience` seconds after the first that failed."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._failures = 0
        self._give_up_at = FOR_EVER
        self._may_have_acted = False

    def succeeded(self, reply: httpx.Response) -> bool:
        deleted_before = self._may_have_acted and reply.request.method == "DELETE"
        return reply.is_success or (deleted_before and reply.status_code == 404)

    def pause_after(self, failure: httpx.Response | httpx.TransportError) -> float:
        """The seconds to wait before the next try. Raises Refused if there is to be none."""
        if isinstance(failure, httpx.UnsupportedProtocol | httpx.LocalProtocolError):
            raise ValueError("The server's URL, or the token, is malformed.") from None
        if not self._failures:
            self._give_up_at = time.monotonic() + self._patience
        pause = backoff(self._failures)
        self._failures += 1
        if isinstance(failure, httpx.Response):
            refusal = _refusal(failure)
            if failure.status_code != 429 and not failure.is_server_error:
                raise refusal
            pause = max(pause, seconds_asked(failure))
            self._may_have_acted |= failure.is_server_error
        else:
            refusal = Refused("unavailable", f"The server cannot be reached: {failure!r}")
            self._may_have_acted = True
        if time.monotonic() + pause > self._give_up_at:
            raise refusal
        return pause


def backoff(failures: int) -> float:
    """With jitter, so that clients do not all come back at once."""
    return min(0.1 * 2.0 ** min(failures, 10), LONGEST_PAUSE_SECONDS) * random.uniform(0.5, 1)


def json_of(reply: httpx.Response) -> Json:
    if not (reply.is_success and reply.content):
        return {}
    with suppress(ValueError):
        if isinstance(body := reply.json(), dict):
            return body
    raise _unexpected(reply, "JSON")


def file_of(reply: httpx.Response, *, may_be_page: bool) -> bytes:
    if _media_type(reply) == "text/html" and not may_be_page:
        raise _unexpected(reply, "the file")
    return reply.content


def events_of(reply: httpx.Response) -> EventSource:
    """httpx-sse checks this too, but raises what passes for a lost connection."""
    if _media_type(reply) != "text/event-stream":
        raise _unexpected(reply, "a stream of events")
    return EventSource(reply)


def has_ended(view: Json) -> bool:
    return view["status"] not in ("waiting", "playing")


def move(view: Json, action: Json) -> Request:
    body = {"action": action, "decision": view["decision"]}
    return Request("POST", path("games", view["id"], "actions"), body=body)


def sign_in(credentials: Json) -> Request:
    """Without the client's token, because one that has ended would get the request refused."""
    return Request("POST", path("sessions"), body=credentials, as_visitor=True)


def sit(game: str) -> Request:
    return Request("POST", path("games", game, "seats"), body={})


def look(game: str, after: int | None = None) -> Request:
    """With `after`, it waits for the game to pass that event."""
    wait = None if after is None else LONG_POLL_SECONDS
    return Request("GET", path("games", game), {"after": after, "wait": wait})


def come_back_action(view: Json) -> Json | None:
    """The action with which a seat that is away takes its turns again."""
    return next((action for action in view["may"] if action["type"] == "come_back"), None)


def is_same_turn(before: Json, after: Json) -> bool:
    """The account stream announces a turn once, and some actions do not use the turn up."""
    return bool(after["legal"]) and all(before[key] == after[key] for key in ("decision", "you"))


def _media_type(reply: httpx.Response) -> str:
    content_type: str = reply.headers.get("Content-Type", "")
    return content_type.partition(";")[0].strip().lower()


def _unexpected(reply: httpx.Response, expected: str) -> Refused:
    return Refused(
        "unavailable",
        f"{reply.url.host} answered with {_media_type(reply) or 'no content type'} in place of "
        f"{expected}, for {reply.url.path}. Check that this is the address of a Triomphe server.",
    )


def _refusal(reply: httpx.Response) -> Refused:
    if _media_type(reply) == "application/problem+json":
        problem = reply.json()
        return Refused(problem["code"], problem["detail"])
    code = "invalid_request" if reply.status_code < 500 else "unavailable"  # from a proxy
    return Refused(code, f"{reply.url.host} answered {reply.status_code} {reply.reason_phrase}.")
