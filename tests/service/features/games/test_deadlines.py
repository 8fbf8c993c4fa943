"""Clocks, games that stand still, and what a crash does to them."""

import time

import pytest

from domain.time import millis
from service.features.games.outages import SHORTEST_MS
from tests.harness import BOT, ME, play_out, wait_until
from tests.service.features.games.tables import ONE_DEAL, of_type, play, suited_game
from tests.service.features.webhooks.test_deliveries import sql


def test_when_time_is_up_the_clock_plays_or_rejects_a_claim_for_the_seat(four):
    ann = four[0]
    played, claimed = suited_game(four, turn_seconds=1), suited_game(four, turn_seconds=1)
    before = ann.view(played)
    claim = ann.act(claimed, {"type": "claim", "tricks": 13})["view"]

    card = ann.events(played, after=before["seq"], wait=10)[0]
    assert (card["data"]["type"], card["by"]) == ("card_played", {"type": "clock"})
    assert card["at"] >= before["deadline"]
    answer = ann.events(claimed, after=claim["seq"], wait=10)[0]
    assert (answer["data"]["type"], answer["by"]) == ("claim_rejected", {"type": "clock"})
    for game in (played, claimed):
        ann.act(game, {"type": "resign"})


@pytest.mark.deep(except_for="sqlite")
def test_an_unfilled_game_is_aborted_and_whoever_walks_away_resigns(serve, store):
    api = serve(store, "--unfilled-seconds", "0.5", "--abandoned-seconds", "1").api
    ann, bob = api.register(), api.register()
    unfilled = ann.create("trix")["id"]
    abandoned = suited_game([ann, bob, ann, bob])
    time.sleep(0.4)
    (last_move,) = ann.act(abandoned, play("AS"))["events"]

    wait_until(lambda: api.view(unfilled)["status"] == "aborted")
    resigned = api.events(abandoned, after=last_move["seq"], wait=10)[0]
    assert (resigned["data"], resigned["by"]) == (
        {"type": "resigned", "seat": 1},
        {"type": "clock"},
    )
    assert millis(resigned["at"]) - millis(last_move["at"]) >= 1000
    assert api.view(abandoned)["result"]["places"] == [1, 2, 1, 2]


def test_a_typed_in_hand_is_never_abandoned_even_with_a_stored_deadline(serve, store):
    server = serve(store, "--abandoned-seconds", "0.3")
    ann = server.api.register()
    new, stored = (
        ann.create("trumps", seats=[ME] * 4, transcript=True, **ONE_DEAL) for _ in range(2)
    )
    ordinary = ann.create("trumps", seats=[ME] * 4, **ONE_DEAL)["id"]
    wait_until(lambda: ann.view(ordinary)["status"] == "finished")
    row = "INSERT INTO deadlines (game_id, seq, due_at, bot_turn) VALUES ($1, $2, 1, 0)"
    sql(server, row, stored["id"], stored["seq"])
    wait_until(lambda: not sql(server, "SELECT 1 FROM deadlines"))
    for view in (new, stored):
        assert ann.view(view["id"])["status"] == "playing"


@pytest.mark.deep(except_for="sqlite")
def test_after_kill_9_a_retry_gets_its_first_reply_bots_go_on_and_time_is_given_back(serve, store):
    node = serve(store)
    ann = node.api.register()
    retried = ann.create("trumps", seats=[ME, BOT, BOT, BOT], **ONE_DEAL)["id"]
    first = ann.act(retried, play("AS"), key="k")
    timed = ann.create("trumps", seats=[ME] * 4, turn_seconds=2, **ONE_DEAL)
    bots = ann.create("trix", seats=[BOT] * 4)["id"]

    node.kill()
    killed_at = time.time() * 1000
    time.sleep(SHORTEST_MS / 1000)
    node.start()

    assert ann.act(retried, play("AS"), key="k") == first
    assert ann.view(retried)["seq"] == first["view"]["seq"]

    wait_until(lambda: of_type(ann.events(timed["id"]), "card_played"))
    given_back, card = ann.events(timed["id"], after=timed["seq"])[:2]
    assert given_back["data"]["type"] == "time_given_back"
    left = millis(timed["deadline"]) - killed_at
    assert millis(card["at"]) >= millis(given_back["data"]["until"]) + left

    wait_until(lambda: ann.view(bots)["status"] == "finished", seconds=30)
    assert millis(ann.events(bots)[-1]["at"]) > killed_at


@pytest.mark.deep(except_for="postgres")
def test_a_bot_game_does_not_queue_behind_those_of_another_player(store, serve):
    api = serve(store).api
    ann, bob = api.register(), api.register()
    anns = [ann.create("trumps", options={"hands": 200}, seats=[BOT] * 4) for _ in range(40)]
    bobs = bob.create("trumps", options={"hands": 3}, seats=[BOT] * 4)["id"]
    before = api.view(anns[0]["id"])["seq"]
    ended = play_out(bobs, [bob])
    assert api.view(anns[0]["id"])["seq"] - before < ended["seq"] / 2
