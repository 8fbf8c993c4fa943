"""Every place that shows a score shows the official one, and says why the game ended so."""

import asyncio
import re
from xml.etree import ElementTree

import pytest

from service.storage.database import open_database
from tests.harness import BOT, ME, OPEN, ok, play_out, wait_until
from tests.service.features.directors.club import Table
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event

PENALTY = {"type": "penalty", "seat": 1, "points": 2}
VOID = {"type": "void"}
ON_AIR = DUPLICATE | {"deals_per_round": 2, "broadcast": True, "turn_seconds": None}


def plain(text):
    return re.sub("<script.*</script>|[\u2068\u2069]", "", text)


def picture(reader, game):
    drawn = ElementTree.fromstring(reader.get(f"/v1/games/{game}/picture").content)
    return plain(" ".join(drawn.itertext()))


def case_file(reader, game, dispute):
    return plain(reader.get(f"/v1/games/{game}/disputes/{dispute['seq']}/case").text)


def dispute(player, game, event=3):
    body = {"event": event, "statement": "No."}
    return ok(player.post(f"/v1/games/{game}/disputes", json=body))


def listed(reader, game, **query):
    (found,) = (one for one in reader.items("/v1/games", **query) if one["id"] == game)
    return found


def on_air(event, table):
    return ok(event.api.get(f"{event.path}/broadcast"))["tables"][table["number"] - 1]


def test_a_claim_that_is_settled_in_play_changes_the_running_total(sqlite_server):
    table = Table(sqlite_server, hands=2)
    claim = table.view()["seq"] + 1
    table.claim(0, 12)
    before = table.view()["seq"]
    table.rule(remedy={"type": "settle_claim", "claim": claim, "tricks": 11})
    view = table.view()
    assert (view["scores"], view["official_scores"]) == ([12, 1, 12, 1], [11, 2, 11, 2])
    assert (view["official_result"], view["ending"]) == (None, None)
    assert table.view(at=before)["official_scores"] == [12, 1, 12, 1]
    assert f"{table.players[0].name} · 11" in picture(table.visitor, table.id)


def test_a_listed_game_follows_each_ruling(server):
    table = Table(server)
    table.claim(0, 7)

    def shown():
        game = listed(table.visitor, table.id, player=table.players[0].id)
        told = [game[name] for name in ("rated", "official_result", "ending")]
        assert told == [table.view()[name] for name in ("rated", "official_result", "ending")]
        return game["rated"], (game["official_result"] or {}).get("places"), game["ending"]

    assert shown() == (True, [1, 2, 1, 2], {"reason": "played_out", "seats": []})
    table.rule(remedy={"type": "set_result", "scores": [1, 5, 1, 5]})
    assert shown() == (True, [2, 1, 2, 1], {"reason": "set_by_director", "seats": []})
    void = table.rule(remedy=VOID)
    assert shown() == (False, None, {"reason": "void", "seats": []})
    table.rule(supersedes=void["seq"])
    assert shown() == (True, [2, 1, 2, 1], {"reason": "set_by_director", "seats": []})


def test_a_list_tells_no_result_of_a_table_under_embargo(sqlite_server):
    event = Event(sqlite_server, 8, **DUPLICATE).start()
    fast, slow = event.tables()
    event.take_all_tricks(fast)

    def result_for(reader):
        game = listed(reader, fast["game"], tournament=event.id)
        return game["official_result"], game["ending"]

    assert result_for(event.api) == result_for(event.seated(slow)[0]) == (None, None)
    assert result_for(event.seated(fast)[0])[0]["scores"] == [13, 0, 13, 0]
    event.take_all_tricks(slow)
    wait_until(lambda: result_for(event.api)[0])


def game_with_a_leaver(api):
    stayer, leaver = api.register(), api.register()
    seats = [ME, OPEN, BOT, BOT]
    game = stayer.create("trumps", options={"hands": 1}, seats=seats, on_leave="bot")["id"]
    leaver.sit(game)
    leaver.act(game, {"type": "resign"})
    play_out(game, [stayer])
    return game, stayer, leaver


def test_a_leaver_keeps_their_name_and_the_game_stays_on_their_profile(api):
    game, stayer, leaver = game_with_a_leaver(api)
    for shown in (api.view(game), listed(api, game, player=leaver.id)):
        assert shown["ending"] == {"reason": "left", "seats": [1]}
        assert shown["seats"][1]["leaver"] == {"player": leaver.id, "name": leaver.name}
        assert (shown["seats"][1]["player"], shown["seats"][1]["bot"]) == (None, "club")
    why = f"{leaver.name} left, and is placed last."
    assert why in picture(api, game)
    assert why in case_file(api, game, dispute(stayer, game))
    assert game in leaver.get(f"/v1/players/{leaver.id}/export").text
    assert plain(api.view(game, explain=True)["prompt"]["text"]) == why
    ok(leaver.delete("/v1/me"))
    assert api.view(game)["seats"][1]["leaver"] == {"player": leaver.id, "name": None}


@pytest.mark.deep(except_for="postgres")
def test_games_that_ended_before_the_upgrade_are_listed_with_their_results(serve, store):
    server = serve(store)
    game, _, leaver = game_with_a_leaver(server.api)
    right = listed(server.api, game, player=leaver.id)

    async def as_an_older_release_left_it():
        async with open_database(store.database_url, store.data_dir) as db:
            await db.execute("UPDATE games SET official = NULL")
            await db.execute("UPDATE seats SET player = NULL WHERE kind = 'bot'")

    asyncio.run(as_an_older_release_left_it())
    assert listed(server.api, game) == right
    asyncio.run(as_an_older_release_left_it())
    server.restart()
    assert wait_until(lambda: server.api.items("/v1/games", player=leaver.id)) == [right]


def test_a_broadcast_follows_the_rulings_on_its_open_deals_and_no_others(sqlite_server):
    event = Event(sqlite_server, 8, **ON_AIR).start()
    fast, slow = event.tables()
    for table in (fast, fast, slow):
        event.take_all_tricks(table)
    event.rule(fast["game"], {"type": "adjust_score", "deal": 1, "points": [9, 4, 9, 4]})
    event.rule(fast["game"], {"type": "adjust_score", "deal": 2, "points": [7, 6, 7, 6]})
    event.rule(fast["game"], PENALTY | {"deal": 2})
    assert on_air(event, fast)["scores"] == [9, 4, 9, 4]
    event.rule(fast["game"], {"type": "set_result", "scores": [15, 10, 15, 10]})
    shown = on_air(event, fast)
    assert (shown["scores"], shown["official_result"], shown["ending"]) == (
        [9, 4, 9, 4],
        None,
        None,
    )

    event.take_all_tricks(slow)
    shown = on_air(event, fast)
    assert shown["scores"] == shown["official_result"]["scores"] == [15, 10, 15, 10]
    event.rule(slow["game"], VOID)
    shown = on_air(event, slow)
    assert (shown["scores"], shown["ending"]["reason"]) == ([0] * 4, "void")


def test_a_ruling_does_not_bring_a_score_past_the_broadcasts_delay(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES, broadcast=True, broadcast_delay=600).start()
    (table,) = event.tables()
    event.take_all_tricks(table)
    event.rule(table["game"], PENALTY)
    event.rule(table["game"], {"type": "set_result", "scores": [1, 5]})
    shown = on_air(event, table)
    assert (shown["scores"], shown["official_result"], shown["ending"]) == ([0, 0], None, None)


def test_a_case_file_says_that_an_appeal_was_withdrawn(sqlite_server):
    table = Table(sqlite_server)
    first = table.dispute()
    appeal = table.dispute(1, event=table.rule(dispute=first["seq"], remedy=PENALTY)["seq"])
    assert "is still open" in case_file(table.visitor, table.id, first)
    ok(table.try_withdraw(1, appeal))
    page = case_file(table.visitor, table.id, first)
    assert f"{table.players[1].name} withdraws appeal {appeal['seq']}." in page
    assert "is still open" not in page


@pytest.mark.parametrize(
    ("remedy", "words"), [(PENALTY, "a penalty of 2 in deal 2"), (VOID, "voided the game")]
)
def test_a_case_file_lists_every_ruling_that_its_totals_include(sqlite_server, remedy, words):
    table = Table(sqlite_server, hands=2)
    opened = table.dispute(event=table.view()["seq"])
    table.claim(0, 7)
    table.rule(remedy=remedy)
    assert words in case_file(table.visitor, table.id, opened)


def test_after_a_redeal_a_duplicate_deal_is_still_named_by_its_board(sqlite_server):
    event = Event(sqlite_server, 8, **ON_AIR).start()
    table, other = event.tables()
    game, player = table["game"], event.seated(table)[0]
    event.rule(game, {"type": "redeal"})
    event.take_all_tricks(table)
    view = player.view(game)
    assert (view["deal"]["number"], view["boards"]) == (3, [1, 1, 2])
    assert "Deal 2" in picture(player, game)
    opened = dispute(player, game, view["seq"])
    event.take_all_tricks(table)
    event.rule(game, {"type": "adjust_score", "deal": 3, "points": [7, 6, 7, 6]})
    for _ in range(2):
        event.take_all_tricks(other)
    wait_until(lambda: player.view(game)["released"])
    page = case_file(player, game, opened)
    assert ("Deal 2, just before" in page, "points of deal 2" in page) == (True, True)
    assert not re.search("[Dd]eal 3|number 3", page)
    assert "points of deal 2" in ok(player.get(f"/v1/games/{game}/audit"))["findings"][-1]["detail"]
    assert (on_air(event, table)["deals"], on_air(event, table)["boards"]) == (3, 2)


@pytest.mark.deep(except_for="postgres")
def test_overturning_a_ruling_that_let_another_stand_ends_its_remedy(server):
    table = Table(server)
    table.claim(0, 7)
    first = table.rule(remedy=PENALTY)
    stands = table.rule(verdict="dismissed", dispute=table.dispute(1, event=first["seq"])["seq"])
    appeal = table.dispute(1, event=stands["seq"])
    last = table.rule(dispute=appeal["seq"], supersedes=stands["seq"])
    assert table.view()["official_result"]["scores"] == [7, 6, 7, 6]
    rulings = table.visitor.items(f"{table.path}/rulings")
    assert [one["superseded_by"] for one in rulings] == [last["seq"], last["seq"], None]
    assert ok(table.get(table.visitor, "audit"))["verification"]["verified"]


def test_the_other_side_reads_a_dispute_about_a_deal_that_is_over_at_once(sqlite_server):
    table = Table(sqlite_server, hands=2)
    claim = table.view()["seq"] + 1
    table.claim(0, 13)
    opened = table.dispute(1, event=claim, private=False)
    reply = {"statement": "I had them all."}
    ok(table.players[0].post(f"{table.path}/disputes/{opened['seq']}/replies", json=reply))

    def reads(reader):
        (seen,) = reader.items(f"{table.path}/disputes")
        return [one["statement_state"] == "shown" for one in (seen, *seen["replies"])]

    assert reads(table.players[0]) == reads(table.players[1]) == [True, True]
    # Words that were written during the next deal could tell a partner its cards.
    assert (reads(table.players[2]), reads(table.players[3])) == ([True, False], [False, True])
    assert reads(table.visitor) == [False, False]


def test_the_other_side_reads_a_dispute_while_its_deal_is_reviewed(sqlite_server):
    table = Table(sqlite_server, options={"enforcement": "table"})
    claim = table.view()["seq"] + 1
    table.claim(0, 13)
    table.dispute(1, event=claim)
    states = [one.items(f"{table.path}/disputes")[0]["statement_state"] for one in table.players]
    assert states == ["shown", "shown", "shown", "sealed"]


def test_a_forfeit_that_follows_a_withdrawal_is_not_said_to_be_a_directors(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES).start()
    (table,) = event.tables()
    game, (ann, ben) = table["game"], event.seated(table)
    opened = dispute(ann, game, ann.view(game)["seq"])
    ok(ben.delete("/v1/me"))
    wait_until(lambda: ann.view(game)["released"])
    (finding,) = ok(ann.get(f"/v1/games/{game}/audit"))["findings"]
    assert finding["detail"] == "The game was forfeited by seat 1, who left the tournament."
    assert "Erased player forfeited, and is placed last." in case_file(ann, game, opened)


@pytest.mark.deep(except_for="sqlite")
def test_a_renamed_player_has_the_new_name_on_the_leaderboard(serve, store):
    server = serve(store)
    table = Table(server)
    table.claim(0, 13)
    ann = table.players[0]

    def names():
        return [row["name"] for row in ok(server.api.get("/v1/leaderboards/trumps"))["items"]]

    wait_until(lambda: ann.name in names())
    ok(ann.patch(f"/v1/players/{ann.id}", json={"name": "Ann Again"}))
    assert "Ann Again" in names()
