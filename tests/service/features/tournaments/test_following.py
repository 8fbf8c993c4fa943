"""A tournament's stream, and what a node does when the database goes back in time."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from domain.events.base import GAME
from domain.tournament import log
from domain.tournament.events import TournamentRenamed
from service.eventlog.log import TournamentLog
from service.eventlog.rows import Append, TournamentEventRow
from service.features.tournaments import store
from service.storage.database import open_database
from tests.harness import Postgres, Store, ok, refusal, triomphe, wait_until
from tests.service.features.tournaments.organising import SINGLES, Event


def test_the_stream_gives_the_log_in_order_resumes_and_ends_with_the_tournament(server):
    event = Event(server, 2, **SINGLES, rounds=1, auto_advance=True)
    path = f"{event.path}/stream"
    with server.api.stream(path) as frames:
        first = list(islice(frames, 4))
    with server.api.stream(path, last_event_id=first[-1].id) as frames:
        event.resign(event.start().tables()[0])
        rest = list(frames)
    assert [frame.data for frame in first + rest] == event.items("events")
    assert server.api.get(path, params={"after": rest[-1].id}).status_code == 204


def test_a_ruling_on_another_node_reaches_the_stream_unasked(postgres_server, second_node):
    event = Event(postgres_server, 2, **SINGLES, rounds=2).start()
    (table,) = event.tables()
    event.resign(table)
    with second_node.api.stream(f"{event.path}/stream", after=event.view()["seq"]) as frames:
        event.rule(table["game"], {"type": "void"})
        assert next(frames).data["data"]["result"]["void"]


def test_a_new_name_is_shown_at_once_by_every_node(postgres_server, second_node):
    event = Event(postgres_server, **SINGLES)
    for node, name in (postgres_server, "Spring pairs"), (second_node, "Summer pairs"):
        ok(event.organizer.on(node).patch(event.path, json={"name": name}))
        assert event.view()["name"] == ok(second_node.api.get(event.path))["name"] == name


def test_the_results_feed_can_be_waited_on(server):
    event = Event(server, 2, **SINGLES).start()
    (table,) = event.tables()

    def wait_for_it():
        after = len(server.api.items("/v1/results", limit=1000))
        while True:
            news = ok(server.api.get("/v1/results", params={"after": after, "wait": 20}))["items"]
            assert news
            if table["game"] in [entry.get("game") for entry in news]:
                return
            after = news[-1]["position"]

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait_for_it)
        with pytest.raises(TimeoutError):
            waiting.result(0.5)
        event.resign(table)
        waiting.result(10)


def test_after_a_restore_a_node_drops_the_lost_events_and_the_log_stays_whole(serve):
    with Postgres() as postgres, Store(postgres.new_database()) as shared:
        one, other = serve(shared), serve(shared)
        event = Event(one, 1, **SINGLES)
        lost, kept, last = (one.api.register() for _ in range(3))
        with one.api.stream(f"{event.path}/stream") as frames:
            with postgres.going_back():
                event.enter(lost)
                gone = list(islice(frames, 4))[-1].data
                never = Event(one, **SINGLES)
            wait_until(lambda: kept.on(other).post(f"{event.path}/entries", json={}).is_success)
            assert list(frames) == []

        wait_until(lambda: one.api.get(event.path).is_success)
        event.enter(last)
        events = event.items("events")
        assert [each["seq"] for each in events] == [1, 2, 3, 4, 5]
        assert [each["data"]["player"] for each in events[3:]] == [kept.id, last.id]
        assert lost.id not in [entry["player"] for entry in event.items("entries")]
        resumed = {"after": gone["seq"], "after_hash": gone["hash"]}
        assert refusal(one.api.get(f"{event.path}/stream", params=resumed)) == (409, "log_rewound")
        assert refusal(one.api.get(never.path)) == (404, "not_found")
        assert 'triomphe_rewinds_total{kind="tournament"}' in one.api.get("/metrics").text
        assert triomphe("rebuild", *shared.flags).returncode == 0


async def test_an_append_must_follow_the_log_and_a_rebuild_reports_one_that_did_not(
    sqlite_store, serve
):
    event = Event(serve(sqlite_store), **SINGLES)
    async with open_database(None, sqlite_store.data_dir) as db:
        events = TournamentLog(db)
        head = (await store.load(events, event.id, event.view()["seq"])).head
        _, (skipped, stray) = log.record(head, [TournamentRenamed()] * 2, 0, GAME)
        row = TournamentEventRow(event.id, stray.event.seq, stray.body, stray.hash, None)
        assert not await events.append(Append([row], skipped.hash))
        sql = "INSERT INTO tournament_events VALUES ($1, $2, $3, $4, NULL)"
        await db.execute(sql, event.id, stray.event.seq, stray.body, stray.hash)
    rebuilt = triomphe("rebuild", *sqlite_store.flags)
    assert rebuilt.returncode == 1
    assert f"tournament {event.id} at event 4" in rebuilt.stderr
