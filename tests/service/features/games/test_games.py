"""What a command on a game writes, in process, on both stores."""

from domain import bots
from domain.actions import PlayCard, Resign
from domain.events.base import Actor
from domain.events.game import Seat, SetDeal
from domain.game.commands import Act, CreateGame, MakeRuling
from domain.rules.turn import legal, to_act
from service.features.games import rebuild
from service.features.games.automatic import IdleLimits
from service.runtime.clock import now_ms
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
