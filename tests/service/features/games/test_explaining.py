from tests.harness import BOT, ME, ok, play_out, refusal, start_game, wait_until


def test_a_view_and_an_action_are_explained_on_request_with_a_hint_against_bots(api):
    ann = api.register()
    game = ann.create("loo", options={"players": 3, "hands": 2}, seats=[ME, BOT, BOT])["id"]
    assert "prompt" not in ann.view(game)
    view = ann.view(game, explain=True)
    assert [one["action"] for one in view["prompt"]["choices"]] == view["legal"] + view["may"]
    hint = {"action": view["prompt"]["hint"]}
    reply = ann.post(f"/v1/games/{game}/actions", params={"explain": True, "lang": "ar"}, json=hint)
    assert not ok(reply)["view"]["prompt"]["text"].isascii()
    play_out(game, [ann])
    for view in (
        api.view(game, explain=True),
        api.view(game, explain=True, at=ann.view(game)["seq"]),
    ):
        assert len(view["sheet"]) == 2
        for row in view["sheet"]:
            assert [sum(one["points"][n] for one in row["lines"]) for n in range(3)] == row[
                "points"
            ]
    assert refusal(api.get(f"/v1/games/{game}", params={"lang": "xx"})) == (400, "invalid_request")


def test_among_people_there_is_no_hint_and_a_leaver_alone_is_rated(api):
    players = [api.register() for _ in range(3)]
    options = {"players": 3, "hands": 1, "first_dealer": 2}
    game = start_game(players, "trumps-individual", options=options, on_leave="bot")
    assert players[0].view(game, explain=True)["prompt"]["hint"] is None
    assert players[0].name in players[1].view(game, explain=True)["prompt"]["text"]
    assert players[0].act(game, {"type": "resign"})["view"]["left"] == [0]
    assert play_out(game, players[1:])["result"]["places"][0] == 3

    def ratings(player):
        return ok(api.get(f"/v1/players/{player.id}"))["ratings"]

    wait_until(lambda: ratings(players[0]))
    assert [ratings(player) for player in players[1:]] == [[], []]
