"""Fixtures over tests/harness. Under xdist each worker has its own session's worth of them."""

import re
import tempfile
from contextlib import ExitStack

import pytest

from tests.harness import Postgres, Redis, Server, Store, records_folder
from tests.harness.processes import scratch_folder
from tests.harness.server import forking

STORES = ["sqlite", "postgres"]
SERVERS = pytest.StashKey[list]()


@pytest.fixture(scope="session", autouse=True)
def _forks_and_scratch_folder():
    """Temporary files go to one folder, so that a killed server's are removed with the others."""
    with scratch_folder() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", folder)
        patch.setattr(tempfile, "tempdir", folder)
        with forking():
            yield


@pytest.fixture(scope="session")
def postgres():
    """The session's cluster. A test that stops it starts it again: use `postgres.stopped()`."""
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def redis():
    """A Redis of the test's own, to stop, freeze or flush."""
    with Redis() as process:
        yield process


@pytest.fixture(params=STORES)
def store(request):
    """An empty store of each kind, without Redis."""
    on_postgres = request.param == "postgres"
    url = request.getfixturevalue("postgres").new_database() if on_postgres else None
    with Store(url) as empty:
        yield empty


@pytest.fixture
def sqlite_store():
    with Store() as empty:
        yield empty


@pytest.fixture
def cluster_store(postgres, redis):
    """An empty PostgreSQL database with the test's own Redis, for any number of nodes."""
    with Store(postgres.new_database(), redis.url) as empty:
        yield empty


@pytest.fixture
def serve(request):
    """`serve(store, *flags, **options)` starts a Server that is the test's own, to break."""
    started = request.node.stash.setdefault(SERVERS, [])
    with ExitStack() as stack:

        def start(store, *flags, **options):
            started.append(server := stack.enter_context(Server(store, *flags, **options)))
            return server

        yield start


@pytest.fixture(scope="session")
def sqlite_server():
    """Shared by the session: other tests' games are in it, and no test may break it."""
    with Store() as store, Server(store) as shared:
        yield shared


@pytest.fixture(scope="session")
def postgres_server(postgres):
    """Shared like `sqlite_server`, on PostgreSQL and Redis."""
    with (
        Redis() as redis,
        Store(postgres.new_database(), redis.url) as store,
        Server(store) as shared,
    ):
        yield shared


@pytest.fixture(scope="session")
def second_node(postgres_server):
    """Another shared node on the database and Redis of `postgres_server`."""
    with Server(postgres_server.store) as shared:
        yield shared


@pytest.fixture(params=STORES)
def server(request):
    """The shared server of each store."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture
def api(server):
    """A visitor without a token, on the shared server of each store."""
    return server.api


@pytest.fixture
def records():
    return records_folder()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`deep(except_for=pattern)` leaves the cases whose ids match in `make test`."""
    for item in items:
        for mark in [one for one in item.own_markers if one.name == "deep" and one.kwargs]:
            if re.search(mark.kwargs["except_for"], item.callspec.id):
                item.own_markers.remove(mark)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Adds to a failure the end of the log of each server that the test used."""
    report = yield
    if report.failed and report.when == "call":
        fixtures = getattr(item, "funcargs", {}).values()
        shared = {value for value in fixtures if isinstance(value, Server)}
        for server in shared.union(item.stash.get(SERVERS, [])):
            report.sections.append((f"Log of {server}", server.log[-6000:]))
    return report
