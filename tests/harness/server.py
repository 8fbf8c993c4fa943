"""Real `triomphe` processes, run from this checkout."""

import contextlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.harness.client import Client, new_name
from tests.harness.forks import Forks
from tests.harness.processes import ROOT, Process

TRIOMPHE = [sys.executable, "-m", "service"]

_forks = None


def clean_environment(extra=None):
    """This process's environment, less any settings meant for the developer's own server."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TRIOMPHE_")}
    return kept | (extra or {})


@contextlib.contextmanager
def forking():
    """Within the block, servers and commands are forks of one process that has done the imports.

    One that is `fresh`, or has another environment, folder or program, starts a new interpreter.
    """
    global _forks
    with contextlib.closing(Forks(ROOT, clean_environment())) as _forks:
        try:
            yield
        finally:
            _forks = None


def triomphe(*arguments, env=None, seconds=120, fresh=False):
    """Runs a command to its end. The caller looks at `returncode`, `stdout` and `stderr`."""
    if not fresh and _forks and _forks.suits(ROOT, clean_environment(env)):
        return _run_in_a_fork(arguments, seconds)
    return subprocess.run(
        [*TRIOMPHE, *map(str, arguments)],
        cwd=ROOT,
        env=clean_environment(env),
        capture_output=True,
        text=True,
        timeout=seconds,
    )


def _run_in_a_fork(arguments, seconds):
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        fork = _forks.start(arguments, stdout, stderr)
        try:
            status = fork.wait(seconds)
        finally:
            fork.send_signal(signal.SIGKILL)
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


class Store:
    """Where servers keep their data: SQLite in a scratch folder, unless given a database."""

    def __init__(self, database_url=None, redis_url=None):
        self.database_url = database_url
        self.redis_url = redis_url
        self.dialect = "postgres" if database_url else "sqlite"
        self.data_dir = Path(tempfile.mkdtemp(prefix="triomphe-data-"))

    @property
    def flags(self):
        """The storage flags of the command line."""
        database = ["--database-url", self.database_url] if self.database_url else []
        return ["--data-dir", str(self.data_dir), *database]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        shutil.rmtree(self.data_dir, ignore_errors=True)


class Server(Process):
    """`triomphe serve` on a store, with rate limits off unless asked for. `api` is its client."""

    program = TRIOMPHE

    def __init__(self, store, *flags, env=None, rate_limit=False, port=None, fresh=False):
        super().__init__(port)
        self.fresh = fresh
        self.store = store
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = Client.connect(self.url)
        self.env = env or {}
        self.flags = [*flags] if rate_limit else [*flags, "--no-rate-limit"]
        # So that no address that a test makes up is ever called.
        if not any(str(flag).startswith("--webhooks-allow") for flag in flags):
            self.flags.append("--no-webhooks")

    def command(self):
        redis = ["--redis-url", self.store.redis_url] if self.store.redis_url else []
        flags = [*self.store.flags, *redis, *self.flags]
        return [*self.program, "serve", "--port", self.port, *flags]

    def popen_options(self):
        return {"cwd": ROOT, "env": clean_environment(self.env)}

    def spawn(self, log):
        is_usual = self.program == TRIOMPHE and not self.fresh
        if is_usual and _forks and _forks.suits(**self.popen_options()):
            return _forks.start(self.command()[len(TRIOMPHE) :], log, log)
        return super().spawn(log)

    def ready(self):
        try:
            return super().ready() and self.api.get("/health").status_code == 200
        except httpx.TransportError:
            return False

    def add_player(self, role, name=None):
        """A client for a new organizer or admin."""
        done = triomphe("add-player", name or new_name(), "--role", role, *self.store.flags)
        assert done.returncode == 0, done.stderr
        return Client(self.api.http, json.loads(done.stdout))

    def add_backend(self, *flags, name=None):
        """A client with a new back end's key."""
        done = triomphe("add-backend", name or new_name(), *flags, *self.store.flags)
        assert done.returncode == 0, done.stderr
        return Client(self.api.http, json.loads(done.stdout))

    @contextlib.contextmanager
    def going_back(self):
        """On SQLite: what is done within the block is then lost, as by restoring a backup."""
        path = self.store.data_dir / "triomphe.db"
        with contextlib.closing(sqlite3.connect(":memory:")) as backup:
            with contextlib.closing(sqlite3.connect(path)) as live:
                live.backup(backup)
            yield
            with self.stopped(), contextlib.closing(sqlite3.connect(path)) as live:
                backup.backup(live)

    def close(self):
        self.api.http.close()
        super().close()
