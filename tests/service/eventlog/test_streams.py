"""Streams and long polls, in process, on both stores."""

import asyncio
import contextlib

import pytest

from domain.actions import PlayCard
from service.eventlog.watchers import BACKLOG, Watchers
from service.features.games.access import Access
from service.features.games.game_stream import GameStreams
from service.runtime.waiting import Stopping
from service.settings import Settings
from tests.service.features.games.test_games import act, any_move, creation


@pytest.fixture
def watchers():
    return Watchers(Stopping(), Settings())


@pytest.fixture
def streams(db, games, watchers):
    return GameStreams(games, Access(db, games, no_tournament), watchers)


async def test_nothing_is_lost_between_a_snapshot_and_the_subscription(games, streams):
    snapshot = await games.create(creation())
    await games.submit("g", act(PlayCard("AS")))
    catching_up = asyncio.create_task(streams.follower.catch_up())
    news = await streams.wait_past(snapshot, snapshot.game.seq, 10, "ann")
    catching_up.cancel()
    assert news.game.seq == snapshot.game.seq + 1


async def test_a_stalled_reader_holds_no_backlog_and_then_misses_nothing(games, watchers, streams):
    snapshot = await games.create(creation(options={"hands": 3}))
    async with contextlib.aclosing(streams.frames(snapshot, 0, None, None, "ann")) as chunks:
        received = await anext(chunks)
        while not (game := (await games.run("g", any_move)).game).ended:
            pass
        with watchers.watcher("bob") as watcher:
            followed = streams.follower.follow(watcher, snapshot)
            assert len(followed.latest(game.seq - BACKLOG)) == BACKLOG
            assert followed.latest(game.seq - BACKLOG - 1) is None
        received += b"".join([chunk async for chunk in chunks])
    ids = [int(line[4:]) for line in received.splitlines() if line.startswith(b"id: ")]
    assert ids == list(range(1, game.seq + 1))


async def no_tournament(tournament):
    raise AssertionError("these games are in no tournament")
