import pytest

from projections.bridge.reader import read_file
from tests.formats.test_stores import OLD_STORES, old
from tests.harness import ok, refusal

__all__ = ["old"]

PBN = b"""[Event "Club \\"final\\""]
[Board "7"]
[North "Nour"]
[West "</script><b>"]
[Deal "N:Q84.K73.AJ52.964 752.JT96.Q94.QJ3 AKJT9.A42.K63.82 63.Q85.T87.AKT75"]
[Declarer "S"]
[Contract "4S"]
[Play "W"]
CA C4 C3 C2
DT DA S2 D3
HA - - -
"""


def test_an_import_is_found_again_with_its_names_until_it_is_erased(api):
    ann, bob = api.register(), api.register()
    sent = {
        "content": PBN,
        "params": {"filename": "final.pbn", "visibility": "public"},
        "key": "once",
    }
    report = ok(ann.post("/v1/imports", **sent))
    (board,), path = report["boards"], f"/v1/imports/{report['id']}"
    assert (board["event"], board["names"]) == (
        'Club "final"',
        ["Nour", None, None, "</script><b>"],
    )
    (listed,) = ann.items("/v1/imports")
    assert (listed["id"], listed["filename"], listed["boards"]) == (report["id"], "final.pbn", 1)
    assert ok(ann.get(path)) == report
    assert ok(bob.get(f"/v1/games/{board['game']}/board")) == board
    assert "Nour" not in bob.get(f"/v1/games/{board['game']}/record").text
    assert refusal(bob.get(path)) == refusal(bob.delete(path)) == (404, "not_found")
    ok(ann.delete(path))
    assert ann.items("/v1/imports") == []
    assert refusal(bob.get(f"/v1/games/{board['game']}/board")) == (404, "not_found")

    game = ok(ann.post("/v1/imports", content=PBN, params=sent["params"]))["boards"][0]["game"]
    ok(bob.get(f"/v1/games/{game}/board"))
    ok(ann.delete("/v1/me"))
    assert refusal(bob.get(f"/v1/games/{game}/board")) == (404, "not_found")


def test_an_import_is_private_unless_its_owner_says_otherwise(api):
    ann = api.register()
    game = ok(ann.post("/v1/imports", content=PBN))["boards"][0]["game"]
    assert ann.items("/v1/imports")[0]["visibility"] == "private"
    assert refusal(api.get(f"/v1/games/{game}/board")) == (404, "not_found")
    invited = api.get(f"/v1/games/{game}/board", params={"invite": ann.view(game)["invite"]})
    assert ok(invited)["names"][0] == "Nour"


@pytest.mark.parametrize("old", [one for one in OLD_STORES if one[0].name == "2"], indirect=True)
def test_the_names_in_an_import_of_1_1_are_for_its_owner_alone(old):
    api, game = old.server.api, old.notes["games"]["imported"]
    owner = old.clients[api.view(game)["seats"][0]["player"]]
    theirs, shown = (ok(one.get(f"/v1/games/{game}/board")) for one in (owner, api))
    assert theirs["event"] == "Café night"
    assert shown == theirs | {"event": None, "names": [None] * 4}
    for address in (f"/games/{game}", f"/v1/games/{game}/picture"):
        page = api.get(address).text
        assert [one for one in (theirs["event"], *theirs["names"]) if one and one in page] == []


def test_lin_lists_players_from_south_and_the_closed_room_second():
    header = b"vg|Cup,Final,I,1,1,A,0,B,0|pn|So,We,No,Ea,so,we,no,ea|"
    boards = read_file(header + b"qx|o1|pc|SA|qx|c1|pc|SA|qx|o2|pn|S,W,N,E|pc|SA|").captions
    assert [" ".join(board.names) for board in boards] == ["No Ea So We", "no ea so we", "N E S W"]
    assert {board.event for board in boards} == {"Cup, Final"}
