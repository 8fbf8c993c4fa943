import pytest

from tests.harness import ME, OPEN, ok, refusal, start_game
from tests.service.directors.club import admin_of, verify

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
