from contextlib import ExitStack
from typing import NamedTuple

import pytest

from projections.records.record import read_record
from projections.records.verify import verify
from tests.formats.frozen import FORMATS, PATIENT, read_notes, restore
from tests.formats.history import RETRY_KEY
from tests.harness import Client, Server, Store, ok, play_out, triomphe, wait_until
from tests.service.features.feed.following import logs_in, read_feed

OLD_STORES = [(folder, dialect) for folder in FORMATS for dialect in ("sqlite", "postgres")]
every_old_store = pytest.mark.parametrize(
    "old", OLD_STORES, ids=lambda one: f"{one[0].name}-{one[1]}", indirect=True
)


class Old(NamedTuple):
    server: Server
    notes: dict
    clients: dict


@pytest.fixture
def old(request, postgres, serve):
    folder, dialect = request.param
    with ExitStack() as stack:
        store = stack.enter_context(Store(postgres.new_database() if dialect != "sqlite" else None))
        restore(folder, store, postgres)
        server, notes = serve(store, *PATIENT), read_notes(folder, dialect)
        yield Old(server, notes, {a["id"]: Client(server.api.http, a) for a in notes["accounts"]})
        server.kill()


def as_far_as(now, then):
    """A reply, less the fields that it has gained."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(now[name], then[name]) for name in now if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then, strict=False))
    return now


def assert_answers_as_it_did(old):
    for reader, path, then in old.notes["replies"]:
        assert as_far_as(ok(old.clients[reader].get(path)), then) == then, path


@pytest.mark.deep(except_for="1-sqlite|2-postgres")
@every_old_store
def test_an_old_store_answers_as_it_did_before_and_after_a_rebuild(old):
    assert_answers_as_it_did(old)
    assert triomphe("rebuild", *old.server.store.flags).returncode == 0
    assert_answers_as_it_did(old)

    retry = old.notes["retry"]
    again = old.clients[retry["player"]].act(retry["game"], retry["action"], key=RETRY_KEY)
    assert as_far_as(again["events"], retry["events"]) == retry["events"]
    if sign_in := old.notes.get("sign_in"):
        assert ok(old.server.api.post("/v1/sessions", json=sign_in))["token"]


@pytest.mark.deep
@every_old_store
def test_an_old_store_plays_on_and_its_records_verify(old):
    api, everyone = old.server.api, list(old.clients.values())
    results = len(api.items("/v1/results"))
    playing = {game["id"] for game in api.items("/v1/games", status="playing")}
    # One game of each family is played out, and the others go on for a trick.
    to_the_end = {old.notes["games"][f"{key}.unfinished"] for key in ("trix", "triomphe", "loo")}
    to_the_end |= playing - set(old.notes["games"].values())
    for game in playing:
        seq = api.view(game)["seq"]
        enough = seq + (10_000 if game in to_the_end else 5)
        assert play_out(game, everyone, until=lambda view, at=enough: view["seq"] > at)["seq"] > seq
    wait_until(lambda: len(api.items("/v1/results")) >= results + len(to_the_end))

    keys = [key["public_key"] for key in api.items("/v1/keys")]
    finished = {game["id"] for game in api.items("/v1/games", status="finished")}
    assert finished >= to_the_end
    for game in finished:
        record = read_record(api.get(f"/v1/games/{game}/record").content)
        assert verify(record, keys).fault is None


@pytest.mark.deep(except_for="1-postgres|2-sqlite")
@every_old_store
def test_the_feed_has_an_old_stores_logs_whole_and_before_what_is_new(old):
    reader, retry = old.clients[old.notes["retry"]["player"]], old.notes["retry"]
    view = reader.view(retry["game"])
    reader.act(retry["game"], {"type": "resign"})
    logs = logs_in(read_feed(reader)[0])
    assert len(logs[retry["game"]]) > view["seq"]
    games = [one["id"] for one in reader.items("/v1/games") if not one["embargoed"]]
    paths = {one: f"/v1/games/{one}" for one in games}
    paths |= {one["id"]: f"/v1/tournaments/{one['id']}" for one in reader.items("/v1/tournaments")}
    assert len(paths) > 20
    for log_id, path in paths.items():
        stored = reader.items(f"{path}/events", limit=1000)
        assert [one["hash"] for one in logs[log_id]] == [one["hash"] for one in stored], path
