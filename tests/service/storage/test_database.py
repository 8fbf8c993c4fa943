"""The contract that both databases keep."""

import asyncio
import sqlite3

import asyncpg
import pytest

from service.storage.base import Duplicate, StoreRefused, StoreUnavailable
from service.storage.database import open_database
from service.storage.migrate import MIGRATIONS, migrate

ADD = "INSERT INTO outbox (game_id, seq) VALUES ($1, $2)"
COUNT = "SELECT count(*) FROM outbox"


async def test_placeholders_go_by_number_and_rows_by_name_or_position(db):
    assert await db.execute("INSERT INTO outbox (game_id, seq) VALUES ($2, $1)", 7, "a") == 1
    row = await db.fetch_one("SELECT game_id, seq FROM outbox WHERE seq = $1 AND $1 > 0", 7)
    assert (row[0], row["seq"], dict(row)) == ("a", 7, {"game_id": "a", "seq": 7})


async def test_any_takes_a_list(db):
    await db.execute_many(ADD, [("a", 1), ("b", 2), ("تركس", 3)])
    sql = "SELECT seq FROM outbox WHERE game_id = ANY($1) ORDER BY seq"
    assert [row[0] for row in await db.fetch(sql, ["تركس", "a", "z"])] == [1, 3]
    assert await db.fetch(sql, []) == []


async def test_a_duplicate_undoes_the_whole_of_many_inserts(db):
    with pytest.raises(Duplicate):
        await db.execute_many(ADD, [("a", 1), ("a", 1)])
    assert await db.fetch_value(COUNT) == 0


async def test_a_transaction_is_unseen_until_it_commits(db):
    async with db.transaction() as tx:
        await tx.execute(ADD, "a", 1)
        assert (await tx.fetch_value(COUNT), await db.fetch_value(COUNT)) == (1, 0)
    assert await db.fetch_value(COUNT) == 1


async def test_a_cancelled_transaction_rolls_back_and_frees_its_lock(db):
    written = asyncio.Event()

    async def linger():
        async with db.transaction(lock="one") as tx:
            await tx.execute(ADD, "a", 1)
            written.set()
            await asyncio.sleep(60)

    task = asyncio.create_task(linger())
    await written.wait()
    task.cancel()
    async with db.transaction(lock="one") as tx:
        assert await tx.fetch_value(COUNT) == 0


async def test_transactions_with_one_lock_run_one_at_a_time_across_processes(db, store):
    async def take_next_number(database):
        async with database.transaction(lock="numbers") as tx:
            await tx.execute(ADD, "a", await tx.fetch_value(COUNT))

    async with open_database(store.database_url, store.data_dir) as other:
        await asyncio.gather(*(take_next_number(one) for one in [db, other] * 10))
    assert await db.fetch_value("SELECT max(seq) FROM outbox") == 19


async def test_nodes_that_start_together_migrate_once(store):
    async def start():
        async with open_database(store.database_url, store.data_dir) as db:
            return await db.fetch_value("SELECT count(*) FROM migrations WHERE number = 1")

    starts = [asyncio.to_thread(asyncio.run, start()) for _ in range(4)]
    assert await asyncio.gather(*starts) == [1, 1, 1, 1]


async def test_a_newer_database_is_refused(db, store):
    await db.execute("INSERT INTO migrations VALUES (9999)")
    with pytest.raises(StoreRefused, match="newer than this program"):
        async with open_database(store.database_url, store.data_dir):
            pass


async def test_a_failed_migration_leaves_nothing_behind(db, tmp_path):
    for script in MIGRATIONS.glob("*.sql"):
        (tmp_path / script.name).write_bytes(script.read_bytes())
    (tmp_path / "9000_broken.sql").write_text(
        "INSERT INTO outbox VALUES ('a; b', 1);\nSELECT * FROM nowhere;"
    )
    with pytest.raises((sqlite3.Error, asyncpg.PostgresError), match="nowhere"):
        await migrate(db, tmp_path)
    assert await db.fetch_value(COUNT) == 0


async def test_sqlite_has_one_server_but_lets_commands_work_beside_it(tmp_path):
    async with open_database(None, tmp_path, serving=True) as served:
        with pytest.raises(StoreRefused, match="Another server"):
            async with open_database(None, tmp_path, serving=True):
                pass
        async with open_database(None, tmp_path) as beside:
            await beside.execute(ADD, "a", 1)
        assert await served.fetch_value(COUNT) == 1


async def test_sqlite_commits_wait_for_the_disk(tmp_path):
    async with open_database(None, tmp_path) as db:
        assert await db.fetch_value("PRAGMA journal_mode") == "wal"
        assert await db.fetch_value("PRAGMA synchronous") == 2


async def test_a_full_sqlite_file_is_an_outage_that_passes(tmp_path):
    rows = [("x" * 1000, seq) for seq in range(500)]
    async with open_database(None, tmp_path) as db:
        await db.fetch("PRAGMA max_page_count = 1")
        with pytest.raises(StoreUnavailable):
            await db.execute_many(ADD, rows)
        await db.fetch("PRAGMA max_page_count = 100000")
        await db.execute_many(ADD, rows)
        assert await db.fetch_value(COUNT) == 500


async def test_a_statement_that_postgres_never_answers_times_out(postgres, tmp_path):
    async with open_database(postgres.new_database(), tmp_path) as db:

        async def ask_while_frozen():
            async with db.transaction(statement_seconds=0.3) as tx:
                with postgres.frozen():
                    await tx.fetch_value(COUNT)

        with pytest.raises(StoreUnavailable):
            await ask_while_frozen()
        assert await db.fetch_value(COUNT) == 0


async def test_statements_that_are_run_together_all_commit_or_none_does(db):
    await db.execute_together((ADD, [("a", 1), ("b", 1)]), (ADD, []))
    with pytest.raises(Duplicate):
        await db.execute_together(
            ("DELETE FROM outbox WHERE game_id = ANY($1)", [(["a"],)]), (ADD, [("b", 1)])
        )
    assert await db.fetch_value(COUNT) == 2


async def test_rows_that_are_fetched_at_once_keep_their_values(db):
    rows = [('["تركس"]\n', 1), ("12", 2**31 - 1)]
    await db.execute_many(ADD, rows)
    sql = "SELECT game_id, seq, NULL FROM outbox WHERE seq >= $1"
    found = await db.fetch_at_once(sql, 1, columns=3)
    assert set(map(tuple, found)) == {(*row, None) for row in rows}
    assert await db.fetch_at_once(f"{sql} AND seq < 0", 1, columns=3) == []
