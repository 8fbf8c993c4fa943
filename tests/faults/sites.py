"""A service on each store, and the ways in which it is broken.

A fault is named "TARGET: HARM". It is a context manager, and lasts until it is left, except that a
killed node stays down until `revive`. A site lists its faults in the order in which a pair begins.
"""

import os
import signal
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import partial

from service.storage.sqlite import FILE_NAME
from tests.faults.disks import disk_at
from tests.faults.ledger import UNAVAILABLE
from tests.harness import Postgres, Redis, Server, Store, Wire, wait_until

# The rate limit is on, since it uses Redis, and out of reach.
FLAGS = ["--rate-limit=100000", "--rate-burst=100000", "--ping-seconds=1", "--log-level=warning"]


class Site:
    """Clients reach each node through a wire, at one of `urls`."""

    def __init__(self, hasty=False):
        self.nodes, self.wires = [], []
        self._hasty = hasty
        self._down = set()

    def __enter__(self):
        with ExitStack() as self._stack:
            self._open()
            self.revive()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def urls(self):
        return [f"http://127.0.0.1:{wire.port}" for wire in self.wires]

    @property
    def cuts(self):
        return sum(wire.cuts for wire in self.wires)

    def revive(self):
        """Starts the nodes that were killed. No other may have ended."""
        for node in self._down:
            node.start(wait=False)
        self._down.clear()
        for node in self.nodes:
            node.wait_ready()

    def _add_node(self, store):
        node = Server(store, *FLAGS, rate_limit=True)
        node.program = [
            sys.executable,
            "-m",
            f"tests.faults.{'hasty' if self._hasty else 'skewed'}",
        ]
        self._stack.callback(node.close)
        self.nodes.append(node)
        self._down.add(node)
        self.wires.append(self._stack.enter_context(Wire(node.port)))

    @contextmanager
    def _cut(self, direction):
        with ExitStack() as stack:
            for wire in self.wires:
                stack.enter_context(wire.cutting(direction))
            yield

    @contextmanager
    def kill(self, *nodes):
        for node in nodes:
            node.kill()
            self._down.add(node)
        yield


class PostgresSite(Site):
    """Two nodes, PostgreSQL behind a wire of its own, and Redis."""

    def _open(self):
        enter = self._stack.enter_context
        self._postgres, self._redis = Postgres(durable=True), enter(Redis())
        self._stack.callback(lambda: self._postgres.close())  # whichever is the primary by then
        database = self._postgres.start().new_database()
        self._name = database.rpartition("/")[2]
        self._wire = enter(Wire(self._postgres.port))
        wired = database.replace(f":{self._postgres.port}/", f":{self._wire.port}/")
        self.store = enter(Store(wired, self._redis.url))
        for _ in range(2):
            self._add_node(self.store)

    @property
    def cuts(self):
        return super().cuts + self._wire.cuts

    def faults(self, dice, ledger):
        return {
            "clients: requests cut": lambda: self._cut("requests"),
            "clients: replies cut": lambda: self._cut("replies"),
            "PostgreSQL: replies cut": lambda: self._wire.cutting("replies"),
            "Redis: flushed": self._flush_redis,
            "Redis: frozen": self._redis.frozen,
            "clock: a node's is 30 s off": lambda: self._skew(dice.choice(self.nodes), dice),
            "PostgreSQL: synchronous standby promoted": lambda: self._fail_over(synchronous=True),
            "PostgreSQL: restarted": lambda: self._postgres.stopped(),
            "PostgreSQL: crashed": self._crash_postgres,
            "nodes: one killed": lambda: self.kill(dice.choice(self.nodes)),
            "nodes: both killed": lambda: self.kill(*self.nodes),
        }

    def sql(self, statement):
        self._postgres.sql(statement, self._postgres.url(self._name))

    @contextmanager
    def _skew(self, node, dice):
        there, back = dice.sample([signal.SIGUSR1, signal.SIGUSR2], 2)
        os.kill(node.pid, there)
        yield
        if node.running:
            os.kill(node.pid, back)

    @contextmanager
    def _fail_over(self, *, synchronous, losing=nullcontext):
        """A streaming standby loses touch with the primary, which then dies."""
        primary = self._postgres
        with Wire(primary.port) as replication, ExitStack() as on_failure:
            standby = on_failure.enter_context(primary.copy(standby=True, port=replication.port))
            with losing():
                primary.await_standby(synchronous=synchronous)
                replication.is_severed = True
                yield
                primary.close()
            standby.promote()
            on_failure.pop_all()
        self._postgres, self._wire.far_port = standby, standby.port

    @contextmanager
    def _flush_redis(self):
        self._redis.flush()
        yield

    @contextmanager
    def _crash_postgres(self):
        self._postgres.kill()
        yield
        self._postgres.start()


class RewindingSite(PostgresSite):
    """Its database also goes back in time, under nodes that keep running."""

    def faults(self, dice, ledger):
        lag = partial(self._fail_over, synchronous=False, losing=ledger.losing)
        others = super().faults(dice, ledger)
        return {
            "clients: replies cut": others["clients: replies cut"],
            "Redis: frozen": others["Redis: frozen"],
            "PostgreSQL: lagging standby promoted": lag,
            "PostgreSQL: restored from its files": lambda: self._restore(ledger),
            "nodes: one killed": others["nodes: one killed"],
        }

    @contextmanager
    def _restore(self, ledger):
        with ledger.losing(), self._postgres.going_back():
            yield


class SqliteSite(Site):
    """The one node that SQLite allows, on a disk that can be filled."""

    def __init__(self, hasty=False, disk_at=disk_at):
        super().__init__(hasty)
        self._disk_at = disk_at

    def _open(self):
        self.store = self._stack.enter_context(Store())
        self._disk = self._stack.enter_context(self._disk_at(self.store.data_dir))
        self._add_node(self.store)

    def faults(self, dice, ledger):
        return {
            f"disk: full ({self._disk.name})": lambda: self._fill_disk(ledger),
            "clients: requests cut": lambda: self._cut("requests"),
            "clients: replies cut": lambda: self._cut("replies"),
            "node: killed": lambda: self.kill(*self.nodes),
        }

    def sql(self, statement):
        with closing(sqlite3.connect(self.store.data_dir / FILE_NAME, timeout=30)) as database:
            database.executescript(statement)

    @contextmanager
    def _fill_disk(self, ledger):
        # SQLite writes over its old journal first, so a full disk takes a while to be felt.
        refused = ledger.counts[UNAVAILABLE]
        with self._disk.full(self.nodes[0]):
            wait_until(
                lambda: ledger.counts[UNAVAILABLE] > refused or ledger.violations,
                seconds=120,
                what="the full disk to be felt",
            )
            yield


SITES = {"postgres": PostgresSite, "rewinding": RewindingSite, "sqlite": SqliteSite}
