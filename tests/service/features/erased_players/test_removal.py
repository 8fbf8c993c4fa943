"""An erased player leaves every seat and entry, and nobody waits for them."""

import asyncio

import pytest

from projections.records.export_check import check_export
from projections.records.record import record_from
from projections.records.verify import verify
from service.runtime.clock import now_ms
from service.storage.database import open_database
from tests.harness import BOT, ME, OPEN, ok, start_game, wait_until
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event

PAIRS = {"ruleset": "trumps", "partnerships": "fixed", "options": {"hands": 1}}
TWO = {"options": SINGLES["options"]}
GUEST = {"type": "guest", "name": "Grandad"}


def erase(player):
    ok(player.delete("/v1/me"))


def mark_as_erased(store, player, at=1):
    """What 1.1.0 left behind long ago, and what a crash straight after the commit leaves."""

    async def mark():
        async with open_database(store.database_url, store.data_dir) as db:
            sql = "UPDATE players SET name = NULL, name_key = NULL, erased_at = $2 WHERE id = $1"
            await db.execute(sql, player.id, at)

    asyncio.run(mark())


def reserved(player):
    return {"type": "reserved", "player": player.id}


def holders(view):
    return [seat["player"] or seat["reserved"] for seat in view["seats"]]


def ending(reader, game):
    """The reason and the losers of a game that has ended, whose record must verify."""
    record = ok(reader.get(f"/v1/games/{game}/record"))
    assert verify(record_from(record)).fault is None
    (ended,) = (one["data"] for one in reader.events(game) if one["data"]["type"] == "game_ended")
    return ended["reason"], ended.get("losers")


def export_fault(event):
    return check_export(event.api.get(f"{event.path}/export").content.splitlines()).fault


def entries(event):
    return {entry["player"]: entry for entry in event.items("entries")}


def enter_pair(event):
    one, other = event.api.register(), event.api.register()
    event.enter(one, partner=other.id)
    event.enter(other, partner=one.id)
    return one, other


def test_seats_that_were_taken_or_reserved_are_open_again(api):
    ann, bob, newcomer = api.register(), api.register(), api.register()
    game = ann.create("trumps", seats=[ME, OPEN, reserved(bob), reserved(bob)])["id"]
    bob.sit(game, seat=1)
    bob.sit(game, seat=2)
    erase(bob)
    assert holders(ann.view(game)) == [ann.id, None, None, None]

    assert [newcomer.sit(game)["status"] for _ in range(3)] == ["waiting", "waiting", "playing"]
    ann.act(game, {"type": "resign"})
    assert ending(api, game) == ("resigned", [0])


def test_a_table_that_they_made_stays_only_if_others_can_go_on_with_it(api):
    ann, bob = api.register(), api.register()
    empty = ann.create("trumps")["id"]
    unseated = ann.create("trumps", seats=[OPEN, BOT, BOT, BOT])["id"]
    private = ann.create("trumps", visibility="private")
    bob.sit(private["id"], invite=private["invite"])
    shared = ann.create("trumps")["id"]
    bob.sit(shared)
    erase(ann)
    assert [ending(bob, game)[0] for game in (empty, unseated, private["id"])] == ["aborted"] * 3
    view = bob.view(shared)
    assert (view["status"], holders(view)) == ("waiting", [None, bob.id, None, None])


def test_matchmaking_seats_nobody_with_them(api):
    ann, bob = api.register(), api.register()
    wanted = SINGLES | {"turn_seconds": 4321}
    ok(ann.post("/v1/matchmaking", json=wanted))
    erase(ann)
    view = ok(bob.post("/v1/matchmaking", json=wanted))
    assert (view["status"], holders(view)) == ("waiting", [bob.id, None])


@pytest.mark.deep(except_for="postgres")
def test_a_later_rematch_keeps_no_seat_for_them(store, serve):
    server = serve(store)
    ann, bob = server.api.register(), server.api.register()
    game = start_game([ann, bob], SINGLES["ruleset"], **TWO)
    ann.act(game, {"type": "resign"})
    with server.stopped():
        mark_as_erased(store, bob)
    again = ok(ann.post(f"/v1/games/{game}/rematch"))["id"]
    wait_until(lambda: holders(ann.view(again)) == [ann.id, None])


def test_they_resign_a_game_in_play(api):
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob], SINGLES["ruleset"], **TWO)
    erase(bob)
    assert ann.view(game)["status"] == "finished"
    assert ending(api, game) == ("resigned", [1])


def test_a_house_bot_takes_each_of_their_seats_where_the_table_asked_for_that(api):
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob, bob, bob], "trumps", on_leave="bot")
    erase(bob)
    view = ann.view(game)
    assert [seat["bot"] for seat in view["seats"]] == [None, "club", "club", "club"]
    assert (view["status"], view["to_act"]) == ("playing", [0])
    ann.act(game, {"type": "resign"})
    assert ending(api, game)[0] == "resigned"


def test_with_real_cards_they_forfeit_and_a_table_with_no_other_account_is_called_off(api):
    ann, bob = api.register(), api.register()
    shared = start_game([ann, bob], SINGLES["ruleset"], venue="in_person", **TWO)
    family, kept = (
        bob.create(SINGLES["ruleset"], venue="in_person", seats=[first, GUEST], **TWO)["id"]
        for first in (ME, GUEST)
    )
    erase(bob)
    statuses = [ann.view(game)["status"] for game in (shared, family, kept)]
    assert statuses == ["finished", "aborted", "aborted"]
    assert ending(ann, shared) == ("forfeited", [1])
    assert [ending(ann, game)[0] for game in (family, kept)] == ["aborted"] * 2


def test_their_entry_goes_and_whoever_named_them_is_entered_alone(server):
    event = Event(server, players=2, **PAIRS)
    gone, partner = enter_pair(event)
    hopeful, asked = server.api.register(), server.api.register()
    event.enter(hopeful, partner=asked.id)
    erase(gone)
    erase(asked)
    assert entries(event).keys() == event.players.keys() - {gone.id}
    assert [entry["partner"] for entry in entries(event).values()] == [None] * 4
    (table,) = event.start().tables()
    assert {partner, hopeful} < set(event.seated(table))
    assert export_fault(event) is None


@pytest.mark.parametrize("venue", ["online", "in_person"])
def test_they_forfeit_their_tournament_table_and_their_partner_stays_in(server, venue):
    event = Event(server, rounds=2, venue=venue, **PAIRS)
    (gone, partner), _, _, _ = (enter_pair(event) for _ in range(4))
    tables = event.start().tables()
    (theirs,) = (table for table in tables if gone in event.seated(table))
    erase(gone)
    assert partner.view(theirs["game"])["status"] == "finished"
    assert ending(partner, theirs["game"]) == ("forfeited", [event.seated(theirs).index(gone)])
    assert [entries(event)[one.id]["withdrawn"] for one in (gone, partner)] == [True, False]

    (other,) = (table for table in tables if table is not theirs)
    ok(event.post("forfeits", game=other["game"], seat=0))
    ok(event.post("rounds"))
    seated = [player for table in event.tables(2) for player in event.seated(table)]
    # With real cards no house bot stands in, so the partner waits for a new one.
    assert (gone in seated, partner in seated) == (False, venue == "online")
    assert export_fault(event) is None


def test_a_forfeited_duplicate_table_stays_under_embargo_until_its_round_ends(server):
    event = Event(server, players=8, rounds=1, **DUPLICATE).start()
    first, second = event.tables()
    gone, opponent, *_ = event.seated(first)
    erase(gone)
    view = opponent.view(first["game"])
    assert (view["status"], view["released"]) == ("finished", False)
    event.resign(second)
    wait_until(lambda: opponent.view(first["game"])["released"])
    assert ending(opponent, first["game"]) == ("forfeited", [0])
    assert export_fault(event) is None


@pytest.mark.deep(except_for="postgres")
def test_undoing_a_pair_s_withdrawal_brings_back_only_the_one_who_is_left(store, serve):
    server = serve(store)
    event = Event(server, players=4, rounds=2, **PAIRS)
    gone, partner = enter_pair(event)
    event.start()
    ok(partner.delete(f"{event.path}/entries/{partner.id}"))
    with server.stopped():
        mark_as_erased(store, gone)
    ok(event.post(f"entries/{partner.id}/reinstate"))
    wait_until(lambda: entries(event)[gone.id]["withdrawn"])
    assert not entries(event)[partner.id]["withdrawn"]
    assert export_fault(event) is None


def test_a_start_removes_those_who_were_erased_and_left_seated(store, serve):
    server = serve(store)
    event = Event(server, players=2, **SINGLES)
    ann, bob = event.players.values()
    game = start_game([ann, bob], SINGLES["ruleset"], **TWO)
    with server.stopped():
        mark_as_erased(store, bob)
    wait_until(lambda: ann.view(game)["status"] == "finished")
    assert ending(ann, game) == ("resigned", [1])
    assert list(entries(event)) == [ann.id]


def test_running_nodes_finish_once_for_a_node_that_crashed_after_an_erasure(
    postgres_server, second_node
):
    ann, bob = postgres_server.api.register(), postgres_server.api.register()
    game = start_game([ann, bob.on(second_node)], SINGLES["ruleset"], **TWO)
    mark_as_erased(postgres_server.store, bob, at=now_ms())
    wait_until(lambda: ann.view(game)["status"] == "finished")
    assert ending(ann, game) == ("resigned", [1])


def test_the_directors_hear_appeals_once_the_only_one_appointed_to_is_erased(server):
    judge = server.api.register()
    event = Event(server, 2, **SINGLES, appeals=[judge.id]).start()
    rights = f"/v1/games/{event.tables()[0]['game']}/rights"
    assert not ok(event.organizer.get(rights))["appeals"]
    erase(judge)
    assert ok(event.organizer.get(rights))["appeals"]
    assert check_export(event.api.get(f"{event.path}/export").content.splitlines()).fault is None
