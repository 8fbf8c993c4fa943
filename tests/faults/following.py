"""Runs `follower.py` during a fault run, and kills it at random."""

import os
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from functools import partial

from domain.time import millis
from tests.faults import follower
from tests.harness import ROOT, Process

LIFE_SECONDS = (0, 4)
"""From its first item. A busy machine can take as long to start it."""


class Follower(Process):
    def __init__(self, urls):
        super().__init__()
        self._file = self.folder / "feed.db"
        self._urls = urls
        follower.open_copy(self._file).close()

    def command(self):
        return [sys.executable, follower.__file__, self._file, *self._urls]

    def popen_options(self):
        return {"env": os.environ | {"no_proxy": "*", "PYTHONPATH": str(ROOT)}}

    def wait_ready(self):
        """It listens on no port."""

    @contextmanager
    def being_killed(self, dice, ledger):
        """It is left dead at the end."""
        is_over = threading.Event()

        def kill_again_and_again():
            while True:
                at_its_start = self._last_item()
                while self._last_item() == at_its_start and self.running and not is_over.wait(0.1):
                    pass
                if is_over.wait(dice.uniform(*LIFE_SECONDS)):
                    return
                if not self.running:
                    ledger.violations.append(f"feed: its follower failed: {self.log[-1000:]}")
                    return
                self.kill()
                self.start()
                ledger.count("feed followers killed")

        killer = threading.Thread(target=kill_again_and_again)
        killer.start()
        try:
            yield
        finally:
            is_over.set()
            killer.join()
            self.kill()

    def has_read_past(self, seconds):
        """Whether its last item is of an event from after that time."""
        last = self._last_item()
        return last is not None and millis(last[1]) > 1000 * seconds

    def _last_item(self):
        with closing(sqlite3.connect(self._file, timeout=60)) as db:
            return db.execute("SELECT cursor, at FROM items ORDER BY rowid DESC LIMIT 1").fetchone()

    def finish(self, url, ledger):
        """Reads the rest. Gives all the items that it kept, and how often it was told of a loss."""
        with closing(follower.open_copy(self._file)) as db:
            (meanwhile,) = db.execute("SELECT count(*) FROM items").fetchone()
            ledger.count("feed items read during the faults", meanwhile)
            while not follower.copy_some(db, partial(follower.by_pages, url, follow=False)):
                pass
            (told,) = db.execute("SELECT count(*) FROM told").fetchone()
            ledger.count("feed cursors refused after a loss", told)
            items = db.execute("SELECT position, log, seq, hash FROM items ORDER BY rowid")
            return items.fetchall(), told
