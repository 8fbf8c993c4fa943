import csv
import io
from urllib.parse import quote

import pytest

from domain.rulesets import RULESETS
from tests.harness import ok, refusal, triomphe, wait_until
from tests.service.features.tournaments.organising import (
    DUPLICATE,
    SINGLES,
    Event,
    organizer_of,
    try_create,
)


def test_a_swiss_runs_from_entries_to_final_standings(server):
    event = Event(server, 5, **SINGLES, fill="byes", rounds=2).start()
    for table in event.tables(1):
        event.take_all_tricks(table)
    assert ok(event.api.get(f"{event.path}/standings"))["final"] is False
    assert ok(event.post("rounds"))["number"] == 2
    for table in event.tables(2):
        event.take_all_tricks(table)
    assert ok(event.post("finish"))["status"] == "finished"

    standings = ok(event.api.get(f"{event.path}/standings"))
    assert standings["final"] is True
    assert sum(line["points"] for line in standings["items"]) == 12
    assert [len(round_["byes"]) for round_ in event.items("rounds")] == [1, 1]
    for line in standings["items"]:
        for played in filter(lambda played: played["game"], line["games"]):
            view = event.api.view(played["game"])
            seat = [seat["player"] for seat in view["seats"]].index(line["players"][0]["player"])
            assert view["result"]["scores"][seat] == played["score"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_can_be_played_as_a_tournament(sqlite_server, ruleset):
    event = Event(sqlite_server, 3, ruleset=ruleset, rounds=1).start()
    (table,) = event.tables()
    game = event.api.view(table["game"])
    assert [(s["player"], s["side"]) for s in game["seats"] if s["player"]] == [
        (s["player"], s["side"]) for s in table["seats"] if s["player"]
    ]
    seat = next(at for at, seat in enumerate(table["seats"]) if seat["player"])
    ok(event.post("forfeits", game=table["game"], seat=seat))
    assert event.items("standings")[-1]["entrant"] == table["seats"][seat]["entrant"]


@pytest.mark.parametrize(
    ("conditions", "named"),
    [
        ({"ruleset": "snap"}, "snap"),
        ({"ruleset": "trumps", "options": {"jokers": 2}}, "jokers"),
        ({"ruleset": "triunfo", "options": {"draw_partners": True}}, "draw_partners"),
        ({"ruleset": "trumps", "format": "duplicate"}, "deals_per_round"),
        ({"ruleset": "trumps", "deals_per_round": 2}, "deals_per_round"),
        (DUPLICATE | {"options": {"target": 31}}, "target"),
        (DUPLICATE | {"ruleset": "trix"}, "lasts 20 deals"),
        (SINGLES | {"partnerships": "fixed"}, "partnerships"),
        (SINGLES | {"tie_breaks": ["score", "score"]}, "tie_breaks"),
        (SINGLES | {"directors": ["nobody"]}, "directors"),
    ],
)
def test_conditions_that_cannot_work_are_refused_by_name(sqlite_server, conditions, named):
    reply = try_create(organizer_of(sqlite_server), **conditions)
    assert refusal(reply) == (400, "invalid_request")
    assert named in reply.json()["detail"]


def test_a_player_cannot_run_a_tournament(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES)
    ann, bob = event.players.values()
    attempts = [
        try_create(ann, **SINGLES),
        *(event.post(action, by=ann) for action in ("start", "rounds", "finish")),
        event.post("entries", by=ann, player=bob.id),
        event.post("substitutions", by=ann, player=bob.id, substitute=ann.id),
        event.post("forfeits", by=ann, game="any", seat=0),
        ann.delete(f"{event.path}/entries/{bob.id}"),
        ann.put(f"{event.path}/directors", json={"directors": [ann.id]}),
        ann.put(f"{event.path}/deals", content=b"any"),
        ann.post(f"{event.path}/entry-list", content=b"any"),
    ]
    assert {refusal(attempt) for attempt in attempts} == {(403, "forbidden")}


def test_a_pair_sits_together_and_hears_of_its_seat(server):
    event = Event(server, 2, ruleset="trumps")
    ann, bob, leaver = (server.api.register() for _ in range(3))
    assert event.enter(ann, partner=bob.id)["confirmed"] is False
    assert event.enter(bob, partner=ann.id)["confirmed"] is True
    event.enter(leaver)
    ok(leaver.delete(f"{event.path}/entries/{leaver.id}"))
    with ann.stream("/v1/me/stream", timeout=10) as frames:
        (table,) = event.start().tables()
        assert table["game"] in str(next(frames).data)
    sides = {seat["player"]: seat["side"] for seat in table["seats"]}
    assert sides[ann.id] == sides[bob.id]
    assert sides.keys() == event.players.keys() - {leaver.id}


def test_a_substitute_plays_on_with_the_same_hand(server):
    event = Event(server, 2, **SINGLES).start()
    (table,) = event.tables()
    leaver, reserve = event.seated(table)[0], server.api.register()
    hand = leaver.view(table["game"])["hand"]
    ok(event.post("substitutions", player=leaver.id, substitute=reserve.id))
    assert reserve.view(table["game"])["hand"] == hand
    assert refusal(leaver.try_act(table["game"], {"type": "resign"})) == (403, "forbidden")
    event.players[reserve.id] = reserve
    event.take_all_tricks(event.tables()[0])
    assert event.items("standings")[0]["players"][0]["player"] == reserve.id


def test_a_ruling_after_the_finish_changes_the_standings_to_what_a_rebuild_gives(server):
    event = Event(server, 2, **SINGLES, auto_advance=True).start()
    (table,) = event.tables()
    event.take_all_tricks(table)
    wait_until(lambda: event.view()["status"] == "finished")
    winner, loser = (seat["entrant"] for seat in table["seats"])
    assert [line["entrant"] for line in event.items("standings")] == [winner, loser]

    event.rule(table["game"], {"type": "adjust_score", "deal": 1, "points": [6, 20]})
    ruled = event.items("standings")
    assert [(line["entrant"], line["score"]) for line in ruled] == [(loser, 20), (winner, 6)]
    assert triomphe("rebuild", *server.store.flags).returncode == 0
    assert event.items("standings") == ruled


def test_250_tied_players_appear_once_each_with_a_shared_rank(sqlite_server):
    event = Event(sqlite_server, **SINGLES)
    names = [f"{event.id} {number}" for number in range(250)]
    entry_list = "\n".join(["player", *names])
    ok(event.organizer.post(f"{event.path}/entry-list?register=true", content=entry_list))
    lines = event.start().items("standings", limit=100)
    assert sorted(line["players"][0]["name"] for line in lines) == sorted(names)
    assert {line["rank"] for line in lines} == {1}
    assert len(event.tables()) == 125


def test_the_csv_keeps_an_arabic_name_and_leaves_a_formula_as_text(sqlite_store, serve):
    server = serve(sqlite_store)
    event = Event(server, **SINGLES, name="تركس")
    for name in ("=1+1", "ليلى"):
        event.enter(server.api.register(name))
    reply = event.start().api.get(f"{event.path}/standings?format=csv")
    assert f"filename*=UTF-8''{quote('تركس')}.csv" in reply.headers["content-disposition"]
    rows = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert {row["player"] for row in rows} == {"'=1+1", "ليلى"}

    again = Event(server, **SINGLES)
    ok(again.organizer.post(f"{again.path}/entry-list?existing=true", content=reply.content))
    assert {entry["player"] for entry in again.items("entries")} == event.players.keys()


def test_an_entry_list_enters_everyone_or_nobody(server):
    event, known = Event(server, ruleset="trumps"), server.api.register()
    path, stranger = f"{event.path}/entry-list", f"Zoë {event.id}"
    saved = f"Spring pairs;\r\nPlayer;Partner\r\n{known.name.upper()};{stranger}\r\n".encode(
        "cp1252"
    )

    unknown = event.organizer.post(path, content=saved)
    assert refusal(unknown) == (422, "unreadable_record")
    assert f'"{stranger}" (line 3)' in unknown.json()["detail"]
    twice = event.organizer.post(f"{path}?register=true", content=saved + known.name.encode())
    assert "already on line 3" in twice.json()["detail"]
    assert event.items("entries") == []

    (made,) = ok(event.organizer.post(f"{path}?register=true&existing=true", content=saved))[
        "registered"
    ]
    partners = {(e["player"], e["partner"], e["confirmed"]) for e in event.items("entries")}
    assert partners == {(known.id, made["id"], True), (made["id"], known.id, True)}


def test_one_who_is_no_longer_an_organiser_cannot_make_accounts_from_a_list(sqlite_server):
    organizer, admin = sqlite_server.add_player("organizer"), sqlite_server.add_player("admin")
    path = f"/v1/tournaments/{ok(try_create(organizer, **SINGLES))['id']}/entry-list"
    assert admin.put(f"/v1/players/{organizer.id}/role", json={"role": "player"}).is_success
    refused = organizer.post(f"{path}?register=true", content=f"player\n{organizer.id}")
    assert refusal(refused) == (403, "forbidden")


def test_rounds_with_real_cards_wait_for_the_organiser_unless_she_says_otherwise(sqlite_server):
    organizer = organizer_of(sqlite_server)

    def created(**conditions):
        body = {"name": "Cup", "format": "swiss"} | SINGLES | conditions
        return ok(organizer.post("/v1/tournaments", json=body))

    def amended(event, **changes):
        return ok(organizer.patch(f"/v1/tournaments/{event['id']}", json=changes))

    assert created()["auto_advance"]
    assert not created(venue="in_person")["auto_advance"]
    assert not amended(created(), venue="in_person")["auto_advance"]
    assert amended(created(), venue="in_person", auto_advance=True)["auto_advance"]
    assert amended(created(venue="in_person", auto_advance=True), rounds=3)["auto_advance"]
    assert not amended(created(venue="in_person"), venue="online")["auto_advance"]
