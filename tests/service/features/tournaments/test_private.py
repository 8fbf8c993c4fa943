from service.app import ROUTES
from tests.harness import ok, refusal
from tests.service.features.tournaments.organising import SINGLES, Event

READS = [
    route.path.rpartition("}")[2]
    for route in ROUTES
    if route.method == "GET" and route.path.startswith("/v1/tournaments/{")
]


def private_event(server):
    event = Event(server, **SINGLES, visibility="private", rounds=1, broadcast=True)
    event.invite = ok(event.organizer.get(event.path))["invite"]
    for _ in range(2):
        event.enter(server.api.register(), invite=event.invite)
    return event.start()


def test_every_route_hides_a_private_event_from_all_but_its_people_and_the_invited(server):
    event, stranger = private_event(server), server.api.register()
    player = next(iter(event.players.values()))
    (table,) = player.items(f"{event.path}/tables")
    event.resign(table)
    ok(event.post("finish"))

    assert {"", "/standings", "/export", "/stream"} <= set(READS)
    for path in (event.path + part for part in READS):
        for outsider, query in (server.api, {}), (stranger, {"invite": "wrong"}):
            assert refusal(outsider.get(path, params=query)) == (404, "not_found"), path
        assert player.get(path).is_success, path
        assert server.api.get(path, params={"invite": event.invite}).is_success, path

    for reader, listed in (player, True), (event.organizer, True), (stranger, False):
        assert (event.id in [one["id"] for one in reader.items("/v1/tournaments")]) == listed
    assert refusal(stranger.get(f"/v1/games/{table['game']}")) == (404, "not_found")
    assert stranger.view(table["game"], invite=table["invite"])["status"] == "finished"


def test_entering_a_private_event_needs_its_invite(sqlite_server):
    event = Event(sqlite_server, **SINGLES, visibility="private")
    assert refusal(event.post("entries", by=sqlite_server.api.register())) == (404, "not_found")


def test_a_player_finds_an_invitation_and_then_their_table(server):
    event = Event(server, 2, ruleset="trumps")
    ann, bob = server.api.register(), server.api.register()
    event.enter(ann, partner=bob.id)
    (asked,) = bob.items("/v1/me/tournaments")
    assert (asked["entered"], asked["invited_by"]) == (
        False,
        [{"player": ann.id, "name": ann.name}],
    )
    event.enter(bob, partner=ann.id)
    assert bob.items("/v1/me/tournaments")[0]["invited_by"] == []

    (table,) = event.start().tables()
    assert bob.items("/v1/me/tournaments")[0]["table"]["game"] == table["game"]
    event.resign(table)
    assert bob.items("/v1/me/tournaments")[0]["table"] is None
