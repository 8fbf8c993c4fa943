import http.client
import json
import socket

import pytest

from tests.harness import ok
from tests.harness.client import new_name


def test_a_client_that_offers_http2_does_not_lose_its_body(sqlite_server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    for name in (new_name(), new_name()):
        reply = sqlite_server.api.post("/v1/players", json={"name": name}, headers=offer)
        assert ok(reply)["name"] == name


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"hello\r\n\r\n",
        b"GET /v1/players?name=a b HTTP/1.1\r\n\r\n",
        b"CONNECT here:1 HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nCookie: ".ljust(64 * 1024 + 1, b"a"),
    ],
    ids=["no request", "a raw space", "a tunnel", "an endless header"],
)
def test_what_is_not_a_usable_request_gets_a_problem_too(sqlite_server, request_bytes):
    with socket.create_connection(("127.0.0.1", sqlite_server.port), timeout=30) as connection:
        connection.sendall(request_bytes)
        reply = http.client.HTTPResponse(connection)
        reply.begin()
        assert (reply.status, json.load(reply)["code"]) == (400, "invalid_request")


def test_requests_sent_together_are_answered_whole_and_in_order(sqlite_server):
    asked = [("GET", "trix", ""), ("HEAD", "king", ""), ("GET", "loo", "connection: close\r\n")]
    requests = (
        f"{verb} /v1/rulesets/{key} HTTP/1.1\r\nHost: here\r\n{more}\r\n"
        for verb, key, more in asked
    )
    with socket.create_connection(("127.0.0.1", sqlite_server.port), timeout=30) as connection:
        connection.sendall("".join(requests).encode())
        _, *replies = connection.makefile("rb").read().split(b"HTTP/1.1 200 OK\r\n")
    bodies = [reply.partition(b"\r\n\r\n")[2] for reply in replies]
    assert [body and json.loads(body)["key"] for body in bodies] == ["trix", b"", "loo"]


def test_a_connection_goes_on_after_a_reply_that_came_before_the_body(sqlite_server):
    connection = http.client.HTTPConnection("127.0.0.1", sqlite_server.port, timeout=30)
    connection.request("POST", "/v1/games", headers={"content-length": "2"})
    assert json.load(connection.getresponse())["code"] == "unauthenticated"
    connection.send(b"{}")
    for _ in range(2):
        connection.request("GET", "/v1/rulesets/trix")
        assert json.load(connection.getresponse())["key"] == "trix"
    connection.close()


@pytest.mark.parametrize(("size", "status"), [(60_000, 200), (70_000, 400), (100_000, 400)])
def test_the_limit_on_headers_holds_for_a_head_that_comes_whole(sqlite_server, size, status):
    assert sqlite_server.api.get("/v1/keys", headers={"Cookie": "a" * size}).status_code == status
