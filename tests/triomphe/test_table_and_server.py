from tests.harness import ME
from tests.triomphe.test_table import play
from triomphe import Table

OWN_TO_A_SERVER = ("id", "hash", "seats", "hand_set", "seq", "decision")


def test_its_views_are_the_servers(sqlite_server):
    options = {"kingdoms": 1}
    table, player = play(Table("trix", options, seed=3)), sqlite_server.api.register()
    dealt = [event["data"] for event in table.events() if event["data"]["type"] == "dealt"]
    deals = [{"hands": deal["hands"], "dealer": deal["dealer"]} for deal in dealt]
    online = player.create("trix", options=options, seats=[ME] * 4, deals=deals)
    table = Table("trix", options, seed=3)
    while not table.over:
        seat = table.to_act[0]
        assert table.view(seat) | {key: online[key] for key in OWN_TO_A_SERVER} == online
        table.act(seat, action := table.house_bot(seat))
        online = player.act(online["id"], action)["view"]
    assert table.result == online["result"]
