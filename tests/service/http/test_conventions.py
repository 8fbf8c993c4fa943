import json
import socket

import pytest

from service.http.cors import Cors
from service.http.endpoint import problem_reply
from service.runtime.errors import KINDS
from tests.harness import ROOT, ok, refusal, wait_until

SITE = {"Origin": "https://club.example"}


def logged(server, request_id):
    wait_until(lambda: f'"{request_id}"' in server.log)
    return [json.loads(line) for line in server.log.splitlines() if f'"{request_id}"' in line]


def test_an_error_is_a_whole_problem_document(sqlite_server):
    reply = sqlite_server.api.get("/v1/me")
    assert refusal(reply) == (401, "unauthenticated")
    assert reply.json().keys() == {"type", "title", "status", "code", "detail"}
    assert (reply.json()["title"], reply.json()["status"]) == ("Unauthorized", 401)
    assert reply.headers["www-authenticate"] == "Bearer"


def test_the_manual_lists_every_error_code_with_its_status():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [code for code, kind in KINDS.items() if f"{kind.status} | `{code}`" not in manual] == []


def test_an_unknown_path_method_or_parameter_is_a_problem_too(sqlite_server):
    ann = sqlite_server.api.register()
    assert refusal(ann.get("/v1/nothing")) == (404, "not_found")
    assert refusal(ann.get("/v1/me?verbose=1")) == (400, "invalid_request")
    wrong = ann.put("/v1/me")
    assert refusal(wrong) == (405, "method_not_allowed")
    for reply in (wrong, ann.request("OPTIONS", "/v1/me")):
        assert set(reply.headers["allow"].split(", ")) == {"GET", "HEAD", "DELETE", "OPTIONS"}


def test_the_shortcut_for_moves_answers_as_the_router_does(sqlite_server):
    ann = sqlite_server.api.register()
    path = f"/v1/games/{ann.create('trumps')['id']}/actions"
    for client in (ann, sqlite_server.api):
        short, routed = (client.post(each, json={"action": 1}) for each in (path, f"{path}/"))
        assert (refusal(short), short.text) == (refusal(routed), routed.text)
        assert short.headers.keys() == routed.headers.keys()
    assert refusal(ann.get(path)) == (405, "method_not_allowed")


def test_a_key_that_is_too_long_is_refused_whoever_sends_it(sqlite_server):
    api, body = sqlite_server.api, {"name": "Nobody", "password": "not a password"}
    for caller in api, api.register():
        refused = caller.post("/v1/sessions", json=body, key="k" * 256)
        assert refusal(refused) == (400, "invalid_request")


def test_head_answers_as_get_does_without_the_body(sqlite_server):
    reply = sqlite_server.api.request("HEAD", "/health")
    assert (reply.status_code, reply.content) == (200, b"")


def test_a_body_too_large_is_refused_before_it_is_sent(sqlite_server):
    with socket.create_connection(("127.0.0.1", sqlite_server.port), timeout=30) as connection:
        connection.sendall(
            b"POST /v1/players HTTP/1.1\r\nHost: here\r\nContent-Length: 9000000000\r\n\r\n"
        )
        assert connection.recv(4096).startswith(b"HTTP/1.1 413 ")


def test_a_body_of_unannounced_length_is_held_to_the_same_limit(sqlite_server):
    chunks = (b" " * 65536 for _ in range(9))
    assert refusal(sqlite_server.api.post("/v1/players", content=chunks)) == (413, "too_large")


def test_a_page_on_any_site_may_call_and_read_errors(sqlite_server):
    asking = SITE | {"Access-Control-Request-Method": "POST"}
    allowed = sqlite_server.api.request("OPTIONS", "/v1/players", headers=asking).headers
    assert allowed["access-control-allow-origin"] == "*"
    for header in ("authorization", "idempotency-key", "last-event-id"):
        assert header in allowed["access-control-allow-headers"]
    refused = sqlite_server.api.get("/v1/me", headers=SITE).headers
    assert refused["access-control-allow-origin"] == "*"
    assert "retry-after" in refused["access-control-expose-headers"]


def test_an_operator_can_name_the_sites_that_may_call():
    cors = Cors("https://club.example/, https://other.example")
    allowed = dict(cors.headers_for(b"https://club.example"))
    assert allowed[b"access-control-allow-origin"] == b"https://club.example"
    assert b"access-control-allow-origin" not in dict(cors.headers_for(b"https://evil.example"))


def test_a_request_is_logged_under_the_id_that_its_reply_carries(sqlite_server):
    ann = sqlite_server.api.register()
    [line] = logged(sqlite_server, ann.get("/v1/me").headers["x-request-id"])
    assert (line["operation"], line["status"], line["player"]) == ("get_me", 200, ann.id)


def test_a_proxy_s_request_id_is_kept_if_it_is_plain(sqlite_server):
    def answered(given):
        reply = sqlite_server.api.get("/health", headers={"X-Request-Id": given})
        return reply.headers["x-request-id"]

    assert answered("edge-17") == "edge-17"
    assert answered('"}{') != '"}{'


def test_no_token_or_ticket_reaches_the_log_wherever_it_is_put(sqlite_server):
    ann = sqlite_server.api.register()
    ticket = ok(ann.post("/v1/me/tickets"))["ticket"]
    ann.get("/v1/me", params={"ticket": ticket})
    ann.get("/v1/me", headers={"X-Request-Id": ann.token})
    logged(sqlite_server, ann.delete(f"/v1/me/tokens/{ann.token}").headers["x-request-id"])
    assert ann.token not in sqlite_server.log
    assert ticket not in sqlite_server.log


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded"])
def test_metrics_are_not_served_through_any_proxy(sqlite_server, header):
    reply = sqlite_server.api.get("/metrics", headers={header: "192.0.2.1"})
    assert refusal(reply) == (404, "not_found")


def test_metrics_have_a_series_for_each_operation_and_not_for_each_path(sqlite_server):
    sqlite_server.api.delete("/v1/me/tokens/one-of-many")
    sqlite_server.api.get("/one-of-many")
    metrics = sqlite_server.api.get("/metrics").text
    assert 'triomphe_request_seconds_count{operation="revoke_token",status="401"}' in metrics
    assert "one-of-many" not in metrics


def test_a_fault_in_the_server_is_logged_and_its_cause_is_kept_from_the_client(caplog):
    reply = problem_reply(KeyError("the queen of spades"))
    assert (reply.status, json.loads(reply.content)["code"]) == (500, "internal")
    assert b"queen" not in reply.content
    assert "the queen of spades" in caplog.text
