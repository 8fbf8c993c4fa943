import time
from datetime import datetime, timedelta
from hashlib import sha256

from tests.harness import ok, refusal, together, wait_until
from tests.service.features.directors.club import Table, cards_in, verify


def texts(table, reader, what="disputes", field="statement"):
    return [(one[f"{field}_state"], one[field]) for one in reader.items(f"{table.path}/{what}")]


def test_a_dispute_is_opened_listed_and_withdrawn(server):
    table = Table(server)
    opened = table.dispute(1, event=5)
    assert (opened["player"], opened["name"]) == (table.players[1].id, table.players[1].name)
    assert (opened["seat"], opened["event"], opened["status"]) == (1, 5, "open")
    assert refusal(table.try_withdraw(0, opened)) == (403, "forbidden")
    withdrawn = ok(table.try_withdraw(1, opened))
    assert withdrawn == opened | {"status": "withdrawn"}
    assert refusal(table.try_withdraw(1, opened)) == (422, "illegal_action")
    assert refusal(table.try_withdraw(1, {"seq": 2})) == (404, "not_found")
    second = table.dispute(1)
    assert table.players[1].items(f"{table.path}/disputes", limit=1) == [withdrawn, second]


def test_only_a_seated_player_disputes_and_only_an_event_that_happened(sqlite_server):
    table = Table(sqlite_server)
    body = {"event": 3, "statement": "No."}
    for outsider, status in ((table.director, 403), (table.visitor, 401)):
        assert outsider.post(f"{table.path}/disputes", json=body).status_code == status
    for bad in ({"event": 0}, {"event": 999}, {"statement": ""}, {"statement": "x" * 4001}):
        assert refusal(table.try_dispute(**bad)) == (400, "invalid_request")
    assert texts(table, table.director) == []


def test_the_log_holds_only_a_salted_digest_of_a_statement(server):
    table, statement = Table(server), "Il a renoncé, <b>deux</b> fois. \u2028 🂡"
    one, other = table.dispute(statement=statement), table.dispute(statement=statement)
    logged = table.director.events(table.id)[one["seq"] - 1]["data"]
    assert one["statement"] == statement
    digest = sha256(bytes.fromhex(one["salt"]) + statement.encode()).hexdigest()
    assert logged["statement_digest"] == one["digest"] == digest != other["digest"]
    assert "renonc" not in str(logged)


def test_no_statement_or_reason_reaches_the_table_while_its_deal_is_in_play(server):
    table = Table(server, hands=2)
    partner = table.players[2]
    statement = f"Partner, I hold {' '.join(table.view(0)['hand'])}."
    reason = f"Seat 1 holds {' '.join(table.view(1)['hand'])}."
    dispute = table.dispute(0, statement=statement)
    table.rule(
        reason=reason, dispute=dispute["seq"], remedy={"type": "penalty", "seat": 0, "points": 1}
    )

    for reader in (partner, table.visitor):
        assert texts(table, reader) == [("sealed", None)]
        assert texts(table, reader, "rulings", "reason") == [("sealed", None)]
    pages = [partner.items(f"{table.path}/{what}") for what in ("disputes", "rulings", "events")]
    view = table.view(2)
    seen = cards_in(pages, view, ok(table.get(partner, "replay")))
    assert seen == {*view["hand"], view["deal"]["turned"]}
    assert texts(table, table.players[0]) == texts(table, table.director) == [("shown", statement)]

    table.claim(0, 13)
    assert table.view()["deal"]["number"] == 2
    assert texts(table, partner) == [("shown", statement)]
    assert texts(table, partner, "rulings", "reason") == [("shown", reason)]


def test_a_dispute_stops_the_clock_until_it_is_closed(sqlite_server):
    table = Table(sqlite_server, turn_seconds=2)
    dispute = table.dispute(1)
    stopped = table.view()
    assert dispute["stops_clock"]
    pause = datetime.fromisoformat(stopped["deadline"]) - datetime.fromisoformat(dispute["at"])
    assert timedelta(minutes=10) < pause <= timedelta(minutes=10, seconds=2)
    time.sleep(2.5)
    assert table.view()["seq"] == stopped["seq"]

    table.rule(verdict="dismissed", dispute=dispute["seq"])
    assert not table.dispute(1)["stops_clock"]
    wait_until(lambda: any(e["by"]["type"] == "clock" for e in table.visitor.events(table.id)))
    audit = ok(table.get(table.director, "audit"))
    assert audit["verification"]["verified"]
    assert "timeout" in [finding["kind"] for finding in audit["findings"]]


def test_without_an_appointed_director_the_clock_runs_on(sqlite_server):
    table = Table(sqlite_server, turn_seconds=60, appointed=False)
    before = table.view()
    assert not table.dispute()["stops_clock"]
    after = table.view()
    assert (after["deadline"], after["decision"]) == (before["deadline"], before["decision"])


def test_a_retry_opens_or_withdraws_nothing_twice(postgres_server, second_node):
    table = Table(postgres_server)
    body, path = {"event": 3, "statement": "Once."}, f"{table.path}/disputes"
    here, there = table.players[0], table.players[0].on(second_node)
    replies = together(
        lambda: here.post(path, json=body, key="k"), lambda: there.post(path, json=body, key="k")
    )
    assert [ok(reply) for reply in replies] == here.items(path) * 2
    reused = table.try_dispute(key="k", statement="Twice.")
    assert refusal(reused) == (422, "idempotency_key_reused")
    dispute = ok(replies[0])
    assert ok(table.try_withdraw(0, dispute, "w")) == ok(table.try_withdraw(0, dispute, "w"))


def test_an_erased_player_s_words_are_gone_and_their_game_still_verifies(server, tmp_path):
    table = Table(server)
    table.claim(0, 13)
    table.rule(dispute=table.dispute(1, statement="I am Ann Onymous.")["seq"])
    table.dispute(2, statement="Mine stays.")
    before = ok(table.get(table.visitor, "record"))
    ok(table.players[1].delete("/v1/me"))
    ok(table.director.delete("/v1/me"))

    erased, _ = table.visitor.items(f"{table.path}/disputes")
    assert (erased["name"], erased["salt"], erased["status"]) == (None, None, "ruled")
    assert texts(table, table.admin) == [("erased", None), ("shown", "Mine stays.")]
    assert texts(table, table.admin, "rulings", "reason") == [("erased", None)]
    record = ok(table.get(table.visitor, "record"))
    assert record == before
    assert table.players[1].name not in str(record)
    assert verify(tmp_path, record).returncode == 0
