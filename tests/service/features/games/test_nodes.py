"""Several nodes on one database, and what happens when Redis or PostgreSQL fails under them."""

import random
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from itertools import islice, pairwise

import pytest

from domain.time import millis
from service.features.games.wakeups import CHANNEL
from tests.harness import (
    ME,
    OPEN,
    Postgres,
    Redis,
    Server,
    Store,
    refusal,
    together,
    wait_until,
)
from tests.service.features.games.tables import (
    RESIGN,
    SUITS,
    of_type,
    play,
    play_trick,
    suited_game,
)


@pytest.fixture(scope="module")
def cluster():
    """Two nodes on a PostgreSQL and a Redis that these tests may break, and must mend."""
    with (
        Postgres() as postgres,
        Redis() as redis,
        Store(postgres.new_database(), redis.url) as store,
        Server(store) as one,
        Server(store) as other,
    ):
        yield postgres, redis, one, other


@pytest.fixture
def nodes(cluster):
    return cluster[2:]


@pytest.fixture
def four(nodes):
    return [nodes[0].api.register() for _ in range(4)]


def test_requests_to_random_nodes_meet_no_stale_view_and_no_wrong_refusal(nodes, four):
    dice = random.Random(4)

    def anywhere(player):
        return player.on(dice.choice(nodes))

    game = anywhere(four[0]).create("trumps", options={"hands": 2})["id"]
    for player in four[1:]:
        view = anywhere(player).sit(game)
    while view["status"] == "playing":
        player = four[view["to_act"][0]]
        own = anywhere(player).view(game)
        assert own["seq"] == view["seq"]
        view = anywhere(player).act(game, dice.choice(own["legal"]))["view"]
    assert len(of_type(four[0].events(game), "card_played")) >= 104


def test_a_race_for_the_last_seat_across_nodes_has_one_winner(nodes, four):
    game = four[0].create("trumps", seats=[ME, ME, ME, OPEN])["id"]
    racers = [node.api.register() for node in nodes * 5]
    replies = together(*(partial(racer.try_sit, game) for racer in racers))
    assert Counter(reply.status_code for reply in replies) == {200: 1, 409: 9}
    assert len(of_type(four[0].events(game), "dealt")) == 1


def test_one_request_sent_to_both_nodes_at_once_plays_one_card(nodes, four):
    game = suited_game(four)
    for number in range(3):
        for player, suit in zip(four, SUITS, strict=True):
            card = suit[number]
            sent = (partial(player.on(node).act, game, play(card), key=card) for node in nodes)
            one, other = together(*sent)
            assert one == other
    assert len(of_type(four[0].events(game), "card_played")) == 12


def test_a_stream_dropped_at_40_and_resumed_at_47_elsewhere_delivers_41_to_47(nodes, four):
    game = suited_game(four)
    cards = ((four[seat], SUITS[seat][trick]) for trick in range(13) for seat in range(4))

    def play_until(seq):
        for player, card in cards:
            if player.act(game, play(card))["view"]["seq"] >= seq:
                break

    with nodes[0].api.stream(f"/v1/games/{game}/stream") as frames:
        play_until(40)
        assert [int(frame.id) for frame in islice(frames, 40)] == list(range(1, 41))
    play_until(47)
    with nodes[1].api.stream(f"/v1/games/{game}/stream", last_event_id=40) as frames:
        last = four[0].act(game, RESIGN)["view"]["seq"]
        assert [int(frame.id) for frame in frames] == list(range(41, last + 1))


def test_each_timeout_fires_once_whatever_the_number_of_nodes(nodes, four):
    games = [suited_game(four, turn_seconds=1) for _ in range(5)]
    for game in games:
        wait_until(lambda game=game: of_type(four[0].events(game), "card_played")[1:])
        four[0].act(game, RESIGN)
    for game in games:
        plays = of_type(four[0].events(game), "card_played")
        times = [millis(event["at"]) for event in plays]
        assert {event["by"]["type"] for event in plays} == {"clock"}
        assert all(later - earlier >= 1000 for earlier, later in pairwise(times))


@contextmanager
def flushed(redis):
    redis.flush()
    yield


@pytest.mark.parametrize("fault", [Redis.stopped, Redis.frozen, flushed])
def test_play_and_streams_go_on_without_redis_and_wake_ups_return(cluster, four, fault):
    _, redis, _, other = cluster
    game = suited_game(four)
    seq = four[0].view(game)["seq"]
    with other.api.stream(f"/v1/games/{game}/stream", after=seq) as frames:
        with fault(redis), four[3].on(other).stream("/v1/me/stream") as notices:
            assert next(notices).data["type"] == "game_started"
            play_trick(game, four, 0)
            played = time.monotonic()
            assert [int(frame.id) for frame in islice(frames, 5)] == list(range(seq + 1, seq + 6))
            assert time.monotonic() - played < 2
            second = suited_game(four)
            assert any(notice.data["game"] == second for notice in notices)

        wait_until(lambda: "2" in str(redis.call("PUBSUB", "NUMSUB", CHANNEL)))
        # By polling alone, each of these cards would take a second to arrive.
        began = time.monotonic()
        for player, card in zip(four, ("KS", "KH", "KD", "KC"), strict=True):
            player.act(game, play(card))
            assert next(frames).data["data"]["card"] == card
        assert time.monotonic() - began < 2.9


def test_with_postgres_down_the_reply_is_503_and_service_returns_by_itself(cluster, four):
    postgres, _, _, other = cluster
    game, ann = suited_game(four), four[0]
    seq = ann.view(game)["seq"]
    with other.api.stream(f"/v1/games/{game}/stream", after=seq) as frames:
        with postgres.stopped():
            refused = [ann.try_act(game, play("AS"), key="k"), ann.get(f"/v1/games/{game}")]
            assert set(map(refusal, refused)) == {(503, "unavailable")}
            assert refused[0].headers["retry-after"]
        assert ann.act(game, play("AS"), key="k")["view"]["seq"] == seq + 1
        assert next(frames).data["data"]["card"] == "AS"
