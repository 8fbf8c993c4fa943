import asyncio
import json
import sqlite3
import time
from contextlib import ExitStack, closing
from email.utils import formatdate
from itertools import pairwise
from typing import get_args

import pytest
from standardwebhooks.webhooks import Webhook

from domain.time import millis, stamp
from service.features.webhooks.hooks import EventType
from service.features.webhooks.sender import CLAIM_MS, DAY_MS, next_try
from service.storage.database import open_database
from tests.harness import BOT, ME, Client, Server, Store, ok, play_out, refusal, wait_until
from tests.service.features.oauth.flow import ASKED, connect_app, query_of
from tests.service.features.replays.test_broadcast import ON_AIR, deals_on_air, note
from tests.service.features.tournaments.organising import Event
from tests.service.features.webhooks.receiver import ALLOW_LOOPBACK, SILENCE, Receiver

OF_A_GAME = ("seat_reserved", "game_started", "your_turn", "game_ended")
OF_A_TOURNAMENT = ("round_opened", "standings_changed", "tournament_ended")
AGAINST_BOTS = {"seats": [ME, BOT, BOT, BOT]}


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def server(request):
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else None
    with Store(url) as store, Server(store, *ALLOW_LOOPBACK) as sending:
        yield sending


@pytest.fixture(scope="module")
def admin(server):
    return server.add_player("admin")


@pytest.fixture
def receive():
    with ExitStack() as stack:
        yield lambda *statuses, **options: stack.enter_context(Receiver(*statuses, **options))


def attempts(player, hook, count):
    path = f"/v1/me/webhooks/{hook['id']}/deliveries"
    wait_until(lambda: len(player.items(path)) >= count, 10)
    return player.items(path, limit=2)


def ping(player, hook):
    ok(player.post(f"/v1/me/webhooks/{hook['id']}/test"))


def is_on(player):
    return [hook["disabled_at"] is None for hook in player.items("/v1/me/webhooks")] == [True]


def sql(server, statement, *arguments):
    async def run():
        async with open_database(server.store.database_url, server.store.data_dir) as db:
            return await db.fetch(statement, *arguments)

    return asyncio.run(run())


def wait_until_all_is_sent(server, *hooks):
    pending = "SELECT 1 FROM deliveries WHERE webhook = ANY($1)"
    wait_until(lambda: not sql(server, pending, [hook["id"] for hook in hooks]), 10)


def test_a_player_hears_each_step_of_their_game_signed_and_with_ids_only(server, admin, receive):
    host, ann, receiver = server.api.register(), server.api.register(), receive()
    hook = receiver.subscribe(ann, *OF_A_GAME, "dispute_opened", "ruling_made")
    host.create("trumps", **AGAINST_BOTS)
    game = host.create("trumps", seats=[ME, {"type": "reserved", "player": ann.id}, BOT, BOT])["id"]
    ann.sit(game)
    play_out(game, [host, ann])
    ok(host.post(f"/v1/games/{game}/disputes", json={"event": 9, "statement": "Slow."}))
    ok(admin.post(f"/v1/games/{game}/rulings", json={"verdict": "dismissed", "reason": "No."}))
    wait_until_all_is_sent(server, hook)

    news = [Webhook(hook["secret"]).verify(call.body, call.headers) for call in receiver.calls]
    news.sort(key=lambda one: (one["data"]["seq"], one["type"]))
    assert [one["type"] for one in news] == [
        *("seat_reserved", "game_started"),
        *["your_turn"] * 13,
        *("game_ended", "dispute_opened", "ruling_made"),
    ]
    assert all(one["data"] == {"game": game, "seq": one["data"]["seq"]} for one in news)
    assert len({call.headers["webhook-id"] for call in receiver.calls}) == len(news)


def test_a_tournament_s_hook_hears_nothing_of_a_table_under_embargo(server, admin, receive):
    conditions = {"name": "Cup", "ruleset": "trumps", "format": "duplicate", "deals_per_round": 1}
    tournament = ok(admin.post("/v1/tournaments", json=conditions | {"rounds": 1}))["id"]
    path, receiver = f"/v1/tournaments/{tournament}", receive()
    players = [server.api.register() for _ in range(8)]
    followers = {"/stranger": server.api.register(), "/director": admin, "/player": players[0]}
    hooks = [
        receiver.subscribe(one, *OF_A_GAME, *OF_A_TOURNAMENT, path=name, tournament=tournament)
        for name, one in followers.items()
    ]
    hooks.append(receiver.subscribe(players[1], *OF_A_TOURNAMENT, path="/entrant"))
    for player in players:
        ok(player.post(f"{path}/entries"))
    ok(admin.post(f"{path}/start"))
    tables = {
        table["game"]: [p for p in players if p.id in {seat["player"] for seat in table["seats"]}]
        for table in admin.items(f"{path}/tables")
    }
    other, own = sorted(tables, key=lambda game: players[0] in tables[game])
    play_out(other, tables[other])
    wait_until_all_is_sent(server, *hooks)

    def games_heard_of(name):
        return {data["game"] for kind in OF_A_GAME for data in receiver.heard(kind, name)}

    assert [games_heard_of(name) for name in followers] == [set(), {own, other}, {own}]
    assert receiver.heard("your_turn", "/director") == []
    assert receiver.heard("standings_changed", "/stranger") == []
    play_out(own, tables[own])
    for name in ("/stranger", "/entrant"):
        assert all(receiver.wait_for(kind, name)["tournament"] for kind in OF_A_TOURNAMENT)


def test_a_broadcast_opens_no_table_to_the_hooks_of_a_slower_one(server, receive):
    event, receiver = Event(server, 8, **ON_AIR).start(), receive()
    fast, slow = event.tables()
    rival, kinds = event.seated(slow)[0], get_args(EventType)
    hooks = [
        receiver.subscribe(rival, *kinds),
        receiver.subscribe(rival, *kinds, tournament=event.id),
        receiver.subscribe(server.api.register(), *kinds, tournament=event.id),
        receiver.subscribe(event.organizer, *kinds, path="/director", tournament=event.id),
    ]
    for table in (fast, slow):
        event.take_all_tricks(table)
    assert len(deals_on_air(rival, fast)) == 1
    wait_until_all_is_sent(server, *hooks)
    receiver.calls.clear()

    event.take_all_tricks(fast)
    path = f"/v1/games/{fast['game']}/disputes"
    ok(event.seated(fast)[1].post(path, json={"event": 4, "statement": "A false claim."}))
    event.rule(fast["game"], {"type": "penalty", "seat": 0, "points": 1})
    ok(note(event.organizer, fast["game"], 4))
    wait_until_all_is_sent(server, *hooks)
    assert {(call.path, call.news["type"]) for call in receiver.calls} == {
        ("/director", kind) for kind in ("game_ended", "dispute_opened", "ruling_made")
    }


def test_a_failed_call_is_made_again_with_the_same_id(api, receive):
    ann, receiver = api.register(), receive(500, 200)
    hook = receiver.subscribe(ann, "game_started")
    ann.create("trumps", **AGAINST_BOTS)
    second, first = attempts(ann, hook, 2)
    assert [(one["status"], one["delivered"]) for one in (first, second)] == [
        (500, False),
        (200, True),
    ]
    assert first["retry_at"] <= second["at"]
    assert {call.headers["webhook-id"] for call in receiver.calls} == {first["id"]}


def test_the_waits_grow_and_last_a_day():
    times = [0]
    while (later := next_try(0, len(times), times[-1])) is not None:
        times.append(later)
    waits = [after - before for before, after in pairwise(times)]
    assert waits == sorted(waits)
    assert times[-2] < DAY_MS <= times[-1]


def test_a_410_switches_a_hook_off_until_a_test_succeeds(api, receive):
    ann, receiver = api.register(), receive(410, 204)
    hook = receiver.subscribe(ann, "game_started")
    ann.create("trumps", **AGAINST_BOTS)
    attempts(ann, hook, 1)
    assert not is_on(ann)
    ann.create("trumps", **AGAINST_BOTS)
    ping(ann, hook)
    attempts(ann, hook, 2)
    assert is_on(ann)
    game = ann.create("trumps", **AGAINST_BOTS)["id"]
    attempts(ann, hook, 3)
    assert [call.news["data"].get("game") for call in receiver.calls[1:]] == [None, game]


def test_a_retry_waits_as_long_as_the_receiver_asks_up_to_two_hours(api, receive):
    ann = api.register()
    waits = {
        "120": 120,
        formatdate(time.time() + 3600, usegmt=True): pytest.approx(3600, abs=60),
        "9" * 5000: 7200,
        "Fri, 31 Dec 9999 23:59:59 GMT": 7200,
        "Sun Nov  6 08:49:37 1994": 2,
        "0": 2,
        "-5": 2,
        "soon": 2,
    }
    hooks = [receive(503, retry_after=asked).subscribe(ann, "game_started") for asked in waits]
    ann.create("trumps", **AGAINST_BOTS)
    firsts = [attempts(ann, hook, 1)[-1] for hook in hooks]
    waited = [(millis(one["retry_at"]) - millis(one["at"])) / 1000 for one in firsts]
    assert waited == list(waits.values())


class FailingHook:
    """A hook whose receiver always fails, and asks for a wait so that each try is the test's."""

    def __init__(self, server, receive):
        self.server, self.owner, self.tries = server, server.api.register(), 0
        self.hook = receive(500, retry_after="7200").subscribe(self.owner, "game_started")

    def ping(self):
        ping(self.owner, self.hook)
        return self._next_attempt()

    def new_event(self):
        self.owner.create("trumps", **AGAINST_BOTS)
        return self._next_attempt()

    def retry_after(self, days):
        self.let_pass(days)
        return self._next_attempt()

    def let_pass(self, days):
        """Moves all that is stored of the hook so far into the past."""
        server, hook, ms = self.server, self.hook["id"], int(days * DAY_MS)
        stored = "SELECT number, attempt FROM delivery_attempts WHERE webhook = $1"
        for number, text in sql(server, stored, hook):
            attempt = json.loads(text)
            attempt["at"] = stamp(millis(attempt["at"]) - ms)
            change = "UPDATE delivery_attempts SET attempt = $3 WHERE webhook = $1 AND number = $2"
            sql(server, change, hook, number, json.dumps(attempt))
        for change in (
            "UPDATE webhooks SET failing_since = failing_since - $2 WHERE id = $1",
            "UPDATE deliveries SET at = at - $2, due_at = due_at - $2 WHERE webhook = $1",
        ):
            sql(server, change, hook, ms)

    def fail_for_a_day(self):
        """One event, from its first try to its last."""
        assert self.new_event()["retry_at"]
        assert self.retry_after(days=0.5)["retry_at"]
        assert self.retry_after(days=0.5)["retry_at"] is None

    def _next_attempt(self):
        self.tries += 1
        return attempts(self.owner, self.hook, self.tries)[0]


def test_three_days_of_failure_switch_a_hook_off(server, receive):
    hook = FailingHook(server, receive)
    hook.fail_for_a_day()
    hook.let_pass(days=0.99)
    hook.fail_for_a_day()
    assert is_on(hook.owner), "2.99 days"
    hook.let_pass(days=0.02)
    hook.fail_for_a_day()
    assert not is_on(hook.owner)


@pytest.mark.parametrize("old_failure", [FailingHook.ping, FailingHook.fail_for_a_day])
def test_a_failure_before_days_of_silence_is_forgotten(server, receive, old_failure):
    hook = FailingHook(server, receive)
    old_failure(hook)
    hook.let_pass(days=4)
    hook.fail_for_a_day()
    assert is_on(hook.owner)


def test_failed_pings_do_not_count_as_days_of_failure(server, receive):
    hook = FailingHook(server, receive)
    for _ in range(4):
        hook.ping()
        hook.let_pass(days=0.9)
    hook.fail_for_a_day()
    assert is_on(hook.owner)


def test_hooks_are_limited_private_and_go_with_the_app_that_made_them(api, receive):
    ann, receiver = api.register(), receive()
    app = connect_app(ann)
    own = [receiver.subscribe(ann, "your_turn") for _ in range(9)]
    receiver.subscribe(app, "your_turn")
    body = {"url": receiver.url, "events": ["your_turn"]}
    assert refusal(ann.post("/v1/me/webhooks", json=body)) == (403, "forbidden")
    for other in (app, api.register()):
        assert refusal(other.delete(f"/v1/me/webhooks/{own[0]['id']}")) == (404, "not_found")
    ok(ann.delete(f"/v1/me/webhooks/{own[0]['id']}"))
    ok(ann.delete(f"/v1/me/tokens/{ok(app.get('/v1/me'))['token_id']}"))
    listed = ann.items("/v1/me/webhooks")
    assert {hook["id"] for hook in listed} == {hook["id"] for hook in own[1:]}
    assert not any("secret" in hook for hook in listed)


@pytest.mark.deep(except_for="sqlite")
def test_a_crash_between_a_game_s_end_and_its_delivery_loses_nothing(serve, store, receive):
    doomed, receiver = serve(store, *ALLOW_LOOPBACK, "--no-webhooks"), receive()
    ann = doomed.api.register()
    receiver.subscribe(ann, "game_ended")
    game = ann.create("trumps", **AGAINST_BOTS)["id"]
    ann.act(game, {"type": "resign"})
    doomed.kill()
    assert receiver.calls == []
    serve(store, *ALLOW_LOOPBACK)
    assert receiver.wait_for("game_ended")["game"] == game


def test_a_crash_during_a_call_leaves_it_to_be_made_again(serve, sqlite_store, receive):
    server, receiver = serve(sqlite_store, *ALLOW_LOOPBACK), receive(SILENCE, 204)
    ann = server.api.register()
    hook = receiver.subscribe(ann, "game_started")
    ann.create("trumps", **AGAINST_BOTS)
    receiver.wait_for("game_started")
    server.kill()
    sql(server, "UPDATE deliveries SET due_at = due_at - $1", CLAIM_MS)
    server.start()
    attempts(ann, hook, 1)
    first, second = receiver.calls
    assert first.headers["webhook-id"] == second.headers["webhook-id"]


@pytest.mark.deep(except_for="sqlite")
def test_a_hundred_receivers_that_never_answer_hold_up_no_other(api, receive):
    dead, healthy, stuck = receive(SILENCE), receive(), []
    for player in (api.register() for _ in range(10)):
        stuck.append((player, [dead.subscribe(player, "game_started") for _ in range(10)]))
    for player, _ in stuck:
        player.create("trumps", **AGAINST_BOTS)
    wait_until(lambda: len(dead.calls) == 100, 8)
    ann = api.register()
    healthy.subscribe(ann, "game_started")
    ann.create("trumps", **AGAINST_BOTS)
    healthy.wait_for("game_started")
    for player, hooks in stuck:
        assert player.items(f"/v1/me/webhooks/{hooks[0]['id']}/deliveries") == [], "still waiting"
        ok(player.delete("/v1/me"))


def test_no_secret_is_logged_or_kept_for_retries_and_erasure_removes_them_all(
    serve, sqlite_store, receive
):
    server, receiver = serve(sqlite_store, *ALLOW_LOOPBACK, "--log-level=debug"), receive(500)
    login = {"name": "Ann", "password": "correct horse"}
    ann = Client(server.api.http, ok(server.api.post("/v1/players", json=login, key="k" * 16)))

    def post(path, body=None):
        return ok(ann.post(path, json=body, key=path))

    hook = post("/v1/me/webhooks", {"url": f"{receiver.url}/unlisted", "events": ["your_turn"]})
    secrets = [
        login["password"],
        ann.token,
        post("/v1/sessions", login)["token"],
        post(f"/v1/players/{ann.id}/sign-in-links")["code"],
        query_of(post("/v1/me/authorizations", ASKED)["redirect"])["code"],
        connect_app(ann).token,
    ]
    ann.post("/v1/sessions", json=login | {"password": "wrong"})
    ping(ann, hook)
    attempts(ann, hook, 1)

    def stored():
        (path,) = sqlite_store.data_dir.glob("*.db")
        with closing(sqlite3.connect(path)) as db:
            return "\n".join(db.iterdump())

    told = server.api.get("/metrics").text + server.log
    assert "create_webhook" in told
    assert [one for one in (*secrets, hook["secret"], "unlisted") if one in told] == []
    dump = stored()
    assert [one for one in secrets if one in dump or one.encode().hex().upper() in dump] == []
    assert hook["secret"].encode().hex().upper() not in dump
    assert "$argon2id$" in dump

    ok(ann.delete("/v1/me"))
    left = [line for line in stored().splitlines() if line.startswith("INSERT")]
    assert {line.split('"')[1] for line in left if ann.id in line or hook["id"] in line} == {
        "players",
        "account_changes",
    }
    assert not any("$argon2id$" in line or "password_attempts" in line for line in left)


def test_a_private_tournament_cannot_be_followed_by_a_stranger(server, admin, receive):
    conditions = {"name": "Cup", "ruleset": "trumps", "format": "round_robin"}
    private = ok(admin.post("/v1/tournaments", json=conditions | {"visibility": "private"}))["id"]
    stranger, hook = server.api.register(), {"url": receive().url, "events": ["round_opened"]}
    replies = [
        stranger.post("/v1/me/webhooks", json=hook | {"tournament": one})
        for one in (private, "none")
    ]
    assert refusal(replies[0]) == (404, "not_found")
    assert replies[0].text == replies[1].text
