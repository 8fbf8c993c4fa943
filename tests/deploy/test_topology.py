"""The services of compose.yaml, with its settings and its proxy, as plain processes."""

import http.client
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import httpx
import pytest

from service.app import ROUTES
from tests.deploy.topology import REQUIRED, SECRETS, Proxy, compose_services, readdress
from tests.harness import ROOT, Redis, Server, Store, ok, play_out, refusal, start_game, wait_until
from tests.service.features.accounts.test_sign_in import PASSWORD, join
from tests.service.http.test_proxies import OAUTH

pytestmark = pytest.mark.deep

IDLE_SECONDS = 30


@pytest.fixture(scope="module")
def services():
    return compose_services()


@pytest.fixture(scope="module")
def nodes(postgres, services):
    with Redis() as redis, Store() as unused, ExitStack() as stack:
        redis.call("CONFIG SET", "requirepass", SECRETS["REDIS_PASSWORD"])
        database = postgres.new_database().partition("@")[2]
        moved = {
            "TRIOMPHE_DATABASE_URL": {"postgres:5432/triomphe": database},
            "TRIOMPHE_REDIS_URL": {"redis:6379": f"127.0.0.1:{redis.port}"},
        }

        def start(name):
            settings = services[name]["environment"].items()
            env = {key: readdress(value, moved.get(key, {})) for key, value in settings}
            return stack.enter_context(Server(unused, env=env, rate_limit=True))

        yield {name: start(name) for name in ("node1", "node2")}


@pytest.fixture(scope="module")
def proxy(nodes):
    with Proxy(nodes) as running:
        yield running


@pytest.fixture
def players(proxy):
    return [proxy.api.register() for _ in range(4)]


@pytest.fixture(scope="module", autouse=True)
def quiet_stream(nodes):
    """The first event after a long silence. It waits beside the other tests, to save the time."""

    def listen(proxy):
        host, guest = proxy.api.register(), proxy.api.register()
        game = host.create("trix")
        with host.stream(f"/v1/games/{game['id']}/stream", after=game["seq"]) as frames:
            time.sleep(IDLE_SECONDS + 3)
            guest.sit(game["id"])
            return game["seq"], next(frames, None)

    # Its own proxy, pinned to the node that no other test stops before this one is done.
    with Proxy(dict.fromkeys(nodes, nodes["node1"])) as proxy, ThreadPoolExecutor(1) as thread:
        yield thread.submit(listen, proxy)


def test_each_node_passes_the_health_check_on_postgresql_and_redis(nodes, services):
    for name, node in nodes.items():
        _, _, flag, script = services[name]["healthcheck"]["test"]
        script = readdress(script, {":8000": f":{node.port}"})
        subprocess.run([sys.executable, flag, script], env={"no_proxy": "*"}, check=True)
        assert ok(node.api.get("/health")) == {
            "status": "ok",
            "database": "postgres",
            "redis": "up",
        }


def test_a_game_is_played_over_both_nodes_and_streamed_whole(proxy, nodes, players):
    game = start_game(players, "trumps")
    with proxy.api.stream(f"/v1/games/{game}/stream") as frames:
        play_out(game, players, until=lambda view: view["seq"] > 20)
        seen = [frame.data for frame in islice(frames, 20)]
        assert play_out(game, players)["status"] == "finished"
        seen += [frame.data for frame in frames]
    logged = proxy.api.events(game)
    assert [event["hash"] for event in seen] == [event["hash"] for event in logged]
    for node in nodes.values():
        wait_until(lambda node=node: f"/v1/games/{game}" in node.log)


def test_the_proxy_holds_no_event_back(proxy, players):
    game = players[0].create("trix")
    with proxy.api.stream(f"/v1/games/{game['id']}/stream", after=game["seq"], timeout=5) as frames:
        players[1].sit(game["id"])
        assert next(frames).data["seq"] == game["seq"] + 1


def test_metrics_are_not_public(proxy, nodes):
    assert refusal(proxy.api.get("/metrics")) == (404, "not_found")
    assert "triomphe_request_seconds" in nodes["node1"].api.get("/metrics").text


def test_a_body_too_large_for_the_proxy_is_refused_as_a_problem(players):
    largest = max(route.max_body for route in ROUTES)
    for size in (2**21, largest + 1):
        assert refusal(players[0].post("/v1/games", content=b" " * size)) == (413, "too_large")


def test_the_largest_body_that_each_route_takes_reaches_a_node(proxy):
    stopped = []
    for route in ROUTES:
        if route.body is not None:
            path = route.path.format_map(dict.fromkeys(route.path_types, "1"))
            reply = proxy.api.request(route.method, path, content=b" " * route.max_body)
            if reply.status_code == 413 or "x-request-id" not in reply.headers:
                stopped.append((route.id, reply.status_code))
    assert stopped == []


def test_links_begin_with_the_public_address(proxy):
    assert ok(proxy.api.get(OAUTH))["issuer"] == REQUIRED["PUBLIC_URL"]


@pytest.fixture(scope="module")
def plain_proxy():
    """In front of a node that has no public address, so that it goes by what the proxy says."""
    with (
        Store() as store,
        Server(store, "--trusted-proxies", "*") as node,
        Proxy({"node1": node, "node2": node}) as running,
    ):
        yield running


def through(proxy, source, method, path, headers, **options):
    transport = httpx.HTTPTransport(local_address=source)
    with httpx.Client(transport=transport, trust_env=False, timeout=30) as client:
        return client.request(method, proxy.url + path, headers=headers, **options)


@pytest.mark.parametrize(("source", "scheme"), [("127.0.0.1", "https"), ("127.0.0.2", "http")])
def test_only_a_proxy_in_front_may_say_that_a_request_came_over_tls(plain_proxy, source, scheme):
    reply = through(plain_proxy, source, "GET", OAUTH, {"X-Forwarded-Proto": "https"})
    assert ok(reply)["issuer"] == f"{scheme}://127.0.0.1:{plain_proxy.port}"


@pytest.mark.parametrize(
    ("source", "forwarded"),
    [
        ("127.0.0.1", "198.51.100.{}, 192.0.2.1"),
        ("127.0.0.1", "198.51.100.{},2001:db8::1"),
        ("127.0.0.2", "198.51.100.{}"),
    ],
)
def test_a_visitor_cannot_choose_their_address_or_lock_another_out(plain_proxy, source, forwarded):
    ann = join(plain_proxy.api, password=PASSWORD)

    def sign_in(source, forwarded, password):
        headers, body = {"X-Forwarded-For": forwarded}, {"name": ann.name, "password": password}
        return through(plain_proxy, source, "POST", "/v1/sessions", headers, json=body)

    guesses = [sign_in(source, forwarded.format(n), "wrong").status_code for n in range(11)]
    assert guesses == [401] * 10 + [429]
    ok(sign_in("127.0.0.1", "192.0.2.2", PASSWORD))


def test_a_large_import_reaches_a_node(players):
    reply = players[0].post("/v1/imports", content=b"not a record\n" * 100_000)
    assert refusal(reply) == (422, "unreadable_record")


def test_play_goes_on_while_a_node_is_restarted(nodes, players):
    game = start_game(players, "trumps")
    play_out(game, players, until=lambda view: view["seq"] > 20)
    with nodes["node2"].stopped():
        play_out(game, players, until=lambda view: view["seq"] > 40)
    assert play_out(game, players)["status"] == "finished"


def test_a_quiet_stream_outlives_the_idle_limit(quiet_stream):
    assert f"proxy_read_timeout {IDLE_SECONDS}s;" in (ROOT / "deploy/nginx.conf").read_text()
    seq, frame = quiet_stream.result()
    assert frame, "the proxy closed the stream"
    assert frame.data["seq"] == seq + 1


def test_with_no_node_up_the_proxy_says_when_to_retry(sqlite_store):
    never_started = Server(sqlite_store)
    with Proxy({"node1": never_started, "node2": never_started}) as proxy:
        reply = proxy.api.post("/v1/players", json={"name": "Ann"})
    never_started.close()
    assert refusal(reply) == (503, "unavailable")
    assert int(reply.headers["retry-after"]) > 0


def test_the_proxy_logs_a_failure_without_its_query(sqlite_store):
    never_started = Server(sqlite_store)
    with Proxy({"node1": never_started, "node2": never_started}) as proxy:
        proxy.api.get("/v1/me/stream", params={"ticket": "hush"})
        wait_until(lambda: '"path":"/v1/me/stream","status":503' in proxy.log)
        assert "hush" not in proxy.log
    never_started.close()


@pytest.mark.parametrize("size", [9_000, 66_000])
def test_a_long_address_is_refused_as_a_problem(proxy, size):
    connection = http.client.HTTPConnection("127.0.0.1", proxy.port, timeout=30)
    with closing(connection):
        connection.request("GET", f"/v1/games?cursor={'a' * size}")
        reply = connection.getresponse()
        assert (reply.status, json.load(reply)["code"]) == (400, "invalid_request")
