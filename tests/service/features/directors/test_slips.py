import pytest

from tests.harness import ME, OPEN, ok, refusal, start_game, wait_until
from tests.service.features.directors.club import admin_of, verify
from tests.service.features.tournaments.organising import SINGLES, Event

GUESTS = [{"type": "guest", "name": name} for name in ("سمير", "<b>Ann</b>", "Ayşe")]
TRICKS = {"deal": 1, "contract": "tricks", "tricks": [13, 0, 0, 0]}


def write(player, game, slip, **how):
    return player.post(f"/v1/games/{game}/slips", json=slip, **how)


def test_a_family_keeps_its_score_and_the_record_verifies_without_the_guests_names(api, tmp_path):
    host = api.register()
    view = host.create("trix", venue="in_person", seats=[ME, *GUESTS])
    game = view["id"]
    assert (view["status"], view["rated"], view["deal"]) == ("playing", False, None)
    assert [seat["name"] for seat in view["seats"][1:]] == [guest["name"] for guest in GUESTS]
    assert refusal(write(host, game, TRICKS | {"tricks": [13, 1, 0, 0]})) == (
        422,
        "impossible_slip",
    )
    first, again = (ok(write(host, game, TRICKS, key="one")) for _ in range(2))
    assert (first, first["view"]["scores"]) == (again, [-195, 0, 0, 0])
    assert ok(write(host, game, {"scores": [1, 2, 3, 4]}))["view"]["status"] == "finished"

    record = ok(host.get(f"/v1/games/{game}/record"))
    assert "Ann" not in str(record)
    assert "real cards" in verify(tmp_path, record).stdout
    for what in ("replay", "audit", "events", "disputes"):
        ok(host.get(f"/v1/games/{game}/{what}"))
    assert ok(host.post(f"/v1/games/{game}/rematch"))["seats"][1]["name"] == "سمير"
    ok(host.delete("/v1/me"))
    assert [seat["name"] for seat in api.view(game)["seats"]] == [None] * 4


def test_a_slip_is_confirmed_disputed_and_corrected_by_a_director_after_the_end(server):
    ann, bob, admin = server.api.register(), server.api.register(), admin_of(server)
    options = {"players": 2, "hands": 1}
    game = start_game([ann, bob], "trumps-individual", venue="in_person", options=options)
    path = f"/v1/games/{game}"
    waiting = ok(write(ann, game, {"deal": 1, "tricks": [20, 6]}))["view"]["slip"]
    assert (waiting["points"], waiting["confirming"]) == ([20, 6], [1])
    assert refusal(ann.post(f"{path}/slips/confirm")) == (403, "forbidden")
    assert refusal(write(server.api.register(), game, {"points": [1, 1]})) == (403, "forbidden")
    ok(bob.post(f"{path}/disputes", json={"event": waiting["seq"], "statement": "Reversed."}))
    assert ann.items(f"{path}/disputes")[0]["statement"] == "Reversed."
    assert ok(bob.post(f"{path}/slips/confirm"))["view"]["result"]["places"] == [1, 2]
    view = ok(write(admin, game, {"deal": 1, "tricks": [6, 20]}))["view"]
    assert view["result"] == view["official_result"] == {"scores": [6, 20], "places": [2, 1]}


@pytest.mark.parametrize(
    "body", [{"seats": [ME, *GUESTS]}, {"venue": "in_person", "turn_seconds": 9}]
)
def test_guests_need_real_cards_and_a_clock_needs_none(api, body):
    assert refusal(api.register().try_create("trix", **body)) == (400, "invalid_request")


def test_a_table_with_real_cards_is_never_abandoned(serve, sqlite_store):
    api = serve(sqlite_store, "--abandoned-seconds", "1", "--unfilled-seconds", "2").api
    host = api.register()
    real = host.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
    unfilled = host.create("trix", seats=[ME] + [OPEN] * 3)["id"]
    assert host.view(unfilled, after=1, wait=20)["status"] == "aborted"
    assert host.view(real)["status"] == "playing"
    assert host.act(real, {"type": "abort"})["view"]["status"] == "aborted"


def test_players_correct_their_slip_until_the_tournament_has_finished(server):
    event = Event(server, 2, **SINGLES, venue="in_person").start()
    (table,) = event.tables()
    (ann, bob), game = event.seated(table), table["game"]
    confirm = f"/v1/games/{game}/slips/confirm"
    for tricks in [20, 6], [19, 7]:
        ok(write(ann, game, {"deal": 1, "tricks": tricks}))
        ok(bob.post(confirm))
    reversal = {"deal": 1, "tricks": [7, 19]}
    ok(write(ann, game, reversal))
    ok(event.post("finish"))
    assert refusal(bob.post(confirm)) == refusal(write(bob, game, reversal)) == (403, "forbidden")
    assert event.tables()[0]["result"]["scores"] == [19, 7]
    ok(write(event.organizer, game, reversal))
    assert event.tables()[0]["result"]["scores"] == [7, 19]


def test_the_confirmation_that_finishes_a_tournament_can_be_sent_again(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES, venue="in_person", auto_advance=True).start()
    (table,) = event.tables()
    (ann, bob), confirm = event.seated(table), f"/v1/games/{table['game']}/slips/confirm"
    ok(write(ann, table["game"], {"deal": 1, "tricks": [20, 6]}))
    first = ok(bob.post(confirm, key="one"))
    wait_until(lambda: event.view()["status"] == "finished")
    assert ok(bob.post(confirm, key="one")) == first


def test_only_a_director_changes_what_a_director_wrote(sqlite_server, tmp_path):
    ann, bob = sqlite_server.api.register(), sqlite_server.api.register()
    options, admin = {"players": 2, "hands": 3}, admin_of(sqlite_server)
    game = start_game([ann, bob], "trumps-individual", venue="in_person", options=options)
    confirm, refused = f"/v1/games/{game}/slips/confirm", (403, "forbidden")
    ok(write(admin, game, {"deal": 1, "tricks": [20, 6]}))
    assert refusal(write(ann, game, {"deal": 1, "tricks": [6, 20]})) == refused
    for own in {"deal": 2, "tricks": [13, 13]}, {"scores": [40, 38]}:
        ok(write(ann, game, own))
        ok(bob.post(confirm))
    assert refusal(write(ann, game, {"scores": [38, 40]})) == refused

    ok(write(ann, game, {"deal": 2, "tricks": [0, 26]}))
    ok(write(admin, game, {"scores": [41, 37]}))
    assert refusal(bob.post(confirm)) == refused
    assert verify(tmp_path, ok(ann.get(f"/v1/games/{game}/record"))).returncode == 0


def cause(response):
    return (*refusal(response), response.json()["reason"])


def test_a_program_that_asks_first_is_told_that_its_totals_do_not_add_up(api):
    host = api.register()
    game = host.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
    totals = {"scores": [100, 50, -50, -1000]}
    asked = host.post(f"/v1/games/{game}/slips?ask_first=true", json=totals)
    assert cause(asked) == (422, "doubtful_slip", "wrong_sum")
    assert "add up to -900, and a whole game to 0" in asked.json()["detail"]
    assert ok(write(host, game, totals))["view"]["status"] == "finished"
    assert cause(write(host, game, TRICKS)) == (409, "game_over", "totals_given")


def test_a_slip_that_has_been_replaced_is_not_confirmed_blindly(api):
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob], "french-ruff", options={"players": 2}, venue="in_person")
    seen, new = (ok(write(ann, game, {"scores": one}))["view"]["slip"] for one in ([2, 5], [5, 2]))
    confirm = f"/v1/games/{game}/slips/confirm"
    for body in {}, {"seq": seen["seq"]}:
        assert cause(bob.post(confirm, json=body)) == (409, "stale_decision", "slip_replaced")
    assert ok(bob.post(confirm, json={"seq": new["seq"]}))["view"]["scores"] == [5, 2]


def test_a_slip_after_a_result_was_set_is_refused_with_that_reason(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES, venue="in_person").start()
    game = event.tables()[0]["game"]
    ok(write(event.organizer, game, {"scores": [20, 6]}))
    event.rule(game, {"type": "set_result", "scores": [6, 20]})
    later = write(event.organizer, game, {"scores": [19, 7]})
    assert cause(later) == (409, "game_over", "result_was_set")


def with_a_playing_organiser(server, **conditions):
    """The event, its one game, and the organiser's opponent."""
    event = Event(server, 1, **SINGLES | conditions, venue="in_person")
    (opponent,) = event.players.values()
    event.enter(event.organizer)
    return event, event.start().tables()[0]["game"], opponent


def test_an_organiser_who_plays_gets_her_table_counted_and_an_opponent_can_object(server, tmp_path):
    event, game, opponent = with_a_playing_organiser(server)
    path = f"/v1/games/{game}"
    reply = ok(write(event.organizer, game, {"deal": 1, "tricks": [20, 6]}))
    written, view = reply["events"][0], reply["view"]
    assert (written["by"]["type"], view["status"]) == ("player", "finished")
    assert view["pad"]["unconfirmed"] == [{"deal": 1, "seat": view["you"]}]
    (table,) = event.tables()
    assert (table["result"]["scores"], table["unconfirmed"]) == ([20, 6], [view["you"]])

    ok(opponent.post(f"{path}/disputes", json={"event": written["seq"], "statement": "Reversed."}))
    assert ok(write(opponent, game, {"deal": 1, "tricks": [6, 20]}))["view"]["scores"] == [20, 6]
    view = ok(event.organizer.post(f"{path}/slips/confirm"))["view"]
    assert (view["scores"], view["pad"]["unconfirmed"]) == ([6, 20], [])
    again = ok(write(event.organizer, game, {"deal": 1, "tricks": [20, 6]}))["view"]
    assert (again["scores"], again["slip"]["points"]) == ([6, 20], [20, 6])
    assert verify(tmp_path, ok(opponent.get(f"{path}/record"))).returncode == 0


def test_an_admin_who_plays_in_anothers_event_waits_like_any_player(sqlite_server):
    event, admin = Event(sqlite_server, 1, **SINGLES, venue="in_person"), admin_of(sqlite_server)
    event.enter(admin)
    game = event.start().tables()[0]["game"]
    assert ok(write(admin, game, {"scores": [20, 6]}))["view"]["status"] == "playing"


def test_a_swap_of_two_deals_puts_no_half_corrected_result_in_the_feed(sqlite_server):
    host = sqlite_server.api.register()
    game = host.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
    diamonds = {"contract": "diamonds", "counts": [0, 13, 0, 0]}
    for slip in (TRICKS, diamonds, {"scores": [-195, -130, 0, 0]}):
        ok(write(host, game, slip))
    swap = diamonds | {"deal": 1, "swap_with": 2, "counts": [0, 0, 13, 0]}
    right = ok(write(host, game, swap))["view"]["official_result"]

    def told():
        return [one["result"] for one in host.items("/v1/results") if one.get("game") == game]

    wait_until(lambda: right in told())
    assert [one["scores"] for one in told()] == [[-195, -130, 0, 0], [-195, 0, -130, 0]]
