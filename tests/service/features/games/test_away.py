"""A player who stops playing, on a real server and with a real clock."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from threading import Event

import pytest

import triomphe
from domain.time import millis
from tests.harness import ME, ok, start_game, wait_until
from tests.service.features.games.tables import of_type
from tests.service.features.webhooks.receiver import ALLOW_LOOPBACK, Receiver


def clocked_game(one, other, ruleset="trumps-individual", **options):
    seats = [ME, {"type": "open"}]
    game = one.create(ruleset, options={"players": 2, **options}, seats=seats, turn_seconds=1)["id"]
    other.sit(game)
    return game


@contextmanager
def playing_at_once(player, game):
    stop = Event()

    def play():
        while not stop.wait(0.02):
            if legal := player.view(game)["legal"]:
                player.post(f"/v1/games/{game}/actions", json={"action": legal[0]})

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            yield
        finally:
            stop.set()
            playing.result()


@pytest.mark.deep(except_for="sqlite")
def test_nobody_waits_for_a_seat_that_is_away_and_it_is_placed_last(api):
    ann, bob = api.register(), api.register()
    game = clocked_game(ann, bob, hands=1)
    with playing_at_once(bob, game):
        wait_until(lambda: api.view(game)["seats"][0]["away"], seconds=20)
        assert {"type": "come_back"} in ann.view(game)["may"]
        wait_until(lambda: api.view(game)["status"] == "finished", seconds=60)
    events = api.events(game)
    (away,) = of_type(events, "seat_away")
    waits = [
        millis(event["at"]) - millis(before["at"])
        for before, event in pairwise(events)
        if event["by"]["type"] == "clock" and event["seq"] > away["seq"]
    ]
    assert min(waits) < 1000
    assert api.view(game)["official_result"]["places"] == [2, 1]


@pytest.mark.deep(except_for="postgres")
def test_a_program_that_was_down_comes_back_by_itself_and_its_seat_says_what_it_is(api):
    program = ok(api.post("/v1/players", json={"name": "Absent-minded", "bot": True}))
    bob = api.register()
    seats = [{"type": "reserved", "player": program["id"]}, ME]
    options = {"players": 2, "hands": 1}
    game = bob.create("trumps-individual", options=options, seats=seats, turn_seconds=1)["id"]
    with triomphe.Client(str(api.http.base_url), program["token"]) as client:
        client.take_seat(game)
        with playing_at_once(bob, game):
            wait_until(lambda: api.view(game)["seats"][0]["away"], seconds=20)
            last = client.play(game, lambda view: view["legal"][0])
    assert [(seat["away"], seat["program"]) for seat in last["seats"]] == [
        (False, True),
        (False, False),
    ]


def test_a_game_in_which_a_seat_was_away_can_be_looked_at_after_each_event(sqlite_server):
    ann, bob = sqlite_server.api.register(), sqlite_server.api.register()
    game = clocked_game(ann, bob, "french-ruff", target=1)
    with playing_at_once(bob, game):
        wait_until(lambda: bob.view(game)["status"] == "finished", seconds=30)
    last = bob.view(game)
    assert last["ending"] == {"reason": "left", "seats": [0]}
    assert [bob.view(game, at=seq)["seq"] for seq in range(1, last["seq"])]
    ok(bob.post("/v1/playbacks", content=bob.get(f"/v1/games/{game}/record").content))


def test_a_player_whose_seat_a_bot_took_over_hears_how_the_game_ends(serve, sqlite_store):
    server = serve(sqlite_store, *ALLOW_LOOPBACK)
    ann, bob = server.api.register(), server.api.register()
    game = start_game([ann, bob], "french-ruff", options={"players": 2}, on_leave="bot")
    with Receiver() as receiver, ann.stream("/v1/me/stream", timeout=10) as frames:
        receiver.subscribe(ann, "game_ended")
        next(frames)
        ann.act(game, {"type": "resign"})
        bob.act(game, {"type": "resign"})
        assert receiver.wait_for("game_ended")["game"] == game
        ended = next(one.data for one in frames if one.data["type"] == "game_ended")
    assert ended["view"]["ending"] == {"reason": "resigned", "seats": [1], "also_left": [0]}
