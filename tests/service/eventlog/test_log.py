"""The contract that the log keeps on both stores."""

import asyncio
import random
import sqlite3

import asyncpg
import pytest

from service.eventlog.log import GameLog
from service.eventlog.rows import (
    Append,
    DeadlineRow,
    EventRow,
    GameRow,
    Listing,
    OutboxRow,
    SeatRow,
)
from service.storage.database import open_database


@pytest.fixture
def log(db):
    return GameLog(db)


def events(game, first, count=1, author="ann", **other_rows):
    rows = [
        EventRow(game, seq, author.encode(), b"%d" % seq) for seq in range(first, first + count)
    ]
    return Append(rows, b"%d" % (first - 1) if first > 1 else None, **other_rows)


def with_every_row(game, first, author):
    listed = GameRow(game, "trix", "playing", "public", 1, 0, 0, author, None, None, 5, None)
    return events(
        game,
        first,
        2,
        author,
        outbox=(OutboxRow(game, first + len(author)),),
        deadline=DeadlineRow(game, first, len(author)),
        listing=Listing(listed, (SeatRow(game, 0, "player", author, None, None),)),
    )


async def other_rows(db):
    columns = (
        "seq FROM outbox",
        "due_at FROM deadlines",
        "creator FROM games",
        "player FROM seats",
    )
    return [row[0] for column in columns for row in await db.fetch(f"SELECT {column}")]


async def test_events_come_back_byte_for_byte(log):
    row = EventRow("g", 1, b'{"b":1,  "a":"\x00\xff"}', b"hash", b"key", b"request", 1)
    assert await log.append(Append([row]))
    assert await log.newer_than("g", 0) == await log.read("g", 0, 9) == [row]


async def test_an_append_that_loses_its_first_seq_writes_nothing(log, db):
    assert await log.append(with_every_row("g", 1, "ann"))
    assert not await log.append(with_every_row("g", 2, "bertie"))
    assert not await log.append(events("g", 2, clears_deadline=True))
    assert [row.body for row in await log.read("g", 0, 9)] == [b"ann", b"ann"]
    assert await other_rows(db) == [4, 3, "ann", "ann"]


async def test_a_winning_append_updates_its_other_rows(log, db):
    assert await log.append(with_every_row("g", 1, "ann"))
    assert await log.append(with_every_row("g", 3, "bertie"))
    assert await other_rows(db) == [4, 9, 6, "bertie", "bertie"]
    assert await log.append(events("g", 5, clears_deadline=True))
    assert await other_rows(db) == [4, 9, "bertie", "bertie"]


async def test_an_append_must_continue_the_stored_chain(log):
    assert await log.append(events("g", 1))
    assert not await log.append(events("g", 3))
    assert not await log.append(Append(events("g", 2).events, b"another history"))


async def test_of_two_appends_to_a_game_in_one_batch_the_first_wins(log):
    racing = [events("g", 1, 1, "ann"), events("g", 1, 3, "bob"), events("h", 1)]
    assert await asyncio.gather(*map(log.append, racing)) == [True, False, True]
    assert [row.body for row in await log.read("g", 0, 9)] == [b"ann"]


async def test_racing_nodes_never_tear_an_append(log, store):
    games = [f"g{number}" for number in range(60)]
    shuffler = random.Random(1)

    async def offer(node, author, count):
        order = shuffler.sample(games, len(games))
        won = await asyncio.gather(*(node.append(events(g, 1, count, author)) for g in order))
        return {g: [author.encode()] * count for g, ours in zip(order, won, strict=True) if ours}

    async with open_database(store.database_url, store.data_dir) as other:
        ann, bob = await asyncio.gather(offer(log, "ann", 2), offer(GameLog(other), "bob", 5))
    assert len(ann) + len(bob) == len(games)
    assert {game: [row.body for row in await log.read(game, 0, 9)] for game in games} == ann | bob


@pytest.mark.parametrize("change", ["UPDATE events SET seq = 9", "DELETE FROM events"])
async def test_the_database_refuses_to_change_an_event(log, db, change):
    await log.append(events("g", 1))
    with pytest.raises((sqlite3.Error, asyncpg.PostgresError), match="append-only"):
        await db.execute(change)


async def test_games_made_in_a_transaction_stand_or_fall_with_it(log, db):
    tables = [events("g", 1, 3), events("h", 1, 3)]

    async def crash():
        async with db.transaction() as tx:
            await log.write(tx, tables)
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await crash()
    assert [page async for page in log.ids(per_page=1)] == []
    async with db.transaction() as tx:
        assert await log.write(tx, tables) == {"g", "h"}
    assert [page async for page in log.ids(per_page=1)] == [["g"], ["h"]]


async def test_each_catch_up_in_a_batch_gets_only_what_it_lacks(log):
    await log.append(events("g", 1, 4))
    asked = [("g", 3), ("g", 1), ("g", 4), ("unknown", 0)]
    answers = await asyncio.gather(*(log.newer_than(*one) for one in asked))
    assert [[row.seq for row in rows] for rows in answers] == [[4], [2, 3, 4], [], []]
