from tests.harness import BOT, ME, OPEN, ok, play_out
from tests.service.features.backends.seats import seats_for
from tests.service.features.feed.following import logs_in, now, read_feed

TWO = "trumps-individual"


def metadata_by_game(items):
    return {(one["game"], one.get("metadata", {}).get("room")) for one in items}


def test_a_back_end_follows_its_own_games_and_only_it_gets_its_metadata(server, api, studio, rival):
    everything, cursor = server.add_backend("--all-games"), now(api)
    ours, theirs, ann = studio.provision(), rival.provision(), api.register()

    def create(creator, room, seats, visibility="private"):
        return creator.create(TWO, seats=seats, visibility=visibility, metadata={"room": room})[
            "id"
        ]

    made = create(studio, "made", [*seats_for(ours), BOT])
    play_out(made, [ours])
    shared = create(rival, "shared", seats_for(theirs, ours))
    by_player = create(ours, "by player", [ME, OPEN])
    foreign = create(rival, "foreign", [*seats_for(theirs), BOT])
    public = create(ann, "public", [ME, OPEN], "public")

    items, _ = read_feed(studio, cursor)
    assert metadata_by_game(items) == {(made, "made"), (shared, None), (by_player, None)}
    hashes = [event["hash"] for event in studio.events(made)]
    assert [event["hash"] for event in logs_in(items)[made]] == hashes
    assert metadata_by_game(read_feed(rival, cursor)[0]) == {
        (shared, "shared"),
        (foreign, "foreign"),
    }
    assert (made, None) in metadata_by_game(read_feed(ours, cursor)[0])
    everyones = {(game, None) for game in (made, shared, by_player, foreign, public)}
    assert metadata_by_game(read_feed(everything, cursor)[0]) >= everyones


def test_it_hears_how_a_game_ended_that_an_erased_player_had_made(api, studio):
    cursor, player = now(api), studio.provision("leaving")
    game = player.create(TWO, seats=[ME, BOT], visibility="private")["id"]
    ok(studio.delete("/v1/backend/players/leaving"))
    items, _ = read_feed(studio, cursor, types="game_ended")
    assert game in logs_in(items)
