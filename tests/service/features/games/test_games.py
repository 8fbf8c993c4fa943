"""The facade and what stands behind it, in process, on both stores."""

import asyncio
import contextlib

import pytest

from domain import bots
from domain.actions import PlayCard, Resign
from domain.events.base import Actor
from domain.events.game import Seat, SetDeal
from domain.game.commands import Act, CreateGame, MakeRuling
from domain.rules.turn import legal, to_act
from service.features.games import rebuild
from service.features.games.access import Access
from service.features.games.automatic import IdleLimits
from service.features.games.cache import Cache
from service.features.games.game_stream import GameStreams
from service.features.games.games import Games
from service.features.games.snapshot import RetryKey
from service.features.games.watching import BACKLOG, Watching
from service.runtime.clock import now_ms
from service.storage.base import StoreUnavailable
from tests.service.features.games.tables import SUITS

ANN = Actor("player", "ann")
IDLE_LIMITS = IdleLimits(3600, 3600)


def creation(game="g", **changes):
    deal = SetDeal(tuple(map(tuple, SUITS)), dealer=3, trump="S")
    usual = {"ruleset": "trumps", "seats": (Seat("ann"),) * 4, "deals": (deal,)}
    return CreateGame(now_ms(), ANN, id=game, secret="5e" * 32, **usual | changes)


def act(action):
    return Act(now_ms(), ANN, action)


def any_move(game):
    return act(legal(game, to_act(game)[0])[0])


async def table(db, name):
    return sorted(map(tuple, await db.fetch(f"SELECT * FROM {name}")))


async def test_a_stale_cache_neither_refuses_a_good_move_nor_accepts_a_bad_one(games, db):
    elsewhere = Games(db, IDLE_LIMITS)
    await games.create(creation())
    await elsewhere.submit("g", act(PlayCard("AS")))
    await games.submit("g", act(PlayCard("AH")))
    with pytest.raises(Exception, match="do not hold"):
        await elsewhere.submit("g", act(PlayCard("KH")))


async def test_a_commit_whose_outcome_is_unknown_is_found_by_its_retry(games, monkeypatch):
    await games.create(creation())
    append, retry = games.log.append, RetryKey.of("ann", "key", b"request")

    async def lose_the_answer(rows):
        await append(rows)
        raise StoreUnavailable

    with monkeypatch.context() as patch:
        patch.setattr(games.log, "append", lose_the_answer)
        with pytest.raises(StoreUnavailable):
            await games.submit("g", act(PlayCard("AS")), retry=retry)
    assert games.cache.peek("g") is None
    (played,) = (await games.submit("g", act(PlayCard("AS")), retry=retry)).events
    assert played.event.seq == (await games.load("g")).seq


async def test_a_game_that_the_database_never_had_so_far_is_read_again(games):
    created = await games.create(creation())
    ahead = games.plan(creation(seats=(Seat(bot="random"), *[Seat("ann")] * 3))).outcome
    games.cache.keep(ahead.snapshot, ahead.events)
    assert (await games.run("g", any_move)).game.seq == created.game.seq + 1


async def test_a_callers_rows_and_the_append_stand_or_fall_together(games, db):
    seq = (await games.create(creation())).game.seq

    async def note(tx, outcome):
        await tx.execute("INSERT INTO outages VALUES ($1, 0)", outcome.game.seq)

    async def fail(tx, outcome):
        await note(tx, outcome)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await games.submit("g", act(PlayCard("AS")), own_rows=fail)
    await games.submit("g", act(PlayCard("KS")), own_rows=note)
    assert await table(db, "outages") == [(seq + 1, 0)]


async def test_the_outbox_gets_a_release_and_each_ruling_after_it(games, db):
    def ruling():
        return MakeRuling(now_ms(), Actor("director", "dee"), "dismissed", "00")

    await games.create(creation())
    await games.submit("g", ruling())
    released = (await games.submit("g", act(Resign()))).game.seq
    await games.submit("g", ruling())
    assert await table(db, "outbox") == [("g", released), ("g", released + 1)]
    assert await table(db, "deadlines") == []


async def test_a_faulty_bot_does_not_cost_a_player_their_move(games, monkeypatch):
    monkeypatch.setattr(bots, "choose", lambda *_: PlayCard("AS"))
    await games.create(creation(seats=(Seat("ann"), *[Seat(bot="club")] * 3)))
    assert (await games.submit("g", act(PlayCard("AS")))).game.current.won == [1, 0, 0, 0]


async def test_the_cache_is_bounded_and_ended_games_push_out_none_in_play(games):
    games.cache = Cache(games.log, most_open=3, most_ended=1)
    for game in "abc":
        await games.create(creation(game))
    await games.load("a")
    for game in "de":
        await games.create(creation(game))
        await games.submit(game, act(Resign()))
    assert [game for game in "abcde" if games.cache.peek(game)] == ["a", "c", "e"]
    assert (await games.submit("b", act(PlayCard("AS")))).events


async def test_a_rebuild_gives_the_lobby_its_rows_again(games, db):
    for game in "abc":
        await games.create(creation(game))
    await games.create(creation("d", seats=(Seat("ann"), Seat(), Seat(reserved="bob"), Seat())))
    await games.submit("a", act(Resign()))
    right = await table(db, "games"), await table(db, "seats")
    await db.execute("UPDATE games SET id = 'stray' WHERE id = 'a'")
    await db.execute("UPDATE seats SET player = 'eve', seat = seat + 4 WHERE game_id = 'b'")
    await db.execute("DELETE FROM deadlines")

    assert sum([done async for done in rebuild.rebuild(db)]) == await rebuild.count(db) == 4
    assert (await table(db, "games"), await table(db, "seats")) == right
    assert [row[0] for row in await table(db, "deadlines")] == ["b", "c", "d"]


async def test_nothing_is_lost_between_a_snapshot_and_the_subscription(games):
    watching = Watching(games.cache, asyncio.Event(), 60, None)
    streams = GameStreams(games, Access(games, no_tournament), watching)
    snapshot = await games.create(creation())
    await games.submit("g", act(PlayCard("AS")))
    catching_up = asyncio.create_task(watching.catch_up())
    news = await streams.news(snapshot, snapshot.game.seq, 10, "ann")
    catching_up.cancel()
    assert news.game.seq == snapshot.game.seq + 1


async def test_a_stalled_reader_holds_no_backlog_and_then_misses_nothing(games):
    watching = Watching(games.cache, asyncio.Event(), 60, None)
    streams = GameStreams(games, Access(games, no_tournament), watching)
    snapshot = await games.create(creation(options={"hands": 3}))
    async with contextlib.aclosing(streams.frames(snapshot, 0, None, None, "ann")) as chunks:
        received = await anext(chunks)
        while not (game := (await games.run("g", any_move)).game).ended:
            pass
        with watching.watcher("bob") as watcher:
            channel = watching.follow(watcher, snapshot)
            assert len(channel.latest(game.seq - BACKLOG)) == BACKLOG
            assert channel.latest(game.seq - BACKLOG - 1) is None
        received += b"".join([chunk async for chunk in chunks])
    ids = [int(line[4:]) for line in received.splitlines() if line.startswith(b"id: ")]
    assert ids == list(range(1, game.seq + 1))


async def no_tournament(tournament):
    raise AssertionError("these games are in no tournament")
