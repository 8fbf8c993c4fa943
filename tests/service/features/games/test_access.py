import random
import time

import pytest

from domain.events.base import GAME
from domain.events.game import Seat
from domain.game.commands import CreateGame, Release
from domain.time import millis
from service.features.games.automatic import IdleLimits
from service.features.games.games import Games
from service.runtime.caches import Caches
from service.runtime.clock import now_ms
from service.runtime.ids import new_id
from service.storage.database import open_database
from tests.harness import BOT, ME, OPEN, ok, play_out, refusal
from tests.service.features.games.tables import (
    ONE_DEAL,
    RESIGN,
    SUITS,
    cards_in,
    of_type,
    play,
    play_trick,
    suited_game,
)

READS = ["", "/events", "/replay", "/stream"]


def all_that_is_read(reader, game):
    view = reader.view(game)
    with reader.stream(f"/v1/games/{game}/stream") as frames:
        streamed = [next(frames).data for _ in range(view["seq"])]
    past = [reader.view(game, at=seq) for seq in range(1, view["seq"] + 1)]
    return [view, streamed, past, reader.events(game), ok(reader.get(f"/v1/games/{game}/replay"))]


def test_in_mid_deal_a_reader_gets_only_the_cards_seen_at_the_table(api, four):
    game, aces = suited_game(four), {"AS", "AH", "AD", "AC"}
    play_trick(game, four, 0)
    by_seat, by_spectator = all_that_is_read(four[1], game), all_that_is_read(api, game)
    assert cards_in(by_seat) == aces | set(SUITS[1])
    assert cards_in(by_spectator) == aces
    four[0].act(game, RESIGN)
    released = api.events(game)
    assert len(cards_in(released)) == 52
    assert released[0]["data"]["secret"] not in str(by_seat + by_spectator)


def test_an_error_does_not_tell_which_opponent_holds_a_card(four):
    game = suited_game(four)
    assert four[0].try_act(game, play("2H")).json() == four[0].try_act(game, play("2C")).json()


@pytest.mark.parametrize("route", ["?at=3&", "?", "/events?", "/replay?"])
def test_other_hands_open_only_on_release(api, four, route):
    game = suited_game(four)
    for asked in ("seat=2", "all_hands=true"):
        for reader in (api, four[0]):
            assert refusal(reader.get(f"/v1/games/{game}{route}{asked}")) == (403, "not_released")
    four[0].act(game, RESIGN)
    path = f"/v1/games/{game}{route}".replace("at=3", f"at={api.view(game)['seq'] - 3}")
    assert cards_in(ok(api.get(path + "seat=2"))) == set(SUITS[2])
    assert len(cards_in(ok(api.get(path + "all_hands=true")))) == 52


def test_time_travel_shows_what_was_legal_and_how_long_it_took(four):
    game, ann = suited_game(four), four[0]
    then = ann.view(game)
    assert ann.view(game, at=then["seq"])["think_ms"] is None
    time.sleep(0.05)
    (played,) = ann.act(game, play("AS"))["events"]
    four[1].act(game, RESIGN)
    took = millis(played["at"]) - millis(ann.events(game)[then["seq"] - 1]["at"])
    assert ann.view(game, at=then["seq"], seat=0) == then | {"think_ms": took}
    assert took >= 50
    assert refusal(ann.get(f"/v1/games/{game}?at=999")) == (400, "invalid_request")


def test_every_position_of_a_game_can_be_visited(sqlite_server):
    ann = sqlite_server.api.register()
    game = ann.create("triunfo", seats=[ME, BOT, BOT, BOT])["id"]
    last = play_out(game, [ann], random.Random(2).choice, until=lambda view: view["seq"] > 60)
    assert all(ann.view(game, at=seq)["seq"] == seq for seq in range(1, last["seq"] + 1))


def test_a_private_game_does_not_exist_without_its_invite(api, ann):
    bob = api.register()
    created = ann.create("trumps", visibility="private", seats=[ME, OPEN, OPEN, OPEN])
    game, invite = created["id"], created["invite"]
    nothing = api.get("/v1/games/nothing").json()
    for route in READS:
        assert bob.get(f"/v1/games/{game}{route}").json() == nothing
        assert api.get(f"/v1/games/{game}{route}?invite=é").json() == nothing
    assert bob.try_sit(game).json() == nothing
    assert bob.items("/v1/games", player=ann.id) == api.items("/v1/games", player=ann.id) == []

    assert "invite" not in api.view(game, invite=invite)
    assert "invite" not in bob.sit(game, invite=invite)
    assert bob.view(game)["rated"] is False
    assert [listed["id"] for listed in bob.items("/v1/games", player=ann.id)] == [game]


def test_a_director_sees_the_hands_on_asking_and_the_look_is_logged(server, api, ann):
    organiser, director = server.add_player("organizer"), api.register()
    seats = [{"type": "reserved", "player": ann.id}, BOT, BOT, BOT]
    game = organiser.create("trumps", seats=seats, directors=[director.id], **ONE_DEAL)["id"]
    ann.sit(game)
    assert cards_in(director.view(game)) == set()
    assert of_type(ann.events(game), "director_looked") == []

    assert len(cards_in(director.view(game, all_hands=True))) == 52
    assert "secret" not in director.events(game, all_hands=True)[0]["data"]
    (look,) = of_type(ann.events(game), "director_looked")
    assert look["by"] == {"type": "director", "id": director.id}
    ann.act(game, play("AS"))
    assert director.view(game, seat=0)["hand"] == SUITS[0][1:]
    assert len(of_type(ann.events(game), "director_looked")) == 2


async def test_an_embargoed_game_is_closed_to_all_but_its_players_until_released(server, api, ann):
    game, seats = new_id(), (Seat(ann.id), *[Seat(bot="random")] * 3)
    table = CreateGame(
        now_ms(), GAME, id=game, ruleset="trumps", secret="5e" * 32, seats=seats, embargo=True
    )
    async with open_database(server.store.database_url, server.store.data_dir) as db:
        games = Games(db, IdleLimits(3600, 3600), Caches())
        await games.create(table)
        assert ann.act(game, RESIGN)["view"]["released"] is False
        assert refusal(ann.get(f"/v1/games/{game}?seat=1")) == (403, "not_released")
        stranger = api.register()
        refused = [stranger.get(f"/v1/games/{game}{route}") for route in READS]
        refused += [stranger.try_sit(game), stranger.try_act(game, RESIGN)]
        assert set(map(refusal, refused)) == {(403, "not_released")}
        await games.submit(game, Release(now_ms(), GAME))
    assert len(cards_in(stranger.events(game))) == 52
