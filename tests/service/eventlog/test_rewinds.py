"""A database that goes back in time, under nodes that keep running."""

import pytest

from projections.records.record import read_record
from projections.records.verify import verify
from tests.harness import Postgres, Server, Store, ok, refusal, triomphe, wait_until
from tests.service.features.games.tables import RESIGN, play, suited_game


@pytest.fixture(scope="module")
def cluster():
    with (
        Postgres() as postgres,
        Store(postgres.new_database()) as store,
        Server(store) as one,
        Server(store) as other,
    ):
        yield postgres, one, other


@pytest.fixture(scope="module")
def rewound(cluster):
    """Games in which the first node saw the ace of spades led, which the database then lost."""
    postgres, one, other = cluster
    players = [one.api.register() for _ in range(4)]
    games = [suited_game(players) for _ in range(7)]
    with postgres.going_back():
        lost = [players[0].act(game, play("AS"), key="lead")["events"][0] for game in games]
        players[0].view(games[0], at=lost[0]["seq"])
    for node in (one, other):
        wait_until(lambda node=node: all(node.ready() for _ in range(12)))
    return players, iter(zip(games, lost, strict=True))


@pytest.fixture
def table(cluster, rewound):
    """The players on the first node, those on the other, a game, and its lost event."""
    players, games = rewound
    return players, [player.on(cluster[2]) for player in players], *next(games)


def until_served(ask):
    """A pool finds its dead connections one by one."""
    return wait_until(lambda: (reply := ask()).status_code != 503 and [reply])[0]


def act(player, game, action):
    return ok(until_served(lambda: player.try_act(game, action, key=str(action))))


def read(player, path, **options):
    return until_served(lambda: player.get(path, **options))


def test_a_node_takes_no_new_event_on_top_of_a_lost_one(cluster, table):
    here, there, game, lost = table
    act(there[0], game, play("KS"))
    act(there[1], game, play("AH"))
    path = f"/v1/games/{game}"
    for query in {}, {"at": lost["seq"]}:
        assert ok(read(here[0], path, params=query)) == ok(read(there[0], path, params=query))
    assert "AS" in ok(read(here[0], path))["hand"]
    act(here[2], game, RESIGN)
    assert verify(read_record(read(here[0], f"{path}/record").content)).fault is None
    assert 'triomphe_rewinds_total{kind="game"}' in cluster[1].api.get("/metrics").text
    wait_until(lambda: f"cached of: game {game}" in cluster[1].log)


def test_a_lost_event_is_not_shown_though_nothing_is_new(table):
    here, _, game, lost = table
    assert ok(read(here[0], f"/v1/games/{game}"))["seq"] == lost["seq"] - 1


def test_a_lost_event_is_not_shown_when_another_has_its_seq(table):
    here, there, game, _ = table
    act(there[0], game, play("KS"))
    assert "KS" not in ok(read(here[0], f"/v1/games/{game}"))["hand"]


def test_the_retry_of_a_lost_move_makes_it_again(table):
    here, there, game, _ = table
    (made,) = ok(until_served(lambda: here[0].try_act(game, play("AS"), key="lead")))["events"]
    assert ok(read(there[0], f"/v1/games/{game}/events"))["items"][-1] == made


def test_a_reader_who_resumes_from_a_lost_event_is_told(table):
    here, there, game, lost = table
    path, resume = f"/v1/games/{game}/stream", {"Last-Event-ID": str(lost["seq"])}
    assert refusal(read(here[0], path, headers=resume)) == (409, "log_rewound")
    (kept,) = act(there[0], game, play("KS"))["events"]
    reply = read(here[0], path, headers=resume, params={"after_hash": lost["hash"]})
    assert refusal(reply) == (409, "log_rewound")
    act(there[1], game, RESIGN)
    assert read(here[0], path, headers=resume, params={"after_hash": kept["hash"]}).is_success


def test_a_long_poll_from_a_lost_event_is_told(table):
    here, there, game, lost = table

    def replies(event):
        query = {"after": event["seq"], "after_hash": event["hash"], "wait": 20}
        paths = (f"/v1/games/{game}", f"/v1/games/{game}/events")
        return [read(here[0], path, params=query) for path in paths]

    assert {refusal(reply) for reply in replies(lost)} == {(409, "log_rewound")}
    (kept,) = act(there[0], game, play("KS"))["events"]
    assert {refusal(reply) for reply in replies(lost)} == {(409, "log_rewound")}
    act(there[1], game, play("AH"))
    assert {refusal(reply) for reply in replies(lost)} == {(409, "log_rewound")}
    assert all(reply.is_success for reply in replies(kept))
    alone = read(here[0], f"/v1/games/{game}", params={"after_hash": kept["hash"]})
    assert refusal(alone) == (400, "invalid_request")


def test_streams_of_a_game_that_went_back_are_closed(cluster, rewound):
    postgres, ann = cluster[0], rewound[0][0]
    game = suited_game(rewound[0])
    with ann.stream(f"/v1/games/{game}/stream") as frames, ann.stream("/v1/me/stream") as notices:
        next(one for one in notices if one.data["game"] == game)
        with postgres.going_back():
            (lost,) = act(ann, game, play("AS"))["events"]
        assert [frame.data for frame in frames][-1] == lost
        list(notices)


def test_a_rebuild_reports_a_broken_chain_and_does_the_rest(cluster, table):
    postgres, node, _ = cluster
    *_, game, lost = table
    postgres.sql(
        f"""INSERT INTO events SELECT game_id, seq + 3, body, hash FROM events
            WHERE game_id = '{game}' AND seq = {lost["seq"] - 1}""",
        node.store.database_url,
    )
    done = triomphe("rebuild", *node.store.flags)
    assert done.returncode == 1
    assert f"game {game} at event {lost['seq'] + 2}" in done.stderr
    assert "Leaderboards: rebuilt" in done.stdout
