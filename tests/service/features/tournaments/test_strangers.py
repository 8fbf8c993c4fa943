"""Anyone can register any name, so a list enters an account unasked only if it is known."""

import pytest

from tests.formats.test_stores import every_old_store, old
from tests.harness import Client, ok, refusal, triomphe
from tests.harness.client import new_name
from tests.service.features.tournaments.organising import SINGLES, Event, try_create
from tests.service.features.tournaments.test_evening import upload

__all__ = ["old"]


def strangers_in(event, file):
    return [row["stranger"] for row in ok(upload(event, file, preview=True))["rows"]]


def test_a_list_does_not_enter_a_stranger_who_has_that_name_unless_told_to(server):
    event, john, new = (
        Event(server, ruleset="trumps", visibility="private"),
        server.api.register(),
        new_name(),
    )
    file = f"player,partner\n{new_name()},\n{new},{john.name.upper()}\n"
    rows = ok(upload(event, file, preview=True))["rows"]
    assert [(row["stranger"], row["strangers"]) for row in rows] == [
        (False, []),
        (True, [john.name.upper()]),
    ]

    refused = upload(event, file, register=True)
    assert (*refusal(refused), refused.json()["reason"]) == (409, "name_taken", "stranger")
    assert f'"{john.name.upper()}" (line 3)' in refused.json()["detail"]
    assert refusal(john.get(event.path)) == (404, "not_found")
    assert server.api.items("/v1/players", name=new) == []

    ok(upload(event, file, register=True, existing=True))
    ok(john.get(event.path))


def test_whom_an_organiser_made_or_entered_is_known_but_not_who_entered_himself(server):
    earlier, entered, himself = (
        Event(server, **SINGLES),
        server.api.register(),
        server.api.register(),
    )
    made = Client(
        server.api.http, ok(earlier.organizer.post("/v1/players", json={"name": new_name()}))
    )
    ok(made.put("/v1/me/password", json={"password": "correct horse"}))
    ok(earlier.post("entries", player=entered.id))
    earlier.enter(himself)
    late = server.api.register()
    ok(earlier.start().post("entries", player=late.id))

    file = "\n".join(one.name for one in (earlier.organizer, made, entered, late, himself))
    assert strangers_in(Event(server, **SINGLES), file) == [False, False, False, False, True]


def test_one_who_renames_himself_is_a_stranger_until_he_is_entered_again(server):
    earlier, entered = Event(server, **SINGLES), server.api.register()
    made = ok(earlier.organizer.post("/v1/players", json={"name": new_name()}))
    ok(earlier.post("entries", player=entered.id))
    names = [new_name(), new_name()]
    for one, name in zip((entered, Client(entered.http, made)), names, strict=True):
        ok(one.patch(f"/v1/players/{one.id}", json={"name": name}))
    event, file = Event(server, **SINGLES), "\n".join(names)
    assert strangers_in(event, file) == [True, True]
    ok(upload(event, file, existing=True))
    assert strangers_in(Event(server, **SINGLES), file) == [False, False]


@pytest.mark.deep(except_for="postgres")
@every_old_store
def test_the_upgrade_and_a_rebuild_know_whom_each_organiser_had_entered(old):
    api = old.server.api
    entered, others = {}, set()
    for tournament in api.items("/v1/tournaments"):
        for event in api.items(f"/v1/tournaments/{tournament['id']}/events"):
            by, data = event["by"], event["data"]
            named = {"player_entered": [data.get("player")], "entered_late": data.get("players")}
            players = (named | {"player_substituted": [data.get("substitute")]}).get(
                data["type"], []
            )
            others.update(players)
            if by["type"] == "director":
                entered.setdefault(by["id"], set()).update(players)
    organiser, known = max(entered.items(), key=lambda one: len(one[1]))
    path = f"/v1/tournaments/{ok(try_create(old.clients[organiser], **SINGLES))['id']}/entry-list"
    names = {player: ok(api.get(f"/v1/players/{player}"))["name"] for player in others}

    def strangers():
        file = "\n".join(["player", *names.values()])
        rows = ok(old.clients[organiser].post(f"{path}?preview=true", content=file))["rows"]
        return {player for player, row in zip(names, rows, strict=True) if row["stranger"]}

    assert known
    assert strangers() == others - known - {organiser}
    assert triomphe("rebuild", *old.server.store.flags).returncode == 0
    assert strangers() == others - known - {organiser}
