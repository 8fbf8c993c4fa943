import http.client
from urllib.parse import urlsplit

from projections.bridge.reader import MAX_FILE_BYTES, read_file
from tests.harness import ok, refusal
from tests.projections.bridge.samples import LIN, PBN, PLAYED_OUT, changed


def upload(player, text, **options):
    return player.post("/v1/imports", content=text.encode("utf-16"), **options)


def test_each_replayable_board_becomes_a_game_and_a_bad_one_costs_no_other(api):
    ann = api.register()
    records = [PLAYED_OUT, changed(PBN, "Q84", "Q8"), changed(PBN, "*", "+"), PBN]
    response = upload(ann, "\n".join(records))
    assert response.status_code == 201
    whole, bad, short, claimed = response.json()["boards"]
    assert (bad["findings"][0]["kind"], "game" in bad) == ("bad_deal", False)
    assert claimed["claim"] == {"claimed": 10, "best_play": 10, "line": None}
    views = [ann.view(board["game"]) for board in (whole, short, claimed)]
    assert [(view["status"], view["scores"][2]) for view in views] == [
        ("finished", 9),
        ("aborted", 0),
        ("finished", 10),
    ]
    assert {(view["imported"], view["rated"]) for view in views} == {(True, False)}
    (deal,) = ok(ann.get(f"/v1/games/{short['game']}/replay"))["deals"]
    assert [trick["winner"] for trick in deal["tricks"]] == short["trick_winners"] == [3, 0, 2]


def test_an_imported_game_exports_as_the_board_that_it_was(api):
    (board,) = ok(upload(ann := api.register(), PLAYED_OUT))["boards"]
    response = ann.get(f"/v1/games/{board['game']}/replay", params={"format": "pbn"})
    (before,), (after,) = (
        read_file(data).boards for data in (PLAYED_OUT.encode(), response.content)
    )
    assert (after.hands, after.tricks, after.result) == (before.hands, before.tricks, 9)


def test_a_retry_stores_nothing_twice(api):
    ann = api.register()
    first, again = (ok(upload(ann, LIN, key="once")) for _ in range(2))
    assert first == again
    assert len(ann.items("/v1/games", player=ann.id)) == 1


def test_a_private_import_is_hidden_from_others(api):
    ann, bob = api.register(), api.register()
    (board,) = ok(upload(ann, PLAYED_OUT, params={"visibility": "private"}))["boards"]
    assert ann.view(board["game"])["status"] == "finished"
    assert refusal(bob.get(f"/v1/games/{board['game']}")) == (404, "not_found")


def test_an_unreadable_file_is_refused_with_its_line_and_cause(api):
    response = upload(api.register(), "\n\nname,score")
    assert refusal(response) == (422, "unreadable_record")
    assert "line 3: this is neither PBN" in response.json()["detail"]


def test_importing_needs_a_token(api):
    assert refusal(upload(api, PBN)) == (401, "unauthenticated")


def test_a_file_of_20_mb_is_taken_and_a_larger_one_is_refused_before_it_is_sent(sqlite_server):
    ann = sqlite_server.api.register()
    padded = PLAYED_OUT.encode().ljust(MAX_FILE_BYTES, b"\n")
    assert len(ok(ann.post("/v1/imports", content=padded))["boards"]) == 1

    connection = http.client.HTTPConnection(urlsplit(sqlite_server.url).netloc, timeout=10)
    headers = {"Authorization": f"Bearer {ann.token}", "Content-Length": MAX_FILE_BYTES + 1}
    connection.request("POST", "/v1/imports", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()
