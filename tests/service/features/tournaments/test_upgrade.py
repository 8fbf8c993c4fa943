"""A tournament that an earlier release left under way."""

import pytest

from projections.records.export_check import check_export
from tests.formats.test_stores import every_old_store, old
from tests.harness import ok, play_out

__all__ = ["old"]

PAIRING_OF_FORMAT = {"1": 1, "2": 2}


@pytest.mark.deep(except_for="postgres")
@every_old_store
def test_its_players_are_called_to_their_table_and_it_goes_on_and_verifies(old, request):
    api = old.server.api
    events = (ok(api.get(f"/v1/tournaments/{one['id']}")) for one in api.items("/v1/tournaments"))
    (swiss,) = (one for one in events if (one["format"], one["venue"]) == ("swiss", "online"))
    path = f"/v1/tournaments/{swiss['id']}"
    (table,) = (one for one in api.items(f"{path}/tables") if one["status"] == "playing")
    players = [old.clients[seat["player"]] for seat in table["seats"]]
    assert [own["table"]["game"] for own in players[0].items("/v1/me/tournaments")] == [
        table["game"]
    ]

    play_out(table["game"], players)
    organizer = old.clients[ok(api.get(path))["organizer"]["player"]]
    ok(organizer.post(f"{path}/entries", json={"player": api.register().id}))
    ok(organizer.post(f"{path}/rounds"))
    verdict = check_export(api.get(f"{path}/export").content.splitlines())
    began_with = PAIRING_OF_FORMAT[request.node.callspec.params["old"][0].name]
    assert (verdict.fault, verdict.tournament.version, verdict.games) == (None, began_with, 2)
