"""The tests share a server, each with its own ruleset and players."""

from functools import partial

import pytest

from service.features.leaderboards import feed
from service.http.paging import cursor_at
from tests.harness import Server, Store, ok, refusal
from tests.projections.outcomes import outcome, ruled

BOARD = "/v1/leaderboards/trumps"


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def store(request, postgres):
    with Store(postgres.new_database() if request.param == "postgres" else None) as empty:
        yield empty


@pytest.fixture(scope="module")
def server(store):
    with Server(store) as running:
        yield running


def ranks(api, board=BOARD, **query):
    return [(row["rank"], row["player"]) for row in api.items(board, **query)]


@pytest.mark.deep(except_for="postgres")
async def test_250_tied_players_appear_once_each_with_a_shared_rank(club, api):
    await club.enter(*(outcome([f"winner{n}", f"loser{n}"], [1, 2]) for n in range(250)))

    for by in ("rating", "wins"):
        rows = ranks(api, by=by, limit=100)
        assert [rank for rank, _ in rows] == [1] * 250 + [251] * 250
        assert sorted(player for _, player in rows[:250]) == sorted(
            f"winner{n}" for n in range(250)
        )
        assert len(set(rows)) == 500

    middle = ok(api.get(BOARD, params={"around": rows[250][1], "by": "wins", "limit": 5}))
    assert [(row["rank"], row["player"]) for row in middle["items"]] == rows[248:253]
    assert middle["players"] == 500
    assert ranks(api, around=rows[250][1], limit=101) == rows[200:]
    assert ranks(api, month="2030-01") == rows
    assert ranks(api, month="2030-02") == ranks(api, established=True) == []
    provisional = api.get(BOARD, params={"around": "winner1", "established": True})
    assert refusal(provisional) == (404, "not_found")


async def test_a_player_has_a_profile_a_history_and_a_record_against_another(club, api):
    triomphe = partial(outcome, ruleset="triomphe")
    games = [
        triomphe("ann bob", [1, 2]),
        triomphe("ann cy bob di", [2, 1, 2, 1], sides=[0, 1, 0, 1]),
        triomphe("bob ann", [1, 1]),
        triomphe("bob ann", [2, 1], on="2030-02-01"),
        outcome("ann bob cy", [3, 2, 1], ruleset="king", on="2030-02-01"),
    ]
    void = triomphe("ann bob", [2, 1])
    await club.enter(*games, void, ruled(void, None))

    ratings = ok(api.get("/v1/players/ann"))["ratings"]
    assert [(r["ruleset"], r["games"], r["wins"]) for r in ratings] == [
        ("king", 1, 0),
        ("triomphe", 4, 2),
    ]
    assert (ratings[1]["rank"], "ann") in ranks(api, "/v1/leaderboards/triomphe")

    history = api.items("/v1/players/ann/ratings/triomphe", limit=1)
    assert [step["game"] for step in history] == [game.game for game in games[3::-1]]
    assert history[0]["at"] == "2030-02-01T00:00:00.000Z"
    assert history[0]["rating"] == ratings[1]["rating"]
    assert sum(step["change"] for step in history) == pytest.approx(ratings[1]["rating"])
    assert len(api.items("/v1/players/ann/ratings/triomphe", month="2030-02")) == 1

    assert api.items("/v1/players/ann/head-to-head/bob", limit=1) == [
        {"ruleset": "king", "games": 1, "wins": 0, "losses": 1, "draws": 0, "partnered": 0},
        {"ruleset": "triomphe", "games": 3, "wins": 2, "losses": 0, "draws": 1, "partnered": 1},
    ]


async def test_the_feed_shows_corrections_and_only_the_position_of_a_private_game(club, api):
    public = outcome(["ann", None], [1, 2], rated=False)
    private = outcome("ann bob", [1, 2], rated=False, public=False)
    head = await feed.head(club.db)
    for game in (public, private, ruled(private, [2, 1]), ruled(public, None)):
        await club.enter(game)

    first = {
        "position": head + 1,
        "game": public.game,
        "seq": 100,
        "corrects": None,
        "ruleset": "trumps",
        "rated": False,
        "tournament": None,
        "ended_at": "2030-01-15T00:00:00.000Z",
        "players": ["ann", None],
        "sides": [0, 1],
        "result": {"scores": [-1, -2], "places": [1, 2]},
    }
    void = first | {"position": head + 4, "seq": 101, "corrects": head + 1, "result": None}
    hidden = [{"position": head + 2}, {"position": head + 3}]
    assert api.items("/v1/results", after=head, limit=3) == [first, *hidden, void]
    assert [entry["position"] for entry in api.items("/v1/results")] == list(range(1, head + 5))


async def test_excluded_and_erased_accounts_leave_a_cached_page_at_once(club, server):
    board = "/v1/leaderboards/loo"
    admin = server.add_player("admin")
    ann, bob, cy = (server.api.register(name) for name in ("Ann", "بدر", "Cy"))
    await club.enter(outcome([ann.id, bob.id, cy.id], [1, 2, 3], ruleset="loo"))
    rows = cy.items(board)
    assert [row["name"] for row in rows] == ["Ann", "بدر", "Cy"]

    exclusion = f"/v1/players/{ann.id}/exclusion"
    assert refusal(bob.put(exclusion)) == refusal(ann.delete(exclusion)) == (403, "forbidden")
    made = ok(admin.put(exclusion, json={"reason": "two accounts"}))
    assert (made["reason"], made["by"]) == ("two accounts", admin.id)
    assert admin.items("/v1/exclusions") == [made]
    assert refusal(bob.get("/v1/exclusions")) == (403, "forbidden")
    assert refusal(admin.put("/v1/players/nobody/exclusion")) == (404, "not_found")
    assert ranks(cy, board) == [(1, bob.id), (2, cy.id)]
    profile = ok(cy.get(f"/v1/players/{ann.id}"))
    assert (profile["excluded"], profile["ratings"][0]["rank"]) == (True, None)

    ok(admin.delete(exclusion))
    assert cy.items(board) == rows

    ok(admin.put(exclusion, json={"reason": "again"}))
    ok(ann.delete("/v1/me"))
    ok(bob.delete("/v1/me"))
    assert cy.items(board) == cy.items(board, month="2030-01") == [rows[2] | {"rank": 1}]
    assert await club.db.fetch("SELECT * FROM exclusions") == []
    for path in ("", "/ratings/trumps", f"/head-to-head/{cy.id}"):
        assert refusal(cy.get(f"/v1/players/{bob.id}{path}")) == (404, "not_found")


def test_a_newcomer_has_a_profile_with_no_ratings(api):
    ann = api.register()
    profile = ok(api.get(f"/v1/players/{ann.id}"))
    assert (profile["name"], profile["excluded"], profile["ratings"]) == (ann.name, False, [])
    assert api.items(f"/v1/players/{ann.id}/ratings/trix") == []


@pytest.mark.parametrize(
    ("path", "status", "named"),
    [
        ("/v1/leaderboards/snap", 404, "snap"),
        (f"{BOARD}?by=luck", 400, "by"),
        (f"{BOARD}?month=2030-13", 400, "month"),
        (f"{BOARD}?month=all", 400, "month"),
        (f"{BOARD}?around=nobody", 404, "around"),
        (f"{BOARD}?around=%00", 400, "around"),
        (f"{BOARD}?cursor={cursor_at([2**70, 'x'])}", 400, "cursor"),
        ("/v1/results?after=-1", 400, "after"),
        (f"/v1/results?after={2**70}", 400, "after"),
        ("/v1/players/nobody", 404, "player"),
        ("/v1/players/same/head-to-head/same", 400, "other_id"),
    ],
)
def test_a_bad_request_is_told_what_is_wrong(api, path, status, named):
    response = api.get(path)
    assert refusal(response)[0] == status
    assert named in response.json()["detail"]
