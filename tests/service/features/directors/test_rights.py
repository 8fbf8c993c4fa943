from tests.harness import ME, OPEN, Client, ok, refusal, start_game
from tests.service.features.directors.club import Table, admin_of, cards_in
from tests.service.features.tournaments.organising import DUPLICATE, Event

NOT_RELEASED = (403, "not_released")
VOID = {"verdict": "upheld", "reason": "Because.", "remedy": {"type": "void"}}


def directs(reader, game):
    return ok(reader.get(f"/v1/games/{game}/rights"))["director"]


def assert_has_no_rights(reader, game):
    path = f"/v1/games/{game}"
    assert refusal(reader.get(path, params={"all_hands": True})) == NOT_RELEASED
    assert refusal(reader.get(f"{path}/audit")) == NOT_RELEASED
    assert reader.post(f"{path}/rulings", json=VOID).status_code == 403


def test_each_kind_of_viewer_travels_in_time_as_far_as_their_rights_go(server):
    table = Table(server)
    live = [table.view(seat) for seat in range(4)]
    at = live[0]["seq"]
    table.play_tricks(2)

    def as_it_was(reader, seat):
        then = reader.view(table.id, at=at, seat=seat)
        assert then.pop("think_ms") >= 0
        return then == live[seat]

    assert as_it_was(table.players[0], 0)
    for outsider in (table.players[2], table.visitor):
        assert refusal(outsider.get(table.path, params={"at": at, "seat": 0})) == NOT_RELEASED
    assert cards_in(table.visitor.view(table.id, at=at)) == {live[0]["deal"]["turned"]}
    assert table.looks() == []
    assert all(as_it_was(table.director, seat) for seat in range(4))
    assert set(table.looks()) == {table.director.id}

    table.claim(0, 0)
    looks = table.looks()
    for reader in (table.players[2], table.visitor, table.director):
        assert all(as_it_was(reader, seat) for seat in range(4))
    assert table.looks() == looks


def test_until_release_the_solver_answers_only_directors_and_their_look_is_logged(server):
    table = Table(server)
    table.play_tricks(10)
    made = table.players[0].act(table.id, {"type": "claim", "tricks": 3})["events"][0]
    for outsider in (*table.players[:2], table.visitor):
        assert refusal(table.get(outsider, "audit")) == NOT_RELEASED
    assert directs(table.director, table.id)
    assert table.looks() == []

    (claim,) = ok(table.get(table.director, "audit"))["claims"]
    assert (claim["seq"], claim["outcome"]) == (made["seq"], "unanswered")
    assert claim["best_tricks"] in range(4)
    ok(table.get(table.admin, "audit"))
    assert table.looks() == [table.director.id, table.admin.id]
    assert refusal(table.get(table.director, "record")) == NOT_RELEASED

    for opponent in table.players[1::2]:
        opponent.act(table.id, {"type": "accept_claim"})
    assert ok(table.get(table.visitor, "audit"))["claims"] == [claim | {"outcome": "accepted"}]


def test_a_director_s_audit_does_not_hold_the_secret(sqlite_server):
    table = Table(sqlite_server)
    audit = table.get(table.director, "audit").text
    table.claim(0, 13)
    secret = ok(table.get(table.visitor, "record"))["events"][0]["data"]["secret"]
    assert '"verified":true' in audit
    assert secret not in audit


def test_an_admin_has_no_rights_over_a_game_that_they_play_or_are_expected_at(sqlite_server):
    admin, rival = admin_of(sqlite_server), sqlite_server.api.register()
    playing = start_game([admin, rival], "trumps-individual")
    reserved = {"type": "reserved", "player": admin.id}
    expected = rival.create("trumps-individual", seats=[ME, reserved])["id"]
    for game in (playing, expected):
        assert not directs(admin, game)
        assert_has_no_rights(admin, game)
    ok(rival.post(f"/v1/games/{playing}/disputes", json={"event": 2, "statement": "No."}))
    assert playing not in [one["game"] for one in admin.items("/v1/disputes")]
    admin.act(playing, {"type": "resign"})
    assert refusal(admin.post(f"/v1/games/{playing}/rulings", json=VOID)) == (403, "forbidden")


def test_an_admin_sees_no_card_of_a_hand_set_game_at_which_they_could_still_sit(sqlite_server):
    admin, host = admin_of(sqlite_server), sqlite_server.api.register()
    hands = [["AS", "KS", "QS", "JS", "TS"], ["AH", "KH", "QH", "JH", "TH"]]
    game = host.create("french-ruff", seats=[ME, OPEN], deals=[{"hands": hands}])["id"]
    audit = ok(admin.get(f"/v1/games/{game}/audit"))
    assert cards_in(audit, admin.events(game, all_hands=True)) == set()


def test_an_appointment_is_for_one_game_and_needs_the_scope(sqlite_server):
    table, other = Table(sqlite_server), Table(sqlite_server)
    token = ok(table.director.post("/v1/me/tokens", json={"scopes": ["play"]}))
    for reader in (other.director, Client(table.visitor.http, token)):
        assert not directs(reader, table.id)
        assert_has_no_rights(reader, table.id)


def test_a_private_game_s_audit_trail_is_for_those_who_may_read_the_game(sqlite_server):
    table = Table(sqlite_server, visibility="private")
    table.claim(0, 13)
    stranger = sqlite_server.api.register()
    for what in ("record", "checkpoint", "audit", "disputes", "rulings", "rights"):
        assert refusal(table.get(stranger, what)) == (404, "not_found")
        ok(table.get(stranger, what, **table.invite))
        ok(table.get(table.director, what))
    assert refusal(table.try_rule(stranger)) == (404, "not_found")


def test_nobody_directs_deals_that_they_play_at_another_table(server):
    event, admin = Event(server, players=7, partnerships="fixed", **DUPLICATE), admin_of(server)
    event.enter(admin)
    tables = event.start().tables()
    (elsewhere,) = [table for table in tables if admin not in event.seated(table)]
    game, path = elsewhere["game"], f"/v1/games/{elsewhere['game']}"
    player = event.seated(elsewhere)[0]
    ok(player.post(f"{path}/disputes", json={"event": 2, "statement": "No."}))

    assert_has_no_rights(admin, game)
    for what in ("checkpoint", "disputes", "rulings", "record"):
        assert refusal(admin.get(f"{path}/{what}")) == NOT_RELEASED
    assert game not in [one["game"] for one in admin.items("/v1/disputes")]

    relief = server.api.register()
    assert directs(event.organizer, game)
    ok(event.organizer.put(f"{event.path}/directors", json={"directors": [relief.id]}))
    assert [(one["game"], one["tournament"]) for one in relief.items("/v1/disputes")] == [
        (game, event.id)
    ]
    ok(relief.get(f"{path}/audit"))
    assert_has_no_rights(event.organizer, game)
