from tests.harness import ok, refusal
from tests.service.features.tournaments.organising import SINGLES, Event, organizer_of


def new_season(organizer, **terms):
    body = {"name": "Winter", "points": [10, 5]} | terms
    return f"/v1/seasons/{ok(organizer.post('/v1/seasons', json=body))['id']}"


def evening(server, season, winner, loser):
    event = Event(server, **SINGLES)
    for player in winner, loser:
        event.enter(player)
    ok(event.organizer.put(f"{season}/tournaments/{event.id}"))
    event.game = event.start().tables()[0]["game"]
    loser.act(event.game, {"type": "resign"})
    return event


def test_a_season_adds_up_the_best_finished_events_and_follows_rulings(server):
    season = new_season(organizer_of(server), best_of=2)
    ann, bob = server.api.register(), server.api.register()

    def standings():
        lines = server.api.items(f"{season}/standings", limit=1)
        return [(line["rank"], line["name"], line["points"]) for line in lines]

    events = [evening(server, season, *order) for order in [(ann, bob), (ann, bob), (bob, ann)]]
    assert standings() == []
    for event in events:
        ok(event.post("finish"))
    assert standings() == [(1, ann.name, 20), (2, bob.name, 15)]

    events[0].rule(events[0].game, {"type": "void"})
    assert {line[::2] for line in standings()} == {(1, 17.5)}
    ok(organizer_of(server).delete(f"{season}/tournaments/{events[1].id}"))
    assert standings() == [(1, bob.name, 17.5), (2, ann.name, 12.5)]


def test_a_season_is_its_organisers_and_shows_no_private_event(sqlite_server):
    event = Event(sqlite_server, **SINGLES, visibility="private")
    other = sqlite_server.add_player("organizer")
    own, theirs = new_season(event.organizer), new_season(other)
    assert refusal(other.put(f"{own}/tournaments/{event.id}")) == (403, "forbidden")
    assert refusal(other.put(f"{theirs}/tournaments/{event.id}")) == (404, "not_found")
    unasked = event.organizer.put(f"{own}/tournaments/{event.id}")
    assert (*refusal(unasked), unasked.json()["reason"]) == (
        400,
        "invalid_request",
        "publishes_names",
    )
    assert ok(event.organizer.get(own))["tournaments"] == []
    added = event.organizer.put(f"{own}/tournaments/{event.id}?publish_names=true")
    assert len(ok(added)["tournaments"]) == 1
    assert ok(other.get(own))["tournaments"] == []


def test_an_event_that_is_made_private_leaves_every_season(server):
    event, other = Event(server, **SINGLES), server.add_player("organizer")
    own, theirs = new_season(event.organizer), new_season(other)
    for by, season in (event.organizer, own), (other, theirs):
        ok(by.put(f"{season}/tournaments/{event.id}"))
    ok(event.organizer.patch(event.path, json={"visibility": "private"}))
    held = [len(ok(event.organizer.get(season))["tournaments"]) for season in (own, theirs)]
    assert held == [0, 0]
