import os
import re
import signal
import subprocess
import sys

import pytest

from tests.harness import ROOT, free_port, ok, refusal, triomphe, wait_until


def complaint(*flags, env=None):
    done = triomphe("serve", "--port", 0, *flags, env=env)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--workers", "2"], "SQLite serves one process"),
        (["--database-url", "mysql://ann:secret@db/x"], "must start with postgresql://"),
        (["--database-url", "postgresql://ann:secret@127.0.0.1:port/x"], "Cannot use"),
        (["--redis-url", "redis://:secret@127.0.0.1:port"], "Cannot use --redis-url"),
        (["--trusted-proxies", "nginx"], "Cannot use --trusted-proxies"),
        (["--webhooks-allow", "10.0.0.0/8", "--webhooks-allow", "lan"], "'lan' does not appear"),
        (["--public-url", "https://club.example/cards"], "Cannot use --public-url"),
    ],
)
def test_a_bad_setting_gets_a_message_without_the_password(sqlite_store, flags, message):
    said = complaint(*sqlite_store.flags, *flags)
    assert message in said
    assert "secret" not in said


def test_a_database_that_does_not_answer_is_named():
    url = f"postgresql://127.0.0.1:{free_port()}/triomphe"
    assert "PostgreSQL is not answering" in complaint(env={"TRIOMPHE_DATABASE_URL": url})


def test_a_busy_port_is_named(sqlite_server, sqlite_store):
    said = complaint("--port", sqlite_server.port, *sqlite_store.flags)
    assert f"Port {sqlite_server.port} is in use" in said


def test_a_database_newer_than_the_code_is_refused(postgres):
    url = postgres.new_database()
    assert triomphe("add-player", "Ann", "--database-url", url).returncode == 0
    postgres.sql("UPDATE migrations SET number = 9999 WHERE number = 1", url)
    assert "newer" in complaint("--database-url", url)


def test_listing_the_commands_loads_no_server_code():
    script = (
        "import sys; from service.commands.cli import main;"
        "main(['--help'], standalone_mode=False);"
        "print({'litestar', 'uvicorn', 'asyncpg', 'redis', 'numba'} & set(sys.modules))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert "add-player" in said
    assert said.endswith("set()\n")


def test_a_node_is_unready_while_postgres_is_down_and_returns_by_itself(
    serve, cluster_store, postgres, redis
):
    server = serve(cluster_store, fresh=True)
    ann = server.api.register()
    with redis.stopped():
        wait_until(lambda: ok(ann.get("/health"))["redis"] == "down")
    with postgres.stopped():
        for reply in (ann.get("/health"), ann.get("/v1/me")):
            assert refusal(reply) == (503, "unavailable")
            assert reply.headers["retry-after"] == "1"
        ok(ann.get("/health/live"))
    wait_until(lambda: ann.get("/health").json().get("redis") == "up")
    ok(ann.get("/v1/me"))
    assert server.stop() == 0


@pytest.mark.deep
def test_workers_report_their_requests_together_and_do_not_outlive_the_supervisor(
    serve, cluster_store
):
    server = serve(cluster_store, "--workers", "2", fresh=True)
    fresh = {"Connection": "close"}
    workers, asked = set(), 0

    def both_have_answered():
        nonlocal asked
        asked += 1
        workers.add(server.api.get("/v1/me", headers=fresh).headers["x-request-id"][:8])
        return len(workers) == 2

    def counted():
        metrics = server.api.get("/metrics", headers=fresh).text
        return float(re.search(r'_count\{operation="get_me",status="401"\} (.+)', metrics)[1])

    wait_until(both_have_answered, seconds=60)
    wait_until(lambda: counted() == asked)

    os.kill(server.pid, signal.SIGKILL)
    wait_until(lambda: not server.ready(), what="the workers to end with their supervisor")
