"""A correction reaches the round that was drawn from the wrong result."""

import io
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from tests.harness import ok, refusal, triomphe
from tests.service.features.tournaments.corrections import (
    ONLINE,
    REAL_CARDS,
    Evening,
    entrants,
    organisers_wrong_final,
    scores,
    wrong_final,
    wrong_swiss_round,
)


def test_a_semi_final_that_was_written_backwards_puts_its_winner_in_the_final(server):
    event, semi, final = wrong_final(server)
    assert event.meetings(2) == [[2, 4]]
    event.win(semi, 1)
    assert event.meetings(2) == [[1, 2]]
    assert event.draw() is None
    assert event.table(2)["game"] != final["game"]
    event.assert_verifies()
    event.win(event.table(2), 1)
    assert event.ranking()[:2] == [1, 2]
    event.assert_verifies()


def test_a_ruling_redraws_a_knockout_too_and_its_preview_says_so(server):
    event, semi, _ = wrong_final(server)
    remedy = {"type": "set_result", "scores": scores(semi, 1)}
    ruling = {"verdict": "upheld", "reason": "Backwards.", "remedy": remedy}
    path = f"/v1/games/{semi['game']}/rulings"
    preview = ok(event.organizer.post(path, json=ruling, params={"preview": True}))
    assert preview["draw"] == {"round": 2, "outcome": "redrawn", "tables": [1], "begun": []}
    assert event.meetings(2) == [[2, 4]]
    event.rule(semi["game"], remedy)
    assert event.meetings(2) == [[1, 2]]


def test_a_replaced_table_counts_for_nothing_and_its_players_are_sent_on(server):
    event, semi, final = wrong_final(server)
    event.win(semi, 1)
    new = event.table(2)["game"]
    old = event.api.view(final["game"])
    assert (old["status"], old["rated"], old["official_result"]) == ("aborted", False, None)
    for seat, player in zip(final["seats"], event.seated(final), strict=True):
        (own,) = player.items("/v1/me/tournaments")
        assert (own["table"] or {}).get("game") == (new if seat["entrant"] == 2 else None)
    assert refusal(event.slip(final, scores=[9, 4])) == (409, "game_over")
    remedy = {"type": "set_result", "scores": [9, 4]}
    ruling = {"verdict": "upheld", "reason": "-", "remedy": remedy}
    late = event.organizer.post(f"/v1/games/{final['game']}/rulings", json=ruling)
    assert refusal(late) == (409, "game_over")


def test_a_final_that_has_begun_stands_and_the_director_is_told_before_saving(server):
    event, semi, final = wrong_final(server, options={"players": 2, "hands": 2})
    right = {"scores": scores(semi, 1)}
    assert event.draw_if(semi, slip=right)["outcome"] == "redrawn"
    assert event.draw_if(semi, slip={"scores": [2 * n for n in scores(semi, 4)]}) is None
    waiting = {"points": [7, 6]}
    ok(event.seated(final)[0].post(f"/v1/games/{final['game']}/slips", json=waiting))

    stands = {"round": 2, "outcome": "stands", "tables": [1], "begun": [1]}
    assert (event.draw_if(semi, slip=right), event.draw()) == (stands, None)
    event.win(semi, 1)
    assert (event.meetings(2), event.draw()) == ([[2, 4]], stands)
    assert refusal(event.post("rounds/2/redraw")) == (409, "already_begun")
    event.assert_verifies()


def test_the_director_is_told_of_a_round_that_was_played_after_the_wrong_result(sqlite_server):
    event = Evening(sqlite_server, 8, format="knockout", **REAL_CARDS).start()
    quarter = event.table(1)
    for number in 1, 2:
        for table in event.tables(number):
            event.win(table, min(entrants(table)))
        event.next_round()
    told = event.draw_if(quarter, slip={"scores": scores(quarter, 8)})
    assert (told["round"], told["outcome"]) == (2, "stands")


def test_a_withdrawal_does_not_make_a_harmless_correction_redraw_the_round(sqlite_server):
    event, semi, final = wrong_final(sqlite_server)
    leaver = event.seated(final)[0]
    ok(leaver.delete(f"{event.path}/entries/{leaver.id}"))
    ok(event.slip(semi, scores=[2 * n for n in scores(semi, 4)]))
    assert event.table(2)["game"] == final["game"]


def test_a_final_is_taken_back_if_a_correction_leaves_one_finalist(sqlite_server):
    event = Evening(sqlite_server, 4, format="knockout", **REAL_CARDS).start()
    semi, other = event.tables()
    event.forfeit(semi, 4)
    event.win(other, 2)
    event.next_round()
    assert event.draw_if(semi, seats=[0, 1])["outcome"] == "taken_back"
    ok(event.post("forfeits", game=semi["game"], seats=[0, 1], move=True))
    assert (event.view()["round"], event.ranking()[0]) == (1, 2)
    event.assert_verifies()


def test_swiss_offers_the_redraw_and_tables_that_do_not_change_keep_their_games(server):
    event, table, winner = wrong_swiss_round(server)
    before = event.tables(2)
    assert ok(event.post("rounds/2/redraw"))["tables"] == 4
    event.win(table, winner)
    offer = event.draw()
    assert (offer["outcome"], event.tables(2)) == ("can_be_redrawn", before)
    kept = [one for one in before if one["number"] not in offer["tables"]]
    assert 0 < len(kept) < 4
    event.win(kept[0], entrants(kept[0])[0])

    ok(event.post("rounds/2/redraw"))
    after = event.tables(2)
    same = [
        old["number"] for old, new in zip(before, after, strict=True) if old["game"] == new["game"]
    ]
    assert (same, event.draw()) == ([one["number"] for one in kept], None)
    assert after[kept[0]["number"] - 1]["result"]

    right = Evening(server, 8, **REAL_CARDS).start()
    for one in right.tables():
        right.win(one, winner if winner in entrants(one) else min(entrants(one)))
    right.next_round()
    assert sorted(event.meetings(2)) == sorted(right.meetings(2))
    event.assert_verifies()


def test_only_the_open_round_is_redrawn(sqlite_server):
    event, *_ = wrong_swiss_round(sqlite_server)
    assert refusal(event.post("rounds/1/redraw")) == (409, "already_begun")
    for number in 0, 3:
        assert refusal(event.post(f"rounds/{number}/redraw")) == (404, "not_found")


def online_final(server, **conditions):
    event = Evening(server, 4, format="knockout", **ONLINE | conditions).start()
    semi, other = event.tables()
    event.forfeit(semi, 1)
    event.forfeit(other, 3)
    return event, semi, event.next_round()[0]


def hands(event, table):
    return [sorted(player.view(table["game"])["hand"]) for player in event.seated(table)]


def test_online_a_new_table_has_new_cards(server):
    event, semi, final = online_final(server)
    seen = hands(event, final)
    event.forfeit(semi, 4, move=True)
    new = event.table(2)
    assert sorted(entrants(new)) == [1, 2]
    assert not any(hand in seen for hand in hands(event, new))
    event.play(new)
    event.assert_verifies()


def test_online_a_table_has_begun_once_a_person_has_moved(sqlite_server):
    event, semi, final = online_final(sqlite_server)
    game, players = final["game"], event.seated(final)
    dispute = {"event": 1, "statement": "I lost my semi-final."}
    ok(players[0].post(f"/v1/games/{game}/disputes", json=dispute))
    seats = [entrants(semi).index(4)]
    assert event.draw_if(semi, seats=seats)["outcome"] == "redrawn"
    player = players[players[0].view(game)["to_act"][0]]
    player.act(game, player.view(game)["legal"][0])
    assert event.draw_if(semi, seats=seats)["outcome"] == "stands"


def test_a_private_event_gives_the_invite_of_a_new_table(sqlite_server):
    event = Evening(sqlite_server, format="knockout", visibility="private", **ONLINE)
    event.api = event.organizer
    invite = event.view()["invite"]
    for _ in range(4):
        event.enter(sqlite_server.api.register(), invite=invite)
    semi, other = event.start().tables()
    event.forfeit(semi, 1)
    event.forfeit(other, 3)
    event.next_round()
    event.forfeit(semi, 4, move=True)
    new = event.table(2)
    assert sqlite_server.api.view(new["game"], invite=new["invite"])["status"] == "playing"


@pytest.mark.deep(except_for="sqlite")
def test_a_redrawn_event_is_rebuilt_and_published(store, serve):
    event, semi, _ = wrong_final(serve(store))
    event.win(semi, 1)
    final = event.table(2)
    event.forfeit(final, 1)
    ok(event.undo(final))
    assert triomphe("rebuild", *store.flags).returncode == 0
    event.win(final, 1)
    assert event.ranking()[:2] == [1, 2]
    site = ZipFile(io.BytesIO(event.api.get(f"{event.path}/export?format=site").content))
    assert f'"id":"{final["game"]}"' in site.read("index.html").decode()


def test_one_who_has_withdrawn_does_not_get_a_second_line_as_a_substitute(server):
    event = Evening(server, 4, format="knockout", **REAL_CARDS).start()
    ann, *_, dev = event.players.values()
    ok(ann.delete(f"{event.path}/entries/{ann.id}"))
    refused = event.post("substitutions", player=dev.id, substitute=ann.id)
    assert (refused.status_code, refused.json()["reason"]) == (409, "substitute_has_a_line")
    assert len({line["players"][0]["player"] for line in event.items("standings")}) == 4


def test_a_slip_that_races_a_redraw_is_either_kept_or_refused(postgres_server, second_node):
    for _ in range(8):
        event, table, winner = wrong_swiss_round(postgres_server)
        event.win(table, winner)
        changing = event.table(2, event.draw()["tables"][-1])
        slips = f"/v1/games/{changing['game']}/slips"
        with ThreadPoolExecutor() as pool:
            redraw = pool.submit(event.post, "rounds/2/redraw")
            slip = pool.submit(event.organizer.on(second_node).post, slips, json={"scores": [9, 4]})
        assert {redraw.result().status_code, slip.result().status_code} == {200, 409}
        games = [one["game"] for one in event.tables(2)]
        assert (changing["game"] in games) == slip.result().is_success
        assert "aborted" not in {event.api.view(game)["status"] for game in games}


def test_a_winner_who_was_withdrawn_by_mistake_is_drawn_into_the_round_again(server):
    event = Evening(server, 8, format="knockout", **REAL_CARDS).start()
    for table in event.tables():
        event.win(table, min(entrants(table)))
    first = next(one["player"] for one in event.items("entries") if one["entrant"] == 1)
    ok(event.organizer.delete(f"{event.path}/entries/{first}"))
    event.next_round()
    assert event.meetings(2) == [[3, 4]]
    ok(event.post(f"entries/{first}/reinstate"))
    assert sorted(event.meetings(2)) == [[1, 4], [2, 3]]
    event.assert_verifies()


@pytest.mark.deep(except_for="postgres")
def test_in_other_formats_an_undone_withdrawal_offers_a_redraw(server):
    event = Evening(server, 4, format="round_robin", **REAL_CARDS).start()
    for table in event.tables():
        event.win(table, min(entrants(table)))
    player = next(iter(event.players))
    ok(event.organizer.delete(f"{event.path}/entries/{player}"))
    assert (len(event.next_round()), event.draw()) == (1, None)
    ok(event.post(f"entries/{player}/reinstate"))
    assert event.draw()["outcome"] == "can_be_redrawn"
    ok(event.post("rounds/2/redraw"))
    assert (len(event.tables(2)), event.draw()) == (2, None)
    event.assert_verifies()


def test_an_organiser_who_plays_previews_her_own_slip_and_no_forfeit(sqlite_server):
    event, semi, _ = organisers_wrong_final(sqlite_server)
    slip = {"scores": scores(semi, 1)}
    assert event.draw_if(semi, slip=slip)["outcome"] == "redrawn"
    assert refusal(event.post("draw/preview", game=semi["game"], seats=[0])) == (403, "forbidden")
    opponent = event.seated(semi)[entrants(semi).index(4)]
    asked = event.post("draw/preview", by=opponent, game=semi["game"], slip=slip)
    assert refusal(asked) == (403, "forbidden")


def test_an_organiser_who_plays_online_cannot_draw_herself_new_cards(server):
    event = Evening(server, 3, **ONLINE)
    event.enter(event.organizer)
    own = next(one for one in event.start().tables() if event.organizer in event.seated(one))
    (rival,) = (player for player in event.seated(own) if player is not event.organizer)
    ok(event.organizer.delete(f"{event.path}/entries/{rival.id}"))
    refused = event.post("rounds/1/redraw")
    assert (refused.status_code, refused.json()["reason"]) == (403, "plays_this_round")
    assert event.api.view(own["game"])["status"] == "playing"
    ok(event.post("rounds/1/redraw", by=server.add_player("admin")))
