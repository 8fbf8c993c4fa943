import asyncio
import os

import pytest

from service.runtime import shares
from service.runtime.caches import Caches
from service.runtime.costly import LONG, MOST_AT_ONCE, MOST_ON_THE_LOOP, run_costly
from service.storage.database import open_database


async def own_process():
    return os.getpid()


@pytest.mark.parametrize(
    ("work", "microseconds", "expected"),
    [
        (os.getpid, MOST_AT_ONCE, "at once"),
        (os.getpid, MOST_AT_ONCE + 1, "in a slice"),
        (os.getpid, MOST_ON_THE_LOOP, "in a slice"),
        (os.getpid, MOST_ON_THE_LOOP + 1, "in a worker"),
        (own_process, MOST_AT_ONCE, "at once"),
        (own_process, LONG, "in a slice"),
    ],
)
async def test_the_size_of_work_decides_where_it_runs(work, microseconds, expected):
    charged = []
    shares.current_requester.set(shares.Requester("ann", charged.append))
    if await run_costly(work, microseconds=microseconds) != os.getpid():
        assert expected == "in a worker"
    else:
        assert expected == ("in a slice" if charged else "at once")


async def enter(block):
    async with block:
        pass


WAITS = [
    shares.pause,
    lambda: anext(shares.sliced([]), None),
    lambda: enter(shares.in_slices()),
    lambda: enter(shares.between_slices()),
    lambda: run_costly(os.getpid, microseconds=0),
    lambda: Caches().of_objects("ids", 1, bytes_each=1).get_or_make("key", own_process),
]


@pytest.fixture
async def db(store):
    async with open_database(store.database_url, store.data_dir) as opened:
        yield opened


async def test_whatever_might_wait_for_a_share_raises_inside_a_transaction(db):
    for wait in WAITS:
        with pytest.raises(RuntimeError, match="transaction must not wait"):
            async with db.transaction():
                await wait()
        await wait()


async def test_a_task_started_inside_a_transaction_may_pause(db):
    async with db.transaction():
        await asyncio.create_task(shares.pause())
