"""A small client of the HTTP API. It knows no rules, and may be shared between threads."""

import contextlib
import json
import secrets
import time
from functools import partialmethod
from typing import NamedTuple

import httpx

ME = {"type": "me"}
OPEN = {"type": "open"}
BOT = {"type": "bot", "level": "random"}
# Generous, since a server's workers run at a low priority and starve on a busy machine.
REPLY_SECONDS = 120


def new_name():
    return f"player-{secrets.token_hex(5)}"


def ok(response):
    """The body of a reply that must be a success."""
    request = response.request
    assert response.is_success, f"{request.method} {request.url}: {response} {response.text}"
    return response.json() if response.content else None


def refusal(response):
    """The status and code of a reply that must be a problem, as in `(409, "seat_taken")`."""
    kind = response.headers.get("content-type", "")
    assert kind.startswith("application/problem+json"), f"{response} {response.text}"
    return response.status_code, response.json()["code"]


class Frame(NamedTuple):
    """One server-sent event, its data decoded. A ping has only a `comment`."""

    id: str | None = None
    event: str | None = None
    data: dict | None = None
    comment: str | None = None


def read_frames(lines, pings):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(":")
            fields[name] = value.removeprefix(" ")
            continue
        if "data" in fields:
            yield Frame(fields.get("id"), fields.get("event"), json.loads(fields["data"]))
        elif pings and "" in fields:
            yield Frame(comment=fields[""])
        fields = {}


class Client:
    """A player, or a visitor without a token.

    `get`, `post` and the like return the raw response, as do the `try_` methods.
    The others assert success and return the body.
    """

    def __init__(self, http, account=None):
        self.http = http
        self.account = account or {}
        self.id, self.name, self.token = map(self.account.get, ("id", "name", "token"))
        self.headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @classmethod
    def connect(cls, url):
        # Plain HTTP on loopback: no proxy from the environment, no certificates to load.
        limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
        options = {"timeout": REPLY_SECONDS, "limits": limits, "trust_env": False, "verify": False}
        return cls(httpx.Client(base_url=url, **options))

    def on(self, server):
        """The same player, talking to another node."""
        return Client(server.api.http, self.account)

    def request(self, method, path, *, key=None, headers=None, **options):
        retry = {"Idempotency-Key": key} if key else {}
        headers = self.headers | retry | (headers or {})
        return self.http.request(method, path, headers=headers, **options)

    get = partialmethod(request, "GET")
    post = partialmethod(request, "POST")
    put = partialmethod(request, "PUT")
    patch = partialmethod(request, "PATCH")
    delete = partialmethod(request, "DELETE")

    def items(self, path, **params):
        """Every item of a list, over all of its pages."""
        page = ok(self.get(path, params=params))
        found = page["items"]
        while page["next"]:
            page = ok(self.get(path, params=params | {"cursor": page["next"]}))
            found += page["items"]
        return found

    def register(self, name=None):
        account = ok(self.http.post("/v1/players", json={"name": name or new_name()}))
        return Client(self.http, account)

    def provision(self, external_id=None, name=None, **token):
        """With a back end's key: a client for one of its players."""
        path = f"/v1/backend/players/{external_id or new_name()}"
        player = ok(self.put(path, json={"name": name or new_name()}))
        return Client(self.http, player | ok(self.post(f"{path}/tokens", json=token)))

    def try_create(self, ruleset, *, key=None, **body):
        return self.post("/v1/games", json={"ruleset": ruleset, **body}, key=key)

    def try_sit(self, game, *, key=None, **body):
        return self.post(f"/v1/games/{game}/seats", json=body, key=key)

    def try_act(self, game, action, *, key=None, **body):
        return self.post(f"/v1/games/{game}/actions", json={"action": action, **body}, key=key)

    def create(self, ruleset, **body):
        return ok(self.try_create(ruleset, **body))

    def sit(self, game, **body):
        return ok(self.try_sit(game, **body))

    def act(self, game, action, **body):
        return ok(self.try_act(game, action, **body))

    def view(self, game, **params):
        return ok(self.get(f"/v1/games/{game}", params=params))

    def events(self, game, **params):
        return self.items(f"/v1/games/{game}/events", limit=1000, **params)

    @contextlib.contextmanager
    def stream(self, path, *, last_event_id=None, pings=False, timeout=30, **params):
        """An iterator of a stream's frames, which ends when the server closes it."""
        resume = {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
        options = {"headers": self.headers | resume, "params": params or None, "timeout": timeout}
        with self.http.stream("GET", path, **options) as response:
            assert response.is_success, f"{path}: {response} {response.read()}"
            yield read_frames(response.iter_lines(), pings)


def start_game(players, ruleset, **body):
    """Seats the players in order at a new game, and returns its id."""
    host, *guests = players
    view = host.create(ruleset, **{"seats": [ME] + [OPEN] * len(guests)} | body)
    invite = {"invite": view["invite"]} if view.get("invite") else {}
    for guest in guests:
        guest.sit(view["id"], **invite)
    return view["id"]


def play_out(game, players, choose=lambda legal: legal[0], until=lambda view: False, seconds=120):
    """Plays from `legal` until the game ends or `until(view)` holds, and returns the last view.

    `choose` may be a seeded `random.Random(7).choice`.
    """
    by_id = {player.id: player for player in players}
    deadline = time.monotonic() + seconds
    player = players[0]
    view = player.view(game)
    while view["status"] in ("waiting", "playing") and not until(view):
        assert time.monotonic() < deadline, f"the game did not end: {view}"
        waited_for = (view["seats"][seat]["player"] for seat in view["to_act"])
        if view["legal"]:
            view = player.act(game, choose(view["legal"]), decision=view["decision"])["view"]
        elif ours := [by_id[one] for one in waited_for if one in by_id]:
            player = ours[0]
            view = player.view(game)
        else:
            view = player.view(game, after=view["seq"], wait=1)
    return view
