"""A throwaway PostgreSQL cluster."""

import contextlib
import itertools
import os
import pwd
import shutil
import signal
import subprocess
from pathlib import Path

from scripts.programs import find_program
from tests.harness.processes import Process, children_of, wait_until


class Postgres(Process):
    """Commits survive a crash of the server; `durable` makes them wait for the disk as well."""

    stop_signal = signal.SIGINT  # a fast shutdown, which does not wait for clients
    kill_signal = signal.SIGQUIT  # an immediate one; SIGKILL would leak its shared memory

    def __init__(self, durable=False, **settings):
        self.programs = Path(find_program("initdb")).resolve().parent
        super().__init__()
        self._durable = durable
        self._settings = settings
        self._numbers = itertools.count(1)
        self._owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def command(self):
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 300,
            "fsync": "on" if self._durable else "off",
            **self._settings,
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        return [self.programs / "postgres", "-D", "data", *flags]

    def popen_options(self):
        return {"cwd": self.folder, **self._owner}

    def start(self, wait=True):
        if not (self.folder / "data").exists():
            flags = ["--username=triomphe", "--auth=trust", "--encoding=UTF8", "--no-locale"]
            self.run("initdb", *flags, "--no-sync", "data", **self.popen_options())
        return super().start(wait)

    def ready(self):
        check = [self.programs / "pg_isready", "--quiet", "--dbname", self.url()]
        return super().ready() and subprocess.run(check).returncode == 0

    def url(self, database="postgres"):
        return f"postgresql://triomphe@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"triomphe_{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def copy(self, *, standby=False, port=None):
        """A cluster on a copy of this one's files, not yet started.

        A `standby` follows this one until it is promoted, through `port` if that is given.
        """
        twin = Postgres(self._durable, **self._settings)
        source = ["--host=127.0.0.1", f"--port={port or self.port}", "--username=triomphe"]
        flags = ["--checkpoint=fast", "--no-sync", "--no-manifest", "--pgdata=data"]
        flags += ["--write-recovery-conf"] if standby else []
        self.run("pg_basebackup", *source, *flags, **twin.popen_options())
        return twin

    def await_standby(self, *, synchronous):
        """Until the standby has all that is committed. From then on commits may wait for it."""
        if synchronous:
            self.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
            self.sql("SELECT pg_reload_conf()")
            wait_until(lambda: self.sql("SELECT sync_state FROM pg_stat_replication") == "sync", 60)
        reached = self.sql("SELECT pg_current_wal_flush_lsn()")
        has_it = f"SELECT flush_lsn >= '{reached}' FROM pg_stat_replication"
        wait_until(lambda: self.sql(has_it) == "t", 60)

    def promote(self):
        assert self.sql("SELECT pg_promote()") == "t"

    @contextlib.contextmanager
    def going_back(self):
        """All that is committed in the block is lost at its end, as in a restore from files."""
        backup = self.copy()
        try:
            yield
            self.kill()
            shutil.rmtree(self.folder / "data")
            (backup.folder / "data").rename(self.folder / "data")
            self.start()
        finally:
            backup.close()

    def sql(self, statement, url=None):
        """The statement's rows, a line each, with `|` between columns."""
        return self.run("psql", "-XAtq", "--command", statement, url or self.url()).strip()

    def run(self, program, *arguments, **options):
        done = subprocess.run(
            [self.programs / program, *arguments], capture_output=True, text=True, **options
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")
        return done.stdout

    @contextlib.contextmanager
    def frozen(self):
        # Each backend leads its own process group, so they are stopped one by one.
        with super().frozen():
            backends = list(children_of(self.pid))
            for pid in backends:
                os.kill(pid, signal.SIGSTOP)
            try:
                yield
            finally:
                for pid in backends:
                    os.kill(pid, signal.SIGCONT)
