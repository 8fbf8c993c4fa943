"""A statement is for the table and its directors, unless its author asks for more readers."""

from tests.harness import ok
from tests.service.features.directors.club import Table


def states_for(reader, table):
    return [one["statement_state"] for one in reader.items(f"{table.path}/disputes")]


def finished(server):
    table = Table(server)
    table.players[0].act(table.id, {"type": "resign"})
    return table


def test_a_dispute_is_private_unless_its_author_says_otherwise(server):
    table = finished(server)
    private = table.dispute(statement="Ben cheats")
    table.dispute(private=False)
    assert private["private"] is True
    assert states_for(table.visitor, table) == ["sealed", "shown"]
    assert states_for(table.players[1], table) == states_for(table.director, table) == ["shown"] * 2
    for address in (
        f"{table.path}/disputes/{private['seq']}/case",
        f"/v1/players/{table.players[0].id}/export",
    ):
        reply = table.visitor.get(address)
        assert (reply.status_code, "Ben cheats" in reply.text) == (200, False)


def test_every_appeal_of_a_private_dispute_is_private(sqlite_server):
    table = finished(sqlite_server)
    ruling = table.rule(dispute=table.dispute(private=True)["seq"])
    appeal = table.dispute(1, event=ruling["seq"], private=False)
    reply = {"statement": "He does."}
    ok(table.players[0].post(f"{table.path}/disputes/{appeal['seq']}/replies", json=reply))
    table.dispute(2, event=table.rule(supersedes=ruling["seq"])["seq"], private=False)
    table.dispute(3, event=table.rule()["seq"], private=False)

    listed = table.visitor.items(f"{table.path}/disputes")
    assert [one["private"] for one in listed] == [True, True, True, False]
    assert states_for(table.visitor, table) == ["sealed", "sealed", "sealed", "shown"]
    assert listed[1]["replies"][0]["statement_state"] == "sealed"
    reasons = [one["reason_state"] for one in table.visitor.items(f"{table.path}/rulings")]
    assert reasons == ["shown"] * 3
