import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from service.eventlog import sse
from tests.harness import BOT, ME, OPEN, play_out, refusal, wait_until
from tests.service.features.games.tables import ONE_DEAL, RESIGN, play, suited_game


def test_a_stream_gives_every_event_once_and_closes_after_the_end(api, four):
    game = suited_game(four)
    with api.stream(f"/v1/games/{game}/stream") as frames:
        last = play_out(game, four)["seq"]
        received = list(frames)
    assert [frame.id for frame in received] == [str(seq) for seq in range(1, last + 1)]
    assert [frame.data["hash"] for frame in received] == [e["hash"] for e in api.events(game)]
    assert api.get(f"/v1/games/{game}/stream?after={last}").status_code == 204


def test_a_reader_far_behind_is_served_from_the_log(ann):
    game = ann.create("trix", options={"kingdoms": 1}, seats=[BOT] * 4)["id"]
    wait_until(lambda: ann.view(game)["status"] == "finished")
    with ann.stream(f"/v1/games/{game}/stream") as frames:
        assert [frame.data for frame in frames] == ann.events(game)


def test_last_event_id_takes_the_place_of_after(api, four):
    path = f"/v1/games/{suited_game(four)}/stream"
    with api.stream(path, after=1) as frames, api.stream(path, after=1, last_event_id=4) as resumed:
        assert (next(frames).id, next(resumed).id) == ("2", "5")
    assert refusal(api.get(path, headers={"Last-Event-ID": "x"})) == (400, "invalid_request")


def test_a_watcher_who_sits_down_is_streamed_their_own_hand(api, ann):
    bob = api.register()
    game = ann.create("trumps", seats=[ME, OPEN, BOT, BOT], **ONE_DEAL)["id"]
    with bob.stream(f"/v1/games/{game}/stream") as frames:
        bob.sit(game)
        dealt = next(f.data["data"] for f in frames if f.data["data"]["type"] == "dealt")
    assert [hand is not None for hand in dealt["hands"]] == [False, True, False, False]


def test_a_long_poll_answers_with_the_news_or_when_its_time_is_up(api, four):
    game = suited_game(four)
    seq, began = api.view(game)["seq"], time.monotonic()
    assert api.view(game, after=seq, wait=0.2)["seq"] == seq
    assert time.monotonic() - began > 0.19
    with ThreadPoolExecutor() as threads:
        view = threads.submit(api.view, game, after=seq, wait=1000)
        events = threads.submit(api.events, game, after=seq, wait=1000)
        time.sleep(0.1)
        reply = four[0].act(game, play("AS"))
        assert (view.result(10)["seq"], events.result(10)) == (seq + 1, reply["events"])


def notices(frames, count):
    return [(frame.data["type"], frame.data["game"]) for frame in islice(frames, count)]


def test_the_account_stream_opens_with_what_waits_and_then_follows_every_game(four):
    ann, bob = four[:2]
    over, waiting = suited_game(four), suited_game(four)
    ann.act(over, RESIGN)
    ann.act(waiting, play("AS"))
    with bob.stream("/v1/me/stream") as frames:
        assert notices(frames, 2) == [("game_started", waiting), ("your_turn", waiting)]

        seats = [ME, {"type": "reserved", "player": bob.id}, BOT, BOT]
        new = ann.create("trumps", seats=seats, **ONE_DEAL)["id"]
        assert notices(frames, 1) == [("seat_reserved", new)]
        bob.sit(new)
        assert notices(frames, 1) == [("game_started", new)]
        ann.act(new, play("AS"))
        assert next(frames).data["view"] == bob.view(new)
        ann.act(waiting, RESIGN)
        assert notices(frames, 1) == [("game_ended", waiting)]


def test_a_bot_plays_a_whole_game_from_the_account_stream_alone(ann):
    with ann.stream("/v1/me/stream") as frames:
        game = ann.create("trumps", options={"hands": 1}, seats=[ME, BOT, BOT, BOT])["id"]
        turns = 0
        while (notice := next(frames).data)["type"] != "game_ended":
            if notice["type"] == "your_turn":
                ann.act(game, notice["view"]["legal"][0], decision=notice["view"]["decision"])
                turns += 1
    assert (turns, notice["view"]["status"]) == (13, "finished")


def test_quiet_streams_are_pinged_and_all_end_cleanly_on_sigterm(serve, sqlite_store):
    node = serve(sqlite_store, "--ping-seconds", "0.1")
    ann = node.api.register()
    game = ann.create("trix")["id"]
    with (
        ThreadPoolExecutor() as threads,
        ann.stream(f"/v1/games/{game}/stream", after=1, pings=True) as of_game,
        ann.stream("/v1/me/stream", pings=True) as of_account,
    ):
        polled = threads.submit(ann.view, game, wait=25)
        for frames in (of_game, of_account):
            assert [frame.comment for frame in islice(frames, 4)] == ["ping"] * 4
        assert node.stop(seconds=5) == 0
        assert {frame.comment for frame in [*of_game, *of_account]} <= {"ping"}
        assert polled.result()["seq"] == 1


def test_no_character_splits_a_frame():
    text = "a\u2028b\u2029c\x85d\r\ne"
    data, blank = sse.frame({"name": text}).decode().splitlines()
    assert (json.loads(data.removeprefix("data: ")), blank) == ({"name": text}, "")
