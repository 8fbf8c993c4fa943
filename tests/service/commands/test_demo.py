import re

import pytest

from projections.records.export_check import check_export
from tests.harness import Server, Store, ok, triomphe, wait_until


@pytest.fixture(scope="module")
def demo():
    """A server on which the demo has run, and how that command ended."""
    with Store() as store, Server(store, rate_limit=True) as server:
        done = triomphe("demo", "--url", server.url, *store.flags)
        assert done.returncode == 0, done.stderr
        yield server, done


@pytest.mark.deep
def test_the_demo_plays_its_games_and_events_and_rules_on_a_dispute(demo):
    server, done = demo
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
    (dispute,) = server.api.items(f"/v1/games/{game}/disputes")
    assert "did not follow suit" in dispute["statement"]


@pytest.mark.deep
def test_the_demos_players_are_bots_and_on_no_leaderboard(demo):
    api = demo[0].api
    games = api.items("/v1/games")
    wait_until(lambda: len(api.items("/v1/results")) >= len(games))
    for ruleset in {game["ruleset"] for game in games}:
        assert api.items(f"/v1/leaderboards/{ruleset}") == []
    players = {seat["player"] for game in games for seat in game["seats"]}
    assert [ok(api.get(f"/v1/players/{player}"))["bot"] for player in players] == [True] * 16


def test_with_the_wrong_store_the_demo_plays_its_games_and_says_what_it_lacks(
    sqlite_server, tmp_path
):
    done = triomphe("demo", "--url", sqlite_server.url, "--data-dir", tmp_path)
    assert (done.returncode, done.stdout.count("/games/")) == (1, 3)
    assert "the same --data-dir" in done.stderr


def test_the_demo_says_so_when_its_address_is_a_web_page(sqlite_server, tmp_path):
    done = triomphe("demo", "--url", f"{sqlite_server.url}/games", "--data-dir", tmp_path)
    assert done.returncode == 1
    assert "gave 200: The reply is not from the API" in done.stderr
