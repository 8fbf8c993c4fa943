"""Each check passes a sound game, and finds the harm that it is there for."""

import time
from contextlib import closing
from dataclasses import replace

import httpx
import pytest

from tests.faults import checks
from tests.faults.following import Follower
from tests.faults.ledger import Action, Game, Ledger, Span
from tests.faults.sites import SqliteSite
from tests.harness import start_game


@pytest.fixture(scope="module")
def site():
    with SqliteSite() as running:
        yield running


@pytest.fixture(scope="module")
def api(site):
    return site.nodes[0].api


@pytest.fixture(scope="module")
def game(api):
    ann, bob = api.register(), api.register()
    played = Game(start_game([ann, bob], "french-ruff", options={"players": 2}), seated=[bob.id])
    began = time.time()
    played.actions.append(
        Action(ann.act(played.id, {"type": "resign"})["events"], Span.since(began))
    )
    played.streamed = api.events(played.id)
    return played


def test_an_action_that_is_missing_unacknowledged_or_acknowledged_twice_is_found(api, game):
    def found(actions, log):
        violations = checks.actions_are_logged_once(replace(game, actions=actions), log)
        return [violation.partition(":")[0] for violation in violations]

    log = api.events(game.id)
    assert found(game.actions, log) == []
    assert found(game.actions, log[: -len(game.actions[0].events)]) == ["lost action"]
    assert found([], log) == found(game.actions * 2, log) == ["extra action"]
    assert list(checks.actions_are_logged_once(replace(game, seated=[]), log))


def test_a_loss_excuses_a_whole_action_and_never_part_of_one(api, game):
    def found(log):
        return list(checks.actions_are_logged_once(game, log, may_be_lost=lambda span: True))

    log = api.events(game.id)
    assert not found(log[: -len(game.actions[0].events)])
    assert found(log[:-1])


def test_a_wrong_time_or_a_false_position_is_found(api, game):
    ((events, span),) = game.actions
    early = Action(events, Span(span.began - 30, span.ended - 30))
    assert not list(checks.actions_have_the_true_time(game))
    assert list(checks.actions_have_the_true_time(replace(game, actions=[early])))
    log = api.events(game.id)
    assert not list(checks.every_node_shows_the_log(game, log, [log[-1]["hash"]] * 2))
    assert list(checks.every_node_shows_the_log(game, log, [log[-1]["hash"], log[0]["hash"]]))


def test_a_stream_that_skips_repeats_or_reorders_is_found(api, game):
    log = api.events(game.id)
    assert not list(checks.the_stream_saw_the_log(game, log))
    for streamed in (log[1:], log[:-1], [log[0], *log], [log[1], log[0], *log[2:]]):
        assert list(checks.the_stream_saw_the_log(replace(game, streamed=streamed), log))


def test_a_feed_that_skips_repeats_reorders_or_hides_a_rewind_is_found(
    site, api, game, monkeypatch
):
    def found(events):
        numbered = [(position, *item[1:]) for position, item in enumerate(events)]
        return " ".join(checks.the_feed_gave_every_log(numbered, logs))

    monkeypatch.setenv("no_proxy", "*")
    logs = {game.id: api.events(game.id)}
    with closing(Follower(site.urls)) as follower:
        items, times_told = follower.finish(site.urls[0], Ledger())
    first, second, *rest = items
    assert (found(items), times_told) == ("", 0)
    for harmed in ([], items[1:], items[:-1], [first, *items], [second, first, *rest]):
        assert "its follower got" in found(harmed)
    from_a_lost_history = [first, (*second[:3], "00" * 32), *rest]
    of_a_lost_game = [*items, (0, "gone", 1, "00" * 32)]
    assert all("was not told" in found(one) for one in (from_a_lost_history, of_a_lost_game))
    assert list(checks.the_feed_gave_every_log([(7, *item[1:]) for item in items], logs))
    assert list(checks.no_rewind_was_made_up(1, losses=[]))
    assert not list(checks.no_rewind_was_made_up(1, losses=[Span(0, 1)]))


def test_a_record_that_was_changed_or_signed_by_another_key_is_found(api, game):
    keys = [key["public_key"] for key in api.items("/v1/keys")]
    reply = api.get(f"/v1/games/{game.id}/record")
    changed = httpx.Response(200, content=reply.content.replace(b'"seat":0', b'"seat":1'))
    assert not list(checks.the_record_verifies(game, reply, keys))
    assert list(checks.the_record_verifies(game, changed, keys))
    assert list(checks.the_record_verifies(game, reply, ["00" * 32]))


def test_a_game_that_nobody_was_told_of_is_found(api, game):
    assert not list(checks.each_game_was_made_once(api, [game]))
    assert list(checks.each_game_was_made_once(api, []))


def test_a_leaderboard_that_differs_from_its_rebuild_is_found(site, api, game):
    assert not list(checks.each_result_is_counted_once(api))
    site.sql("DELETE FROM leaderboard WHERE wins = 0")
    assert list(checks.read_models_equal_a_rebuild(site, ["french-ruff"])) == [
        "rebuild: it changed /v1/leaderboards/french-ruff"
    ]
