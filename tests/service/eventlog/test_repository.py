"""The command loop and its cache, in process, on both stores."""

import pytest

from domain.actions import PlayCard, Resign
from domain.events.game import Seat
from service.eventlog.aggregate import RetryKey
from service.eventlog.cache import LogCache
from service.features.games.games import Games
from service.features.games.snapshot import advanced
from service.runtime.caches import Caches
from service.storage.base import StoreUnavailable
from tests.service.features.games.test_games import IDLE_LIMITS, act, any_move, creation, table


async def test_a_stale_cache_neither_refuses_a_good_move_nor_accepts_a_bad_one(games, db):
    elsewhere = Games(db, IDLE_LIMITS, Caches())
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


async def test_the_cache_is_bounded_and_ended_games_push_out_none_in_play(games):
    caches = Caches()
    in_play = caches.of_objects("in_play", 3, bytes_each=1)
    games.cache = LogCache(
        games.log, advanced, in_play, caches.of_objects("ended", 1, bytes_each=1)
    )
    for game in "abc":
        await games.create(creation(game))
    await games.load("a")
    for game in "de":
        await games.create(creation(game))
        await games.submit(game, act(Resign()))
    assert [game for game in "abcde" if games.cache.peek(game)] == ["a", "c", "e"]
    assert (await games.submit("b", act(PlayCard("AS")))).events
