"""PostgreSQL as hosts run it: each way works, or is refused at the start with its cause."""

import asyncio
import shutil
import time
from pathlib import Path

import httpx
import pytest

from service.storage.base import StoreRefused, StoreUnavailable
from service.storage.database import open_database
from service.storage.postgres import POOL_SIZE
from tests.harness import ME, Postgres, Store, play_out, refusal, start_game, together, wait_until
from tests.harness.certificates import make_certificate
from tests.harness.pgbouncer import PgBouncer

SSL = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


async def ask(url, sql="SELECT count(*) FROM events"):
    async with open_database(url, Path()) as db:
        await db.confirm_writes()
        return await db.fetch_value(sql)


@pytest.fixture(scope="module")
def with_tls():
    cluster = Postgres(ssl="on", ssl_cert_file="../server.crt", ssl_key_file="../server.key")
    for file in make_certificate(cluster.folder):
        shutil.chown(file, cluster.folder.stat().st_uid)
    with cluster:
        yield cluster.new_database(), str(cluster.folder / "server.crt")


@pytest.mark.parametrize(
    "query",
    [
        "connect_timeout=10",
        "keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5",
        "sslmode=require&channel_binding=prefer&gssencmode=disable",
        "sslmode=require&channel_binding=require",
        "sslmode=verify-full&sslrootcert=system",
        "pgbouncer=true&application_name=cards&options=-c%20work_mem%3D8MB",
    ],
)
async def test_a_url_as_a_host_hands_it_out_works(with_tls, monkeypatch, query):
    url, authority = with_tls
    monkeypatch.setenv("SSL_CERT_FILE", authority)
    assert await ask(f"{url}?{query}", SSL) is True


@pytest.mark.parametrize("query", ["sslrootcert=system", "sslmode=require&channel_binding=require"])
async def test_a_url_that_asks_for_proof_of_the_server_refuses_an_unknown_one(with_tls, query):
    url, authority = with_tls
    with pytest.raises(StoreRefused, match="certificate is not trusted"):
        await ask(f"{url}?{query}")
    assert await ask(f"{url}?channel_binding=require&sslrootcert={authority}", SSL) is True


async def test_a_role_that_owns_nothing_serves_once_the_owner_has_made_the_tables(postgres):
    url = postgres.new_database()
    postgres.sql("CREATE ROLE clerk LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC", url)
    as_clerk = url.replace("triomphe@", "clerk@")
    with pytest.raises(StoreRefused, match="needs CREATE on the schema"):
        await ask(as_clerk)
    await ask(url)
    postgres.sql("GRANT SELECT ON ALL TABLES IN SCHEMA public TO clerk", url)
    with pytest.raises(StoreRefused, match="lacks a right on the table"):
        await ask(as_clerk)
    postgres.sql("GRANT INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO clerk", url)
    assert await ask(as_clerk) == 0


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    postgres.sql("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(StoreRefused, match="encoding is LATIN1"):
        await ask(postgres.url("latin"))


@pytest.mark.deep
def test_games_are_played_through_pgbouncer_in_transaction_mode(postgres, serve):
    with PgBouncer(postgres) as pooler, Store(pooler.in_front_of(postgres.new_database())) as store:
        server = serve(store)

        def play():
            players = [server.api.register() for _ in range(4)]
            return play_out(start_game(players, "trumps", options={"hands": 1}), players)["status"]

        assert together(*[play] * 4) == ["finished"] * 4
        wait_until(lambda: len(server.api.items("/v1/results")) == 4)
        assert '"level":"error"' not in server.log


async def test_a_statement_that_times_out_is_cancelled(postgres):
    url = postgres.new_database()
    running = "SELECT count(*) FROM pg_stat_activity WHERE query = 'SELECT pg_sleep(60)'"

    async def dawdle():
        with pytest.raises(StoreUnavailable):
            async with db.transaction(statement_seconds=0.3) as tx:
                await tx.execute("SELECT pg_sleep(60)")

    async with open_database(url, Path()) as db:
        await asyncio.gather(*(dawdle() for _ in range(2 * POOL_SIZE)))
        await asyncio.to_thread(wait_until, lambda: postgres.sql(running) == "0", 5)
        assert await db.fetch_value("SELECT 1") == 1


@pytest.mark.deep
def test_a_node_is_not_healthy_while_no_write_can_succeed(serve):
    with Postgres() as postgres, Store(postgres.new_database()) as store:
        api = serve(store).api
        for setting, harm in (
            ("default_transaction_read_only", "on"),
            ("synchronous_standby_names", "a"),
        ):
            postgres.sql(f"ALTER SYSTEM SET {setting} = '{harm}'")
            postgres.sql("SELECT pg_reload_conf()")
            wait_until(lambda: api.get("/health").status_code == 503)
            postgres.sql("ALTER SYSTEM RESET ALL")
            postgres.sql("SELECT pg_reload_conf()")
            wait_until(lambda: api.get("/health").status_code == 200)
        with postgres.frozen():
            began = time.monotonic()
            assert refusal(api.get("/health")) == (503, "unavailable")
            assert time.monotonic() - began < 5, "a health check of compose.yaml is 5 s apart"


@pytest.mark.deep
def test_a_retry_is_not_acknowledged_while_the_synchronous_standby_lacks_the_move(serve):
    with Postgres() as postgres, Store(postgres.new_database()) as store:
        ann = serve(store).api.register()
        game = ann.create("trumps", seats=[ME] * 4)

        def resign():
            path, body = f"/v1/games/{game['id']}/actions", {"action": {"type": "resign"}}
            return ann.post(path, json=body, key="once", timeout=1)

        postgres.sql("ALTER SYSTEM SET synchronous_standby_names = 'away'")
        postgres.sql("SELECT pg_reload_conf()")
        wait_until(lambda: "SyncRep" in postgres.sql("SELECT wait_event FROM pg_stat_activity"))
        with pytest.raises(httpx.ReadTimeout):
            resign()
        postgres.restart()  # after which the commit can be read, though only here
        wait_until(lambda: ann.get(f"/v1/games/{game['id']}").json()["status"] == "finished")
        with pytest.raises(httpx.ReadTimeout):
            wait_until(lambda: resign().status_code != 503)
