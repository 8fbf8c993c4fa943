"""A forfeit is undone, or moved, and no score is invented."""

import json

import pytest

from tests.harness import ok, refusal, wait_until
from tests.service.features.tournaments.corrections import ONLINE, REAL_CARDS, Evening, entrants
from tests.service.features.tournaments.organising import DUPLICATE

TWO_DEALS = {"options": {"players": 2, "hands": 2}}
VENUES = pytest.mark.parametrize("venue", [REAL_CARDS, ONLINE], ids=["real_cards", "online"])


def reason(response):
    return response.status_code, response.json()["reason"]


def lines(event):
    fields = ("rank", "entrant", "points", "percentage", "score", "tie_breaks")
    return [[line[name] for name in fields] for line in event.items("standings")]


@VENUES
@pytest.mark.parametrize("form", ["swiss", "round_robin", "knockout"])
def test_an_undone_forfeit_leaves_no_trace_in_the_standings(server, venue, form):
    wrong, right = (Evening(server, 4, format=form, **venue).start() for _ in range(2))
    for event in wrong, right:
        other, table = event.tables()
        event.forfeit(other, min(entrants(other)))
        if event is wrong:
            event.forfeit(table, max(entrants(table)))
            assert event.items("rounds")[0]["status"] == "finished"
            ok(event.undo(table))
            assert event.table(1, 2) == table
            assert event.items("rounds")[0]["status"] == "playing"
            event.assert_verifies()
        event.forfeit(table, min(entrants(table)))
        event.next_round()
    assert (lines(wrong), wrong.meetings(2)) == (lines(right), right.meetings(2))
    wrong.assert_verifies()


def test_slips_that_were_written_before_the_forfeit_stay(server):
    event = Evening(server, 2, **REAL_CARDS | TWO_DEALS).start()
    table = event.table(1)
    ok(event.slip(table, points=[7, 6]))
    event.forfeit(table, 1)
    ok(event.undo(table))
    ok(event.slip(table, points=[9, 4]))
    assert event.table(1)["result"]["scores"] == [16, 10]
    event.assert_verifies()


def test_online_scored_deals_stay_and_nobody_plays_on_with_cards_that_were_released(server):
    event = Evening(server, 2, **ONLINE | TWO_DEALS, rounds=2).start()
    table = event.table(1)
    game, players = table["game"], event.seated(table)
    event.play(table, until=lambda view: view["sheet"])
    before = players[0].view(game)
    event.forfeit(table, 1)
    event.view()
    ok(event.undo(table))

    after = players[0].view(game)
    assert (after["status"], after["sheet"]) == ("playing", before["sheet"])
    assert after["hand"] != before["hand"]
    assert refusal(event.api.get(f"/v1/games/{game}/record")) == (403, "not_released")
    *_, undone, _, dealt = (
        one["data"]
        for one in event.api.events(game)
        if one["data"]["type"] in ("forfeit_undone", "deal_thrown_in", "dealt")
    )
    assert (set(undone), dealt["hands"]) == ({"type", "commitment"}, [None, None])
    event.play(table)
    assert ok(event.api.get(f"/v1/games/{game}/audit"))["verification"]["verified"]
    assert len(ok(event.api.get(f"/v1/games/{game}/replay"))["deals"]) >= 3
    event.assert_verifies()
    event.forfeit(event.next_round()[0], 1)
    event.assert_verifies()


@VENUES
def test_a_next_round_that_has_not_begun_is_taken_back(server, venue):
    event = Evening(server, 2, **venue, rounds=2, auto_advance=True).start()
    table = event.table(1)
    event.forfeit(table, 1)
    early = event.table(2)
    ok(event.undo(table))
    assert (event.view()["round"], event.api.view(early["game"])["status"]) == (1, "aborted")
    event.forfeit(table, 2)
    again = event.table(2)
    commitments = [event.api.events(one["game"])[0]["data"]["commitment"] for one in (early, again)]
    assert commitments[0] != commitments[1]
    event.forfeit(again, 2)
    event.assert_verifies()


@VENUES
def test_a_tournament_that_finished_with_a_forfeit_goes_on(server, venue):
    event = Evening(server, 2, format="knockout", **venue, auto_advance=True).start()
    final = event.table(1)
    event.forfeit(final, 2)
    wait_until(lambda: event.view()["status"] == "finished")
    ok(event.undo(final))
    assert event.view()["status"] == "playing"
    event.forfeit(final, 1)
    wait_until(lambda: event.view()["status"] == "finished")
    assert event.ranking() == [2, 1]
    event.assert_verifies()


def test_a_round_whose_key_was_shown_is_redrawn_with_a_later_key(sqlite_server):
    event = Evening(sqlite_server, 4, format="knockout", **ONLINE).start()
    semi, other = event.tables()
    event.forfeit(semi, 1)
    event.forfeit(other, 3)
    event.forfeit(final := event.next_round()[0], 4)
    event.forfeit(semi, 4, move=True)
    assert event.meetings(2) == [[2, 4]]
    ok(event.undo(final))
    assert event.meetings(2) == [[1, 2]]
    assert event.items("events")[-1]["data"]["tables"][0]["key"] == 3
    event.play(event.table(2))
    event.assert_verifies()


def test_once_the_next_round_has_begun_the_forfeit_can_still_be_moved(server):
    event = Evening(server, 2, **REAL_CARDS | TWO_DEALS, rounds=2).start()
    table = event.table(1)
    event.forfeit(table, 1)
    ok(event.slip(event.next_round()[0], points=[7, 6]))
    assert refusal(event.undo(table)) == (409, "already_begun")
    assert refusal(event.try_forfeit(table, 2)) == (409, "game_over")
    event.forfeit(table, 2, move=True)
    result = event.table(1)["result"]
    assert (result["scores"], result["defaulted"]) == ([0, 0], [entrants(table).index(2)])
    assert event.ranking() == [1, 2]
    event.assert_verifies()


def percentages(event):
    return {line["entrant"]: line["percentage"] for line in event.items("standings")}


def test_in_duplicate_under_embargo_the_table_plays_on_with_its_cards(server):
    event = Evening(server, 8, **DUPLICATE, turn_seconds=None).start()
    table, other = event.tables()
    player = event.seated(table)[0]
    hand = player.view(table["game"])["hand"]
    event.forfeit(table, entrants(table)[0])
    assert [one["forfeited"] for one in event.organizer.items(f"{event.path}/tables")] == [
        True,
        False,
    ]
    ok(event.undo(table))
    assert player.view(table["game"])["hand"] == hand
    event.take_all_tricks(other)
    assert event.items("rounds")[0]["status"] == "playing"
    event.take_all_tricks(table)
    assert set(percentages(event).values()) == {50}
    event.assert_verifies()


@pytest.mark.parametrize("broadcast", [False, True])
def test_duplicate_cards_that_are_out_are_not_played_but_the_forfeit_moves(server, broadcast):
    event = Evening(server, 8, **DUPLICATE, turn_seconds=None, broadcast=broadcast).start()
    table, other = event.tables()
    wronged, absent = entrants(table)[:2]
    event.forfeit(table, wronged)
    if broadcast:
        assert reason(event.undo(table)) == (409, "cards_shown")
    event.take_all_tricks(other)
    assert percentages(event)[wronged] == 0
    assert reason(event.undo(table)) == (409, "cards_shown")
    event.forfeit(table, absent, move=True)
    assert [percentages(event)[one] for one in (wronged, absent)] == [60, 0]
    event.assert_verifies()


def test_duplicate_with_real_cards_is_reopened_after_its_round_has_closed(server):
    event = Evening(server, 12, **DUPLICATE, venue="in_person").start()
    first, second, third = event.tables()
    ok(event.slip(second, tricks=[3, 10, 0, 0]))
    for table in first, third:
        event.forfeit(table, entrants(table)[0])
    event.view()
    for table in first, third:
        ok(event.undo(table))
    ok(event.slip(first, tricks=[7, 6, 0, 0]))
    event.assert_verifies()
    ok(event.slip(second, deal=1, tricks=[7, 6, 0, 0]))
    ok(event.slip(third, tricks=[7, 6, 0, 0]))
    assert set(percentages(event).values()) == {50}
    event.assert_verifies()


@pytest.mark.parametrize("deals_before", [0, 1], ids=["unrated_forfeit", "rated_forfeit"])
def test_ratings_forget_an_undone_forfeit_and_count_the_game_that_is_played(server, deals_before):
    event = Evening(server, 2, **REAL_CARDS | TWO_DEALS).start()
    table = event.table(1)
    player = event.seated(table)[0]

    def record():
        ratings = ok(event.api.get(f"/v1/players/{player.id}"))["ratings"]
        return [(one["games"], one["wins"]) for one in ratings]

    for _ in range(deals_before):
        ok(event.slip(table, points=[7, 6]))
    event.forfeit(table, entrants(table)[0])
    wait_until(lambda: record() == [(1, 0)] * deals_before)
    ok(event.undo(table))
    wait_until(lambda: record() == [])
    for _ in range(2 - deals_before):
        ok(event.slip(table, points=[7, 6]))
    wait_until(lambda: record() == [(1, 1)])


def test_ratings_follow_a_forfeit_that_is_moved(sqlite_server):
    event = Evening(sqlite_server, 2, **REAL_CARDS | TWO_DEALS).start()
    table = event.table(1)
    ok(event.slip(table, points=[7, 6]))
    event.forfeit(table, entrants(table)[0])
    event.forfeit(table, entrants(table)[1], move=True)
    profile = f"/v1/players/{event.seated(table)[0].id}"
    wait_until(lambda: [one["wins"] for one in ok(event.api.get(profile))["ratings"]] == [1])


def test_a_deserted_table_is_reopened_once_a_withdrawal_is_undone(sqlite_server):
    event = Evening(sqlite_server, 2, **REAL_CARDS).start()
    table = event.table(1)
    for player in event.players.values():
        ok(player.delete(f"{event.path}/entries/{player.id}"))
    wait_until(lambda: event.table(1)["result"])
    assert reason(event.undo(table)) == (422, "table_deserted")
    ok(event.post(f"entries/{player.id}/reinstate"))
    ok(event.undo(table))
    assert event.table(1)["status"] == "playing"


@VENUES
def test_a_substitute_who_came_while_the_table_stood_forfeited_takes_the_seat(sqlite_server, venue):
    event = Evening(sqlite_server, 2, **venue).start()
    table, reserve = event.table(1), sqlite_server.api.register()
    event.forfeit(table, entrants(table)[0])
    ok(event.post("substitutions", player=table["seats"][0]["player"], substitute=reserve.id))
    ok(event.undo(table))
    assert reserve.view(table["game"])["you"] == 0
    event.forfeit(table, entrants(table)[1])
    event.assert_verifies()


def test_only_a_forfeit_that_counts_is_undone_and_a_retry_does_no_harm(sqlite_server):
    event = Evening(sqlite_server, 2, **REAL_CARDS).start()
    table = event.table(1)
    assert reason(event.undo(table)) == (422, "not_forfeited")
    event.forfeit(table, 1)
    ok(event.undo(table))
    ok(event.undo(table))
    event.forfeit(table, 2)
    event.rule(table["game"], {"type": "void"})
    assert reason(event.undo(table)) == (422, "forfeit_overruled")


def test_a_player_hears_of_their_turn_after_the_forfeit_is_undone(sqlite_server):
    event = Evening(sqlite_server, 2, **ONLINE).start()
    table = event.table(1)
    players = event.seated(table)
    player = players[players[0].view(table["game"])["to_act"][0]]
    with player.stream("/v1/me/stream") as frames:
        kinds = (frame.data["type"] for frame in frames)
        assert "your_turn" in kinds
        event.forfeit(table, 1)
        assert "game_ended" in kinds
        ok(event.undo(table))
        assert "your_turn" in kinds


def test_a_broadcast_keeps_the_new_secret_and_the_new_deal_to_itself(sqlite_server):
    event = Evening(sqlite_server, 2, **ONLINE | TWO_DEALS, broadcast=True).start()
    table = event.table(1)
    game = f"/v1/games/{table['game']}"
    event.forfeit(table, 1)
    ok(event.undo(table))
    event.play(table, until=lambda view: view["sheet"])
    in_play = event.api.view(table["game"])["deal"]["number"]
    shown = wait_until(
        lambda: (
            '"deal_scored"' in (text := event.api.get(f"{game}/broadcast/playback").text) and text
        )
    )
    event.play(table)
    assert event.api.events(table["game"])[-1]["data"]["secret"] not in shown
    assert f'"type":"dealt","number":{in_play}' not in shown
    assert f'"type":"dealt","number":{in_play - 1}' in shown


@pytest.mark.parametrize("ended_again", [False, True])
def test_an_export_does_not_go_on_past_a_table_that_was_reopened(sqlite_server, ended_again):
    event = Evening(sqlite_server, 2, **ONLINE).start()
    table, export = event.table(1), f"{event.path}/export"
    event.forfeit(table, 1)
    *_, before, game, _ = map(json.loads, event.api.get(export).content.splitlines())
    ok(event.undo(table))
    if ended_again:
        event.forfeit(table, 2)
    going_on = event.api.get(export, params={"cursor": before["cursor"]})
    assert reason(going_on) == (400, "table_reopened")
    assert event.api.get(export, params={"cursor": game["cursor"]}).json()["type"] == "end"
