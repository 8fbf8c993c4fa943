import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import ROOT, Postgres, find_program, triomphe, wait_until
from tests.harness.processes import listening


def test_a_database_keeps_its_rows_through_a_stop_a_freeze_and_a_crash():
    with Postgres() as postgres:
        url = postgres.new_database()
        postgres.sql("CREATE TABLE kept AS SELECT 7", url)
        with postgres.stopped():
            assert not listening(postgres.port)
        with postgres.frozen(), pytest.raises(subprocess.TimeoutExpired):
            postgres.run("psql", "--list", url, timeout=0.3)
        postgres.restart()
        assert postgres.sql("TABLE kept", url) == "7"
    assert not postgres.folder.exists()


def test_a_flushed_redis_is_empty(redis):
    redis.call("SET", "key", "value")
    redis.flush()
    assert redis.call("DBSIZE") == 0


KILLED = """
import tempfile
from tests.harness import Redis
from tests.harness.processes import scratch_folder

with scratch_folder() as tempfile.tempdir:
    print(Redis().start().port)
    input()
"""


def test_a_process_and_its_files_go_when_its_parent_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", KILLED], cwd=ROOT, **pipes) as parent:
        port = int(parent.stdout.readline())
        assert listening(port)
        assert any(tmp_path.iterdir())
        parent.kill()
    wait_until(lambda: not listening(port))
    wait_until(lambda: not any(tmp_path.iterdir()))


def test_a_missing_program_is_named():
    with pytest.raises(FileNotFoundError, match="no-such-program"):
        find_program("no-such-program")


def test_a_forked_command_prints_and_exits_as_a_fresh_one_does():
    for arguments in (["--version"], ["no-such-command"]):
        forked, fresh = triomphe(*arguments), triomphe(*arguments, fresh=True)
        assert forked.returncode == fresh.returncode
        assert (forked.stdout, forked.stderr) == (fresh.stdout, fresh.stderr)


def test_a_server_is_a_fork_unless_it_has_its_own_environment(serve, sqlite_store):
    def is_forked(server):
        return "forks.py" in Path(f"/proc/{server.pid}/cmdline").read_text()

    assert is_forked(usual := serve(sqlite_store))
    assert usual.stop() == 0
    assert not is_forked(serve(sqlite_store, env={"TRIOMPHE_LOG_LEVEL": "error"}))
