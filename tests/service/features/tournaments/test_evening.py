"""What happens on a real evening, through the API."""

import io

import pytest
from openpyxl import Workbook

from projections.records.export_check import check_export
from tests.harness import Client, ok, refusal, wait_until
from tests.harness.client import new_name
from tests.projections.entry_lists.spreadsheets import xlsx
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event


def points(event):
    return {
        one["player"]: line["points"]
        for line in event.items("standings")
        for one in line["players"]
    }


def assert_verifies(event, **query):
    verdict = check_export(event.api.get(f"{event.path}/export", params=query).content.splitlines())
    assert (verdict.fault, verdict.tournament.id) == (None, event.id)


def upload(event, file, **query):
    return event.organizer.post(f"{event.path}/entry-list", content=file, params=query)


def test_a_preview_shows_every_name_and_stores_nothing(server):
    event, known, new = Event(server, ruleset="trumps"), server.api.register(), new_name()
    file = xlsx({"List": [["Player", "Partner"], [known.name, "TBC"], [new, None]]})
    preview = upload(event, file, preview=True, register=True)
    assert preview.status_code == 200
    assert [(r["line"], r["player"], r["partner"], r["known"]) for r in preview.json()["rows"]] == [
        (2, known.name, None, True),
        (3, new, None, False),
    ]
    assert (event.items("entries"), server.api.items("/v1/players", name=new)) == ([], [])

    report = ok(upload(event, file, register=True, existing=True))
    assert report["warnings"] == preview.json()["warnings"] != []
    (made,) = report["registered"]
    ok(event.organizer.post(f"/v1/players/{made['id']}/sign-in-links"))


@pytest.mark.deep(except_for="sqlite")
def test_a_full_field_gets_accounts_like_any_other(server):
    event, tag = Event(server, **SINGLES), new_name()[-8:]
    names = [f"{tag} {number}" for number in range(1024)]
    made = ok(upload(event, "\n".join(["player", *names]), register=True))["registered"]
    assert [player["name"] for player in made] == names
    alone = ok(event.organizer.post("/v1/players", json={"name": new_name()}))
    last, other = Client(server.api.http, made[-1]), Client(server.api.http, alone)
    for path, own in ("/v1/me", {"id", "name", "token_id"}), ("/v1/me/tokens", {"id"}):
        ours, theirs = (ok(one.get(path)) for one in (last, other))
        ours, theirs = (one.get("items", [one])[0] for one in (ours, theirs))
        differing = {name for name in ours if ours[name] != theirs[name]}
        assert differing - {"created_at", "last_used_at"} == own
    assert server.api.items("/v1/players", name=names[-1].upper())[0]["id"] == last.id


def test_a_corrected_or_erased_name_is_in_the_next_standings(server):
    event, name = Event(server, 2, **SINGLES).start(), new_name()
    ann, bob = event.players.values()

    def shown():
        return {line["players"][0]["name"] for line in event.items("standings")}

    assert shown() == {ann.name, bob.name}
    ok(ann.patch(f"/v1/players/{ann.id}", json={"name": name}))
    assert shown() == {name, bob.name}
    ok(bob.delete("/v1/me"))
    assert shown() == {name, None}


@pytest.mark.parametrize("corner", ["XFD1048576", "Z100000"])
def test_a_workbook_with_a_cell_in_a_far_corner_is_refused(sqlite_server, corner):
    book = Workbook()
    book.active["A1"], book.active[corner] = "Name", "stray"
    book.save(file := io.BytesIO())
    refused = upload(Event(sqlite_server, **SINGLES), file.getvalue(), preview=True)
    assert refusal(refused) == (422, "unreadable_record")


def test_conditions_change_until_the_start_and_the_name_at_any_time(server):
    event = Event(server, 8, ruleset="trumps", rounds=3, turn_seconds=30)
    changed = ok(event.organizer.patch(event.path, json=DUPLICATE))
    assert [changed[k] for k in ("rounds", "tie_breaks", "turn_seconds", "entries")] == [
        1,
        [],
        30,
        8,
    ]
    changed = ok(event.organizer.patch(event.path, json={"format": "knockout"}))
    assert (changed["deals_per_round"], changed["seeding"]) == (None, "entry_order")
    assert [t["format"] for t in event.api.items("/v1/tournaments") if t["id"] == event.id] == [
        "knockout"
    ]
    assert refusal(server.api.register().patch(event.path, json={"name": "Mine"}))[0] == 403

    event.start()
    assert refusal(event.organizer.patch(event.path, json={"rated": False}))[0] == 422
    ok(event.organizer.patch(event.path, json={"name": "Cup"}))
    assert (event.view()["name"], event.view()["rounds"]) == ("Cup", 2)
    assert_verifies(event)


def test_only_an_official_makes_a_late_entry_or_undoes_a_withdrawal(server):
    event, late = Event(server, 2, **SINGLES, rounds=2).start(), server.api.register()
    leaver = next(iter(event.players.values()))
    assert refusal(event.post("entries", by=late)) == (422, "illegal_action")
    assert ok(event.post("entries", player=late.id))["entrant"] == 3
    ok(leaver.delete(f"{event.path}/entries/{leaver.id}"))
    assert refusal(event.post(f"entries/{leaver.id}/reinstate", by=leaver))[0] == 403
    assert not ok(event.post(f"entries/{leaver.id}/reinstate"))["withdrawn"]

    event.resign(event.tables()[0])
    ok(event.post("rounds"))
    assert {seat["player"] for t in event.tables(2) for seat in t["seats"]} >= {late.id, leaver.id}
    assert_verifies(event)


def test_a_table_whose_players_have_all_withdrawn_does_not_hold_up_the_round(server):
    event = Event(server, 4, **SINGLES).start()
    deserted, other = event.tables()
    event.resign(other)
    for player in event.seated(deserted):
        ok(player.delete(f"{event.path}/entries/{player.id}"))
    wait_until(lambda: event.items("rounds")[0]["status"] == "finished")
    assert [points(event)[player.id] for player in event.seated(deserted)] == [0, 0]
    assert not event.api.view(deserted["game"])["rated"]
    assert_verifies(event)


def test_a_substitute_for_one_who_withdrew_is_refused_until_the_points_are_meant(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES).start()
    (table,) = event.tables()
    event.resign(table)
    winner, reserve = event.seated(table)[1], event.api.register()
    ok(winner.delete(f"{event.path}/entries/{winner.id}"))
    change = {"player": winner.id, "substitute": reserve.id}
    assert "their points" in event.post("substitutions", **change).json()["detail"]
    ok(event.post("substitutions", **change, take_over_points=True))
    assert points(event)[reserve.id] == 2
    assert_verifies(event)


def test_a_forfeit_given_to_the_wrong_side_is_put_right(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES).start()
    (table,) = event.tables()
    ok(event.post("forfeits", game=table["game"], seat=0))
    event.rule(table["game"], {"type": "set_result", "scores": [1, 0]})
    assert [points(event)[player.id] for player in event.seated(table)] == [2, 0]
    assert event.tables()[0]["result"]["defaulted"] == []
    assert_verifies(event)


def test_a_wrong_forfeit_in_duplicate_is_turned_round_on_the_unplayed_deals(sqlite_server):
    event = Event(sqlite_server, 8, **DUPLICATE).start()
    one, two = event.tables()
    ok(event.post("forfeits", game=one["game"], seat=0))
    event.take_all_tricks(two)
    event.rule(one["game"], {"type": "set_result", "scores": [1, 0, 1, 0]})
    assert event.items("deals")[0]["results"][0]["matchpoints"] == [1.2, 0, 1.2, 0]


def test_a_board_that_cannot_be_played_gets_an_average(sqlite_server):
    event = Event(sqlite_server, 12, **DUPLICATE).start()
    fouled, *others = event.tables()
    for seat, table in enumerate(others):
        event.take_all_tricks(table, seat)
    event.rule(fouled["game"], {"type": "average_deal", "deal": 1})
    event.take_all_tricks(fouled)
    (deal,) = wait_until(lambda: event.items("deals"))
    assert [at["matchpoints"][:2] for at in deal["results"]] == [[2, 2], [3.5, 0.5], [0.5, 3.5]]
    assert_verifies(event)


def ratings(event, table):
    found = [ok(event.api.get(f"/v1/players/{p.id}"))["ratings"] for p in event.seated(table)]
    return [own[0]["rating"] for own in found] if all(found) else None


@pytest.mark.deep(except_for="postgres")
def test_duplicate_is_rated_on_the_comparison_which_a_ruling_changes_at_every_table(server):
    event = Event(server, 8, **DUPLICATE).start()
    one, two = event.tables()
    for table in one, two:
        event.take_all_tricks(table)
    level = wait_until(lambda: ratings(event, two) and ratings(event, one))
    assert ratings(event, one) == ratings(event, two) == [level[0]] * 4

    event.rule(two["game"], {"type": "adjust_score", "deal": 1, "points": [12, 1, 12, 1]})
    wait_until(lambda: ratings(event, one) != level)
    (up, down, *_), (worse, better, *_) = ratings(event, one), ratings(event, two)
    assert up == better > level[0] > down == worse


def test_those_who_hear_appeals_see_a_private_event_and_outlast_a_change_of_directors(server):
    first, second = server.api.register(), server.api.register()
    event = Event(server, **SINGLES, visibility="private", appeals=[first.id])
    ok(event.organizer.put(f"{event.path}/directors", json={"directors": []}))
    assert ok(first.get(event.path))["appeals"] == [{"player": first.id, "name": first.name}]
    invite = ok(event.organizer.patch(event.path, json={"appeals": [second.id]}))["invite"]
    assert refusal(first.get(event.path)) == (404, "not_found")
    assert event.id in [one["id"] for one in second.items("/v1/tournaments")]
    assert_verifies(event, invite=invite)


def test_duplicate_with_real_cards_compares_the_slips_and_follows_a_correction(sqlite_server):
    conditions = DUPLICATE | {"deals_per_round": 2, "venue": "in_person"}
    event = Event(sqlite_server, 8, **conditions).start()
    one, two = (table["game"] for table in event.tables())

    def write(game, deal, tricks):
        slip = {"deal": deal, "tricks": [tricks, 13 - tricks, 0, 0]}
        ok(event.organizer.post(f"/v1/games/{game}/slips", json=slip))

    def matchpoints():
        return [[at["matchpoints"][0] for at in deal["results"]] for deal in event.items("deals")]

    write(one, 1, 9)
    write(one, 2, 9)
    write(two, 1, 8)
    event.rule(two, {"type": "average_deal", "deal": 2})
    assert matchpoints() == [[2, 0], [1, 1]]
    write(one, 1, 7)
    assert matchpoints() == [[0, 2], [1, 1]]
    assert_verifies(event)
