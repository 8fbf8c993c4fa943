import re

from projections.records.export_check import check_export
from tests.harness import triomphe


def test_the_demo_plays_its_games_and_events_and_rules_on_a_dispute(sqlite_store, serve):
    server = serve(sqlite_store, rate_limit=True)
    done = triomphe("demo", "--url", server.url, *sqlite_store.flags)
    assert done.returncode == 0, done.stderr

    events = server.api.items("/v1/tournaments", status="finished")
    assert {(e["ruleset"], e["format"]) for e in events} == {
        ("trumps", "duplicate"),
        ("trix", "swiss"),
    }
    for event in events:
        path = f"/v1/tournaments/{event['id']}"
        assert len(server.api.items(f"{path}/entries")) == 16
        verdict = check_export(server.api.get(f"{path}/export").content.splitlines())
        assert (verdict.fault, verdict.games) == (None, 8)

    event = re.search(r"/tournaments/(\w+)\?view=broadcast", done.stdout)[1]
    table = server.api.get(f"/v1/tournaments/{event}/broadcast").json()["tables"][0]
    assert len(server.api.items(f"/v1/games/{table['game']}/notes")) == table["deals"] == 2

    game, seq = re.search(r"/games/(\w+)\?at=(\d+)", done.stdout).groups()
    (ruling,) = server.api.items(f"/v1/games/{game}/rulings")
    findings = server.api.get(f"/v1/games/{game}/audit").json()["findings"]
    assert ruling["verdict"] == "upheld"
    assert int(seq) in {finding["seq"] for finding in findings if finding["kind"] == "revoke"}


def test_with_the_wrong_store_the_demo_plays_its_games_and_says_what_it_lacks(
    sqlite_server, tmp_path
):
    done = triomphe("demo", "--url", sqlite_server.url, "--data-dir", tmp_path)
    assert (done.returncode, done.stdout.count("/games/")) == (1, 3)
    assert "the same --data-dir" in done.stderr
