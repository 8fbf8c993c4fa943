"""A commit is not acknowledged before it is durable, however PostgreSQL is set."""

from pathlib import Path

import pytest

from service.eventlog.log import GameLog
from service.storage.database import open_database
from tests.harness import Postgres, Store, Wire, play_out, start_game, wait_until
from tests.harness.pgbouncer import PgBouncer
from tests.service.eventlog.test_log import events, with_every_row

ADD = "INSERT INTO outbox VALUES ('a', $1)"

# A deferred trigger runs as its transaction commits, so it sees the setting that the commit uses.
NOTE_EACH_COMMIT = """
CREATE TABLE commits (transaction xid8 PRIMARY KEY, setting text);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO commits VALUES (pg_current_xact_id(), current_setting('synchronous_commit'))
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
""" + "".join(
    f"""CREATE CONSTRAINT TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON {table}
        INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note();"""
    for table in ("outbox", "events", "write_checks")
)


@pytest.fixture(params=["direct", "pgbouncer"])
def way_to(request):
    """`way_to(postgres, url)` is the address that a node is given for that database."""
    poolers = []

    def way_to(postgres, url):
        if request.param == "direct":
            return url
        poolers.append(PgBouncer(postgres).start())
        return poolers[-1].in_front_of(url)

    yield way_to
    for pooler in poolers:
        pooler.close()


async def commit_in_every_way(db):
    """Returns how many commits it made."""
    log = GameLog(db)
    assert await db.execute(ADD, 1) == 1
    assert await db.fetch_value("\n  UPDATE outbox SET seq = 2 RETURNING seq") == 2
    assert await db.execute("WITH old AS (SELECT 2) DELETE FROM outbox WHERE seq IN (TABLE old)")
    assert await db.execute(f"WITH RECURSIVE unused AS (SELECT 1) {ADD}", 3) == 1
    await db.execute_many(ADD, [(4,), (5,)])
    async with db.transaction(lock="any") as tx:
        await tx.execute(ADD, 6)
    assert await log.append(events("b", 1))
    assert await log.append_apart([with_every_row("c", 1, "ann")]) == {"c"}
    await db.confirm_writes()
    return 9


@pytest.mark.deep(except_for="direct")
@pytest.mark.parametrize(
    ("configured", "used"),
    [
        ("off", "on"),
        ("local", "on"),
        ("remote_write", "remote_write"),
        ("remote_apply", "remote_apply"),
    ],
)
async def test_every_commit_waits_and_no_other_setting_is_changed(
    postgres, way_to, configured, used
):
    url = postgres.new_database()
    postgres.sql(f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = {configured}")
    async with open_database(way_to(postgres, url), Path()) as db:
        postgres.sql(NOTE_EACH_COMMIT, url)
        commits = await commit_in_every_way(db)
        # A pooler lends the same sessions to other programs.
        assert await db.fetch_value("SHOW synchronous_commit") == configured
    assert postgres.sql("SELECT setting FROM commits", url).split() == [used] * commits


async def test_commits_go_on_waiting_when_the_server_is_set_anew_under_a_running_node():
    with Postgres() as postgres:
        url = postgres.new_database()
        async with open_database(url, Path()) as db:
            postgres.sql(NOTE_EACH_COMMIT, url)
            postgres.sql("ALTER SYSTEM SET synchronous_commit = off")
            postgres.sql("SELECT pg_reload_conf()")
            wait_until(lambda: postgres.sql("SHOW synchronous_commit") == "off")
            commits = await commit_in_every_way(db)
        assert postgres.sql("SELECT setting FROM commits", url).split() == ["on"] * commits


class CountingWire(Wire):
    requests = 0

    def _pass_on(self, source, sink, direction):
        self.requests += direction == "requests"
        return super()._pass_on(source, sink, direction)


async def test_a_move_takes_one_round_trip(postgres):
    with CountingWire(postgres.port) as wire:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{wire.port}/")
        async with open_database(url, Path()) as db:
            assert await GameLog(db).append(events("a", 1))  # which prepares the statement too
            wire.requests = 0
            assert await GameLog(db).append(events("a", 2))
            assert wire.requests == 1


@pytest.mark.deep
def test_a_crash_loses_no_acknowledged_move_with_synchronous_commit_off(serve, way_to):
    # The longest that PostgreSQL can put off writing a commit that does not wait.
    with Postgres(synchronous_commit="off", wal_writer_delay="10s") as postgres:
        url = postgres.new_database()
        with Store(way_to(postgres, url)) as store:
            server = serve(store)
            players = [server.api.register() for _ in range(4)]
            game = start_game(players, "trumps")
            acknowledged = play_out(game, players, until=lambda view: view["seq"] > 30)["seq"]
            postgres.restart()
            assert postgres.sql("SELECT count(*) FROM events", url) == str(acknowledged)
