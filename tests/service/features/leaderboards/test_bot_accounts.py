import pytest

from tests.harness import Client, ok, start_game, triomphe, wait_until
from tests.harness.client import new_name

BOARD = "/v1/leaderboards/trumps-individual"


@pytest.mark.deep(except_for="postgres")
def test_a_leaderboard_ranks_bots_and_people_together_or_each_among_themselves(store, serve):
    api = serve(store).api
    made = [
        ok(api.post("/v1/players", json={"name": new_name(), "bot": n % 2 == 0})) for n in range(4)
    ]
    players = [Client(api.http, account) for account in made]
    for place, winner in enumerate(players):
        for loser in players[place + 1 :]:
            game = start_game([winner, loser], "trumps-individual")
            loser.act(game, {"type": "resign"})
    wait_until(lambda: len(api.items("/v1/results")) == 6)

    def board(**query):
        rows = api.items(BOARD, by="wins", limit=1, **query)
        assert ok(api.get(BOARD, params=query))["players"] == len(rows)
        return [(row["rank"], row["wins"], row["bot"]) for row in rows]

    for _ in ("as counted", "as rebuilt"):
        assert board() == [(1, 3, True), (2, 2, False), (3, 1, True), (4, 0, False)]
        assert board(bots="only") == [(1, 3, True), (2, 1, True)]
        assert board(bots="none") == [(1, 2, False), (2, 0, False)]
        assert triomphe("rebuild", *store.flags).returncode == 0
    assert [ok(api.get(f"/v1/players/{one.id}"))["bot"] for one in players[:2]] == [True, False]
    assert api.get(BOARD, params={"bots": "none", "around": players[0].id}).status_code == 404
