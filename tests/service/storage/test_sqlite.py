import asyncio
import sqlite3
from contextlib import closing

import pytest

from service.storage.base import StoreRefused
from service.storage.database import open_database
from service.storage.sqlite import FILE_NAME
from tests.harness import wait_until

NAME = "Zaphod Beeblebrox"


def files_with_the_name(folder):
    return [file.name for file in folder.iterdir() if NAME.encode() in file.read_bytes()]


async def test_a_version_that_is_too_old_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreRefused, match=r"3\.35 or later"):
        async with open_database(None, tmp_path):
            pass


def test_an_erased_name_is_in_no_file(sqlite_store, serve):
    player = serve(sqlite_store).api.register(NAME)
    assert files_with_the_name(sqlite_store.data_dir)
    assert player.delete("/v1/me").is_success
    assert files_with_the_name(sqlite_store.data_dir) == []


async def test_a_name_that_is_erased_during_a_backup_goes_when_that_ends(tmp_path):
    async with open_database(None, tmp_path) as db:
        await db.execute("INSERT INTO outbox VALUES ($1, 1)", NAME)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as backup:
            backup.executescript("BEGIN; SELECT * FROM outbox")
            await db.execute("DELETE FROM outbox")
            await db.scrub()
        await asyncio.to_thread(wait_until, lambda: not files_with_the_name(tmp_path))


async def test_a_database_that_was_copied_in_is_closed_to_other_users(tmp_path):
    (tmp_path / FILE_NAME).touch()
    (tmp_path / FILE_NAME).chmod(0o644)
    async with open_database(None, tmp_path):
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == {FILE_NAME + end: 0o640 for end in ("", "-wal", "-shm")}
