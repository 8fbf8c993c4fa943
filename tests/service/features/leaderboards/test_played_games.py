"""From a game's last move, over HTTP, to the leaderboard."""

from random import Random

import pytest

from service.storage.database import open_database
from tests.harness import play_out, start_game, triomphe, wait_until
from tests.service.features.leaderboards.club import READ_MODELS

BOARD = "/v1/leaderboards/trumps"


def resigned(players, **settings):
    game = start_game(players, "trumps", **settings)
    players[0].act(game, {"type": "resign"})
    return game


def feed_of(api, entries):
    wait_until(lambda: len(api.items("/v1/results")) >= entries)
    return api.items("/v1/results")


@pytest.mark.deep(except_for="sqlite")
async def test_games_reach_the_leaderboard_and_a_rebuild_restores_it_while_serving(store, serve):
    server = serve(store)
    api, players = server.api, [server.api.register() for _ in range(4)]
    game = start_game(players, "trumps", options={"hands": 1})
    view = play_out(game, players, Random(1).choice)

    [entry] = feed_of(api, 1)
    assert (entry["game"], entry["result"], entry["rated"]) == (game, view["result"], True)
    places = dict(zip(entry["players"], view["result"]["places"], strict=True))
    rows = api.items(BOARD)
    assert [(row["rank"], row["wins"], places[row["player"]]) for row in rows] == [
        *[(1, 1, 1)] * 2,
        *[(3, 0, 2)] * 2,
    ]

    resigned(players, visibility="private")
    assert feed_of(api, 2)[1] == {"position": 2}
    assert api.items(BOARD) == rows

    lobby = api.items("/v1/games")
    async with open_database(store.database_url, store.data_dir) as db:
        for table in (*READ_MODELS, "leaderboard_versions", "seats", "games"):
            await db.execute(f"DELETE FROM {table}")
    assert api.items(BOARD) == []
    rebuilt = triomphe("rebuild", *store.flags)
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert "Leaderboards: rebuilt from 2 results" in rebuilt.stdout
    assert (api.items(BOARD), api.items("/v1/games")) == (rows, lobby)


@pytest.mark.parametrize("command", ["rebuild", "rotate-key", "add-token Ann"])
def test_a_command_does_not_make_up_a_store_that_is_not_there(tmp_path, command):
    refused = triomphe(*command.split(), "--data-dir", tmp_path / "typo")
    assert refused.returncode == 1
    assert "There is no store" in refused.stderr
    assert not (tmp_path / "typo").exists()
