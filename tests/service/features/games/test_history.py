"""Long games: their past is right however it is read, and costs no more than a short one's."""

import pytest

from service.features.games.games import Games
from service.features.games.history import EVENTS_A_WAYPOINT, MICROSECONDS_AN_EVENT
from service.features.games.snapshot import advanced
from service.runtime.caches import Caches
from service.runtime.costly import MOST_ON_THE_LOOP
from tests.harness import BOT, ME, ok, play_out, refusal
from tests.service.features.games.tables import RESIGN
from tests.service.features.games.test_games import IDLE_LIMITS, any_move, creation


async def test_a_late_step_reads_no_more_events_than_an_early_one(games, db, monkeypatch):
    await games.create(creation(options={"hands": 5}))
    while not (game := (await games.run("g", any_move)).game).ended:
        pass
    assert await Games(db, IDLE_LIMITS, Caches()).load("g") == game
    rows, read, counts = await games.log.newer_than("g", 0), games.log.read, []
    await games.snapshot_at("g", game.seq)

    async def counting(*arguments):
        counts.append(len(found := await read(*arguments)))
        return found

    monkeypatch.setattr(games.log, "read", counting)
    for seq in (1, 63, 64, 65, 128, game.seq - 1, game.seq, game.seq + 500):
        counts.clear()
        right = advanced(None, rows[:seq], games.log.decoded(rows[:seq]))
        assert await games.snapshot_at("g", seq) == right
        assert sum(counts) <= EVENTS_A_WAYPOINT + 1


@pytest.mark.parametrize("route", ["replay", "replay?format=pbn", "record"])
def test_a_long_game_is_sent_once_to_a_client_that_keeps_its_etag(api, route):
    game = api.register().create("trumps", options={"hands": 5}, seats=[BOT] * 4)["id"]
    assert play_out(game, [api])["seq"] * MICROSECONDS_AN_EVENT > MOST_ON_THE_LOOP
    first = api.get(f"/v1/games/{game}/{route}")
    assert first.text.count('[Board "' if "pbn" in route else '"deal_scored"') == 5
    again = api.get(first.url, headers={"If-None-Match": first.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_a_kept_replay_is_for_one_viewer_and_one_moment(api, ann):
    game = ann.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]
    path = f"/v1/games/{game}/replay"
    mine = ann.get(path)
    assert ok(mine)["deals"][0]["hands"][0]
    assert ok(api.get(path))["deals"][0]["hands"] == [None] * 4
    ann.act(game, RESIGN)
    assert all(
        ok(ann.get(path, headers={"If-None-Match": mine.headers["etag"]}))["deals"][0]["hands"]
    )


def test_a_costly_read_counts_for_more_against_the_rate_limit(sqlite_store, serve):
    api = serve(sqlite_store, "--rate-limit=1", "--rate-burst=60", rate_limit=True).api
    maker, reader = api.register(), api.register()
    game = maker.create("trumps", options={"hands": 40}, seats=[BOT] * 4)["id"]
    assert maker.get(f"/v1/games/{game}/stream").is_success
    replies = [reader.get(f"/v1/games/{game}/replay") for _ in range(55)]
    assert replies[0].is_success
    assert refusal(next(one for one in replies if not one.is_success)) == (429, "rate_limited")
