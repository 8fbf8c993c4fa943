from service.features.accounts.accounts import Accounts
from service.features.games import lobby
from service.features.games.lobby import Lobby, LobbyQuery
from service.node import parts_on
from service.settings import Settings
from service.storage.database import open_database
from tests.harness import BOT, ME, OPEN, ok, play_out, refusal, start_game
from tests.harness.client import new_name
from tests.service.features.backends.seats import seats_for
from tests.service.features.feed.following import logs_in, now, read_feed

TWO = "trumps-individual"
FOR_TWO = {"options": {"players": 2}}
CUP = {"name": "Cup", "ruleset": TWO, "options": {"players": 2}, "format": "swiss"}


def ids(client, path, **params):
    return [one["id"] for one in client.items(path, **params)]


def test_its_own_players_are_seated_at_once_and_it_sees_none_of_their_cards(studio):
    players = [studio.provision() for _ in range(4)]
    view = studio.create("trumps", seats=seats_for(*players), visibility="private")
    assert view["status"] == "playing"
    assert [seat["player"] for seat in view["seats"]] == [one.id for one in players]
    assert (view["you"], view["hand"], view["legal"]) == (None, None, [])
    acting = players[view["to_act"][0]]
    assert refusal(studio.try_act(view["id"], acting.view(view["id"])["legal"][0]))[0] == 403

    play_out(view["id"], players)
    assert studio.view(view["id"])["official_result"]
    ok(studio.get(f"/v1/games/{view['id']}/record"))


def test_anyone_else_s_seat_is_only_reserved(api, studio, rival):
    ours, ann, theirs = studio.provision(), api.register(), rival.provision()
    seats = [*seats_for(ours, ann, theirs), BOT]
    view = studio.create("trumps", seats=seats)
    assert [seat["player"] for seat in view["seats"]] == [ours.id, None, None, None]
    assert [seat["reserved"] for seat in view["seats"]] == [None, ann.id, theirs.id, None]
    assert not any(seat["player"] for seat in ann.create("trumps", seats=seats)["seats"])


def test_a_key_gets_no_seat_and_no_office(server, api, studio, rival):
    view = studio.create("trumps")
    assert [seat["player"] for seat in view["seats"]] == [None] * 4
    assert refusal(studio.try_sit(view["id"])) == (403, "forbidden")
    assert refusal(studio.try_create(TWO, seats=[ME, OPEN])) == (403, "forbidden")
    for reply in (
        studio.try_create(TWO, seats=[*seats_for(studio), OPEN]),
        api.register().try_create(TWO, seats=[*seats_for(studio), OPEN]),
        api.register().post("/v1/matchmaking", json={"ruleset": "trumps", "partner": studio.id}),
        studio.try_create(TWO, directors=[studio.id]),
        rival.post("/v1/tournaments", json=CUP | {"directors": [studio.id]}),
    ):
        assert refusal(reply) == (400, "invalid_request")
    path = f"/v1/games/{view['id']}"
    assert ok(studio.post(f"{path}/bots", json={"seat": 1}))["seats"][1]["bot"] == "club"
    assert refusal(rival.delete(f"{path}/seats/1")) == (403, "forbidden")
    assert ok(studio.delete(f"{path}/seats/1"))["seats"][1]["bot"] is None
    assert refusal(rival.try_act(view["id"], {"type": "abort"})) == (403, "forbidden")
    assert studio.act(view["id"], {"type": "abort"})["view"]["status"] == "aborted"


def test_it_reads_and_lists_just_its_own_games_or_with_the_flag_all(server, api, rival):
    studio, everything = server.add_backend(), server.add_backend("--all-games")
    ann, player = api.register(), studio.provision(external_id := new_name())
    private = {"visibility": "private"}
    made = studio.create("trumps", **private)["id"]
    joined = ann.create(TWO, seats=[ME, OPEN], **private)
    player.sit(joined["id"], invite=joined["invite"])
    hidden = [one.create("trumps", **private)["id"] for one in (ann, rival, rival.provision())]
    public = ann.create("trumps")["id"]

    own = {made, joined["id"]}
    listed = studio.items("/v1/games")
    assert {one["id"] for one in listed} == own
    assert [one["id"] for one in listed if one["to_act"]] == [joined["id"]]
    assert "invite" not in studio.view(joined["id"])
    assert studio.view(public)["id"] == public
    newest = ok(everything.get("/v1/games", params={"limit": 50}))["items"]
    assert {one["id"] for one in newest} >= {*own, *hidden, public}
    for game in hidden:
        assert refusal(studio.get(f"/v1/games/{game}")) == (404, "not_found")
        assert everything.view(game)["hand"] is None

    ok(studio.delete(f"/v1/backend/players/{external_id}"))
    assert studio.view(joined["id"])["ending"]["reason"] == "resigned"
    assert set(ids(studio, "/v1/games")) == own


async def test_its_games_are_found_behind_more_of_others_than_one_search_takes(
    server, api, monkeypatch
):
    studio, ann = server.add_backend(), api.register()
    for creator in (studio, ann, ann, ann, ann, ann, studio, studio, studio, ann):
        creator.create("trumps")
    expected = ids(studio, "/v1/games")
    monkeypatch.setattr(lobby, "GAMES_A_SEARCH", 3)
    async with open_database(server.store.database_url, server.store.data_dir) as db:
        parts = parts_on(db, Settings())
        key = await parts[Accounts].authenticate(studio.token)
        page = await parts[Lobby].find(LobbyQuery(), key)
    assert [game.id for game in page.items] == expected
    assert len(expected) == 4


def test_it_runs_a_tournament_of_its_own_players(api, studio, rival):
    made = ok(studio.post("/v1/tournaments", json=CUP | {"visibility": "private", "rounds": 1}))
    path, players = f"/v1/tournaments/{made['id']}", [studio.provision() for _ in range(3)]
    assert made["directors"] == []
    for player in players:
        ok(studio.post(f"{path}/entries", json={"player": player.id}))
    ok(studio.delete(f"{path}/entries/{players.pop().id}"))
    assert made["id"] not in ids(rival, "/v1/tournaments")

    ok(studio.post(f"{path}/start"))
    (table,) = ids(studio, "/v1/games", tournament=made["id"])
    play_out(table, players)
    assert len(studio.items(f"{path}/standings")) == 2


def test_it_enters_and_withdraws_nobody_else(api, studio, rival):
    cup = {"name": "Pairs", "ruleset": "trumps", "format": "round_robin"}
    entries = f"/v1/tournaments/{ok(studio.post('/v1/tournaments', json=cup))['id']}/entries"
    ours = studio.provision()
    assert refusal(studio.post(entries, json={})) == (403, "forbidden")
    for other in (api.register(), rival.provision()):
        for body in ({"player": other.id}, {"player": ours.id, "partner": other.id}):
            assert refusal(studio.post(entries, json=body)) == (403, "forbidden")
        ok(other.post(entries, json={}))
        assert refusal(studio.delete(f"{entries}/{other.id}")) == (403, "forbidden")
    ok(studio.post(entries, json={"player": ours.id, "partner": studio.provision().id}))
    assert len(studio.items(entries)) == 4


def test_in_another_s_private_tournament_it_reads_only_its_players_tables(studio, rival):
    made = ok(rival.post("/v1/tournaments", json=CUP | {"visibility": "private"}))
    path, ours = f"/v1/tournaments/{made['id']}", studio.provision()
    assert refusal(studio.get(path)) == (404, "not_found")
    for player in (ours, *(rival.provision() for _ in range(3))):
        ok(player.post(f"{path}/entries", json={"invite": made["invite"]}))
    ok(rival.post(f"{path}/start"))

    assert made["id"] in ids(studio, "/v1/tournaments")
    own = ids(ours, "/v1/games", tournament=made["id"])
    assert ids(studio, "/v1/games", tournament=made["id"]) == own
    tables = [table["game"] for table in studio.items(f"{path}/tables")]
    assert [game for game in tables if studio.get(f"/v1/games/{game}").is_success] == own
    assert (len(own), len(tables)) == (1, 2)


def test_a_key_has_many_times_a_player_s_open_games(serve, sqlite_store):
    server = serve(sqlite_store, "--max-open-games", "1", "--backend-factor", "3", rate_limit=True)
    studio = server.add_backend()
    seats = [*seats_for(studio.provision()), OPEN]
    studio.create(TWO, seats=seats)
    assert seats[0]["player"] in studio.try_create(TWO, seats=seats).json()["detail"]
    assert [studio.try_create(TWO).status_code for _ in range(3)] == [201, 201, 429]


def test_a_key_has_many_times_a_player_s_requests(serve, sqlite_store):
    server = serve(sqlite_store, "--rate-limit", "1", "--rate-burst", "2", rate_limit=True)
    studio = server.add_backend()
    player = studio.provision()
    assert {studio.get("/v1/me").status_code for _ in range(30)} == {200}
    assert 429 in {player.get("/v1/me").status_code for _ in range(30)}


def test_its_feed_has_its_own_games_with_their_metadata_and_nobody_elses(api, studio, rival):
    cursor, metadata = now(api), {"room": 'غرفة\u2028"1"'}
    ours, theirs, ann = studio.provision(), rival.provision(), api.register()
    private = studio.create(TWO, **FOR_TWO, visibility="private", metadata=metadata)["id"]
    shared = studio.create(TWO, **FOR_TWO, seats=seats_for(ours, theirs), metadata=metadata)["id"]
    public = ann.create(TWO, **FOR_TWO)["id"]

    def games_of(reader):
        return {one["game"]: one.get("metadata") for one in read_feed(reader, cursor)[0]}

    assert games_of(studio) == {private: metadata, shared: metadata}
    assert games_of(rival) == {shared: None}
    for reader in api, ours:
        assert games_of(reader).items() >= {shared: None, public: None}.items()
        assert private not in games_of(reader)
    with studio.stream("/v1/feed/stream", cursor=cursor) as frames:
        assert next(frames).data["metadata"] == metadata


def test_it_still_follows_a_game_after_a_bot_took_over_from_its_player(api, studio):
    cursor, ours = now(api), studio.provision()
    game = start_game(
        [api.register(), ours, api.register(), api.register()], "trumps", on_leave="bot"
    )
    ours.act(game, {"type": "resign"})
    assert logs_in(read_feed(studio, cursor)[0])[game] == api.events(game)
