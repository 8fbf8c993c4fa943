import pytest

from tests.harness import ok, refusal
from tests.service.features.tournaments.organising import DUPLICATE, Event

PBN = """[Board "1"]
[Dealer "E"]
[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]
"""


def hands(event, table):
    return [player.view(table["game"])["hand"] for player in event.seated(table)]


def test_every_table_has_the_same_deals_and_each_round_has_its_own(server):
    event = Event(server, 8, **DUPLICATE, rounds=2).start()
    one, two = event.tables(1)
    first_round = hands(event, one)
    assert hands(event, two) == first_round
    event.take_all_tricks(one, seat=0)
    event.take_all_tricks(two, seat=1)

    (deal,) = event.items("deals")
    assert [(at["game"], at["points"], at["matchpoints"]) for at in deal["results"]] == [
        (one["game"], [13, 0, 13, 0], [2, 0, 2, 0]),
        (two["game"], [0, 13, 0, 13], [0, 2, 0, 2]),
    ]
    shares = [(line["rank"], line["percentage"]) for line in event.items("standings")]
    assert shares == [(1, 100), (1, 100), (3, 0), (3, 0)]
    ok(event.post("rounds"))
    assert hands(event, event.tables(2)[0]) != first_round


def test_a_level_score_brings_no_extra_deal(sqlite_server):
    event = Event(sqlite_server, 8, **DUPLICATE | {"deals_per_round": 2}).start()
    table = event.tables()[0]
    event.take_all_tricks(table, seat=0)
    event.take_all_tricks(table, seat=1)
    assert event.seated(table)[0].view(table["game"])["result"]["scores"] == [13] * 4


def test_a_forfeit_keeps_the_deals_already_played(sqlite_server):
    event = Event(sqlite_server, 8, **DUPLICATE | {"deals_per_round": 2}).start()
    one, two = event.tables()
    event.take_all_tricks(one, seat=0)
    ok(event.post("forfeits", game=one["game"], seat=2))
    for _ in range(2):
        event.take_all_tricks(two, seat=1)
    at_one = [deal["results"][0]["matchpoints"] for deal in event.items("deals")]
    assert at_one == [[2, 0, 2, 0], [0, 1.2, 0, 1.2]]


def test_a_director_who_plays_has_no_say_at_any_table_and_one_who_does_not_cannot_come_in(server):
    event = Event(server, 8, **DUPLICATE).start()
    one, two = event.tables()
    playing, watching = event.seated(two)[0], server.api.register()
    ok(
        event.organizer.put(
            f"{event.path}/directors", json={"directors": [playing.id, watching.id]}
        )
    )
    leaver, reserve = event.seated(one)[0].id, server.api.register().id

    refused = [
        event.post("forfeits", by=playing, game=one["game"], seat=0),
        event.post("substitutions", by=playing, player=leaver, substitute=reserve),
        event.post("substitutions", player=leaver, substitute=watching.id),
        event.post("substitutions", player=leaver, substitute=server.add_player("admin").id),
    ]
    assert {refusal(reply) for reply in refused} == {(403, "forbidden")}
    assert watching.view(one["game"], at=watching.view(one["game"])["seq"], seat=0)["hand"]
    ok(event.post("substitutions", by=watching, player=leaver, substitute=reserve))


def test_uploaded_deals_are_played_and_marked_unverified(server):
    event = Event(server, 8, **DUPLICATE)
    second = PBN.replace('"1"', '"2"').replace("N:", "E:")
    report = ok(event.organizer.put(f"{event.path}/deals", content=f"{PBN}\n{second}"))
    assert report == {"used": 1, "unused": 1}
    assert refusal(event.post("entries")) == (403, "forbidden")
    assert event.start().view()["unverified_deals"] is True
    assert '"AS"' not in event.api.get(f"{event.path}/events").text
    one, two = (event.seated(table)[0].view(table["game"]) for table in event.tables())
    assert set(one["hand"]) >= {"AS", "KS", "QS", "JS"}
    assert (one["deal"]["dealer"], one["hand_set"], one["rated"]) == (1, True, False)
    assert (one["hand"], one["deal"]["trump"]) == (two["hand"], two["deal"]["trump"])


@pytest.mark.parametrize(
    ("conditions", "file", "cause"),
    [
        ({"rounds": 2}, PBN, "needs 2 deals"),
        ({}, PBN.replace("AKQJ.T98.765.432 ", "AKQ.T98.765.432 "), "line 3"),
        ({"ruleset": "triomphe"}, PBN, "Deal 1"),
    ],
)
def test_deals_that_do_not_fit_are_refused_with_the_cause(sqlite_server, conditions, file, cause):
    event = Event(sqlite_server, **DUPLICATE | conditions)
    reply = event.organizer.put(f"{event.path}/deals", content=file)
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True), reply.text
    assert event.view()["unverified_deals"] is False
