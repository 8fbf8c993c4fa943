"""A URL's hosts are tried as libpq tries them."""

import asyncio
import shutil
import socket
from contextlib import suppress
from pathlib import Path

import pytest

from service.storage.base import StoreRefused, StoreUnavailable
from service.storage.database import open_database
from service.storage.postgres import POOL_SIZE
from tests.harness import Postgres, Store, free_port, ok, wait_until
from tests.harness.certificates import make_certificate
from tests.service.storage.test_postgres import ask

PORT = "SELECT inet_server_port()"
NAME = "db.invalid"


@pytest.fixture(scope="module")
def other():
    """A second cluster, on two addresses, whose certificate has only NAME."""
    files = {"ssl_cert_file": "../server.crt", "ssl_key_file": "../server.key"}
    cluster = Postgres(ssl="on", listen_addresses="127.0.0.1,127.0.0.2", **files)
    for file in make_certificate(cluster.folder, f"DNS:{NAME}"):
        shutil.chown(file, cluster.folder.stat().st_uid)
    with cluster:
        yield cluster


def url_of(*clusters, query="connect_timeout=1"):
    hosts = ",".join(f"127.0.0.1:{cluster.port}" for cluster in clusters)
    return f"postgresql://triomphe@{hosts}/postgres?{query}"


@pytest.fixture
def first():
    with Postgres() as cluster:
        yield cluster


@pytest.mark.deep
@pytest.mark.parametrize(
    "form",
    [
        "127.0.0.1:{0},127.0.0.1:{1}/postgres?",
        "/postgres?host=127.0.0.1,127.0.0.1&port={0},{1}&",
        "/postgres?hostaddr=127.0.0.1,127.0.0.1&port={0},{1}&",
    ],
)
async def test_a_frozen_host_is_passed_over_as_psql_does(postgres, other, form):
    url = f"postgresql://triomphe@{form.format(postgres.port, other.port)}connect_timeout=2"
    with postgres.frozen():
        assert await ask(url, PORT) == int(other.sql(PORT, url)) == other.port


async def test_each_address_of_a_name_has_its_own_time(other, monkeypatch):
    look_up = socket.getaddrinfo

    def with_two_addresses(host, *rest, **options):
        addresses = ["127.0.0.3", "127.0.0.2"] if host == NAME else [host]
        return [found for one in addresses for found in look_up(one, *rest, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", with_two_addresses)
    url = f"postgresql://triomphe@{NAME}:{other.port}/postgres?connect_timeout=1"
    with socket.create_server(("127.0.0.3", other.port)):  # which never answers
        assert await ask(url, "SELECT host(inet_server_addr())") == "127.0.0.2"


@pytest.mark.deep
@pytest.mark.parametrize("seconds", [1, 6], ids=["soon", "later than a request waits"])
async def test_a_running_node_leaves_a_frozen_primary_for_good(first, seconds, caplog):
    with first.copy(standby=True) as standby:
        url = url_of(first, standby, query=f"connect_timeout={seconds}")
        async with open_database(url, Path()) as db:

            async def ports():
                asked = (db.fetch_value(f"{PORT} FROM pg_sleep(0.1)") for _ in range(POOL_SIZE))
                return set(await asyncio.gather(*asked))

            assert await ports() == {first.port}
            first.await_standby(synchronous=False)
            with first.frozen():
                standby.promote()
                with pytest.raises(StoreUnavailable):
                    async with db.transaction(statement_seconds=0.2):
                        pass
                async with asyncio.timeout(60):
                    while True:
                        with suppress(StoreUnavailable):
                            await db.confirm_writes()
                            break
            assert await ports() == {standby.port}
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_standby_that_is_named_first_is_passed_over(first):
    with first.copy(standby=True) as standby:
        assert await ask(url_of(standby, first), PORT) == first.port


async def test_with_no_host_up_the_store_is_unavailable():
    with pytest.raises(StoreUnavailable):
        await ask(f"postgresql://triomphe@127.0.0.1:{free_port()},127.0.0.1:{free_port()}/none")


@pytest.mark.parametrize(
    "form",
    [
        "/postgres?hostaddr=127.0.0.2&port={port}",
        ":{port}/postgres?hostaddr=127.0.0.2",
        "{name}:{port}/postgres?hostaddr=127.0.0.2",
        "{name}:{port}/postgres?hostaddr=127.0.0.2&sslmode=verify-full&sslrootcert={authority}",
        "{name}:{closed},127.0.0.2:{port}/postgres?hostaddr=127.0.0.1,",
        "127.0.0.1:{closed}/postgres?host=127.0.0.2&port={port}",
    ],
)
async def test_the_address_that_is_called_is_the_one_that_psql_calls(other, form):
    given = {"port": other.port, "closed": free_port(), "authority": other.folder / "server.crt"}
    url = f"postgresql://triomphe@{form.format(name=NAME, **given)}"
    address = "SELECT host(inet_server_addr())"
    assert await ask(url, address) == other.sql(address, url) == "127.0.0.2"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert={}", "certificate is not trusted"),
        ("hostaddr=localhost", "hostaddr must be"),
        ("hostaddr=127.0.0.1,127.0.0.2", "as many"),
    ],
)
async def test_a_hostaddr_that_does_not_fit_its_host_is_refused(other, query, cause):
    query = query.format(other.folder / "server.crt")
    with pytest.raises(StoreRefused, match=cause):
        await ask(f"postgresql://triomphe@another.invalid:{other.port}/postgres?{query}")


def test_a_node_serves_from_a_hostaddr(other, serve):
    url = other.new_database().replace("127.0.0.1", NAME)
    checked = f"sslmode=verify-full&sslrootcert={other.folder / 'server.crt'}"
    with Store(f"{url}?hostaddr=127.0.0.2&{checked}") as store:
        ann = serve(store).api.register()
        assert ok(ann.get("/v1/me"))["name"] == ann.name


async def test_a_statement_that_times_out_is_cancelled_at_its_hostaddr(other):
    url = f"postgresql://triomphe@{NAME}:{other.port}/postgres?hostaddr=127.0.0.2"
    running = "SELECT count(*) FROM pg_stat_activity WHERE query = 'SELECT pg_sleep(60)'"
    async with open_database(url, Path()) as db:
        with pytest.raises(StoreUnavailable):
            async with db.transaction(statement_seconds=0.5) as tx:
                await tx.execute("SELECT pg_sleep(60)")
        await asyncio.to_thread(wait_until, lambda: other.sql(running) == "0")
