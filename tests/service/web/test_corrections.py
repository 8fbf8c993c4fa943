"""Putting a result right on a phone, after the next round has been drawn."""

import pytest
from playwright.sync_api import expect

from tests.harness import ok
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
from tests.service.web.browsing import PHONE, button, confirm, open_tab
from tests.service.web.test_score_pad import OFFLINE

STANDS = "Its pairings stand: only this result and the standings change."


@pytest.fixture
def phone(visit):
    return lambda path, player, **how: visit(path, player, size=PHONE, **how)


def put_right(page, how, table=0):
    button(page, "Put right…").nth(table).click()
    button(page.locator("dialog"), how).click()
    return page.locator("dialog")


def correct_totals(page, table, winner):
    button(page, "Correct the final totals").click()
    for seat, total in zip(table["seats"], scores(table, winner), strict=True):
        page.get_by_label(seat["name"]).fill(str(total))
    button(page, "Save").dblclick()


def test_the_pad_warns_before_a_redraw_and_the_old_final_sends_its_players_on(server, phone):
    event, semi, final = wrong_final(server)
    finalist = event.seated(final)[entrants(final).index(2)]
    theirs = phone(f"/games/{final['game']}", finalist)
    page = phone(f"/games/{semi['game']}", event.organizer)
    correct_totals(page, semi, 1)
    asked = page.get_by_role("dialog", name="Save the correction?")
    expect(asked).to_contain_text("so that round will be drawn again")
    button(asked, "Cancel").click()
    assert event.meetings(2) == [[2, 4]]

    button(page, "Save").click()
    button(asked, "Save").click()
    expect(theirs.get_by_text("this table is no longer played")).to_be_visible()
    assert event.meetings(2) == [[1, 2]]
    call = theirs.get_by_role("link", name="Sit down at table 1")
    expect(call).to_have_attribute("href", f"/games/{event.table(2)['game']}")


@pytest.mark.deep
def test_each_ruling_form_says_what_stands_before_it_saves(server, phone):
    event, semi, final = wrong_final(server, options={"players": 2, "hands": 2})
    ok(event.slip(final, points=[7, 6]))
    pad = phone(f"/games/{semi['game']}", event.organizer)
    pad.get_by_text("Disputes, rulings and the record").click()
    button(pad, "Make a ruling").click()
    pad.get_by_label("Remedy").select_option("void")
    expect(pad.locator("dialog")).to_contain_text(STANDS)

    page = phone(f"/tournaments/{event.id}", event.organizer)
    page.get_by_role("combobox", name="Round").select_option("1")
    expect(button(page, "Put right…")).to_have_count(2)
    form = put_right(page, "Void the game")
    form.get_by_label("Reason").fill("They played the wrong game.")
    button(form, "Confirm").dblclick()
    expect(form).to_contain_text(STANDS)
    assert not event.table(1)["void"]
    confirm(page)
    expect(page.get_by_text("play has begun at these tables: 1.")).to_be_visible()


def test_a_swiss_organiser_is_offered_the_redraw(server, phone):
    event, table, winner = wrong_swiss_round(server)
    page, before = phone(f"/tournaments/{event.id}", event.organizer), event.meetings(2)
    expect(button(page, "Draw round 2 again")).to_have_count(0)
    event.win(table, winner)
    expect(button(page, "Draw round 2 again")).to_be_visible()
    button(page, "Draw round 2 again").click()
    expect(page.locator("dialog")).to_contain_text("These tables get other players: 1, ")
    confirm(page)
    expect(button(page, "Draw round 2 again")).to_have_count(0)
    assert event.meetings(2) != before


@pytest.mark.deep
def test_a_forfeit_is_undone_from_the_page_and_its_players_get_new_cards(server, phone):
    event = Evening(server, 2, **ONLINE).start()
    table = event.table(1)
    event.forfeit(table, 1)
    player = event.seated(table)[0]
    theirs = phone(f"/games/{table['game']}", player)
    page = phone(f"/tournaments/{event.id}", event.organizer)
    put_right(page, "Undo the forfeit")
    confirm(page)
    expect(page.get_by_text("Round 1 has 1 table still out")).to_be_visible()
    expect(theirs.locator(".game-head")).not_to_contain_text("Finished")
    for card in player.view(table["game"])["hand"]:
        expect(theirs.locator(f".table [data-card='{card}']").first).to_be_visible()

    event.play(table)
    audit = open_tab(phone(f"/games/{table['game']}", player), "Audit")
    expect(audit.locator(".verdict")).to_contain_text("Verified in your browser")


@pytest.mark.deep
def test_a_forfeit_that_cannot_be_undone_says_why_and_is_moved(server, phone):
    event = Evening(server, 4, format="knockout", **REAL_CARDS).start()
    semi, other = event.tables()
    event.forfeit(semi, 1)
    event.win(other, 2)
    event.win(event.next_round()[0], 2)
    page = phone(f"/tournaments/{event.id}", event.organizer, tolerate=["409"])
    page.get_by_role("combobox", name="Round").select_option("1")
    expect(button(page, "Put right…")).to_have_count(2)
    form = put_right(page, "Undo the forfeit")
    button(form, "Undo it").click()
    expect(form).to_contain_text("move a forfeit to another side")
    button(form, "Cancel").click()

    form = put_right(page, "Move the forfeit to another side")
    form.get_by_label(semi["seats"][entrants(semi).index(4)]["name"]).check()
    button(form, "Forfeit").click()
    expect(form).to_contain_text(STANDS)
    confirm(page)
    assert event.table(1)["result"]["defaulted"] == [entrants(semi).index(4)]


@pytest.mark.deep
def test_on_a_slow_line_no_tap_changes_a_correction_while_it_is_checked(server, phone):
    event, semi, _ = wrong_final(server)
    page, held = phone(f"/games/{semi['game']}", event.organizer), []
    page.route("**/draw/preview", lambda route: held.append(route))
    correct_totals(page, semi, 1)
    expect(page.get_by_text("Checking the later rounds…")).to_be_visible()
    cancel = button(page, "Cancel").bounding_box()
    page.mouse.click(cancel["x"] + 5, cancel["y"] + 5)
    (request,) = held
    request.continue_()
    confirm_correction = page.get_by_role("dialog", name="Save the correction?")
    with page.expect_response("**/slips*"):
        button(confirm_correction, "Save").click()
    assert event.meetings(2) == [[1, 2]]


@pytest.mark.deep
def test_an_organiser_who_plays_is_warned_at_her_own_table(server, phone):
    event, semi, final = organisers_wrong_final(server)
    ok(event.slip(final, scores=scores(final, 2)))
    page = phone(f"/games/{semi['game']}", event.organizer)
    correct_totals(page, semi, 1)
    expect(page.get_by_role("dialog", name="Save the correction?")).to_contain_text(STANDS)
    with page.expect_response("**/slips*"):
        confirm(page)
    assert event.table(1)["result"]["scores"] == scores(semi, 1)


@pytest.mark.deep
def test_a_slip_that_comes_in_behind_the_warning_is_not_replaced_unseen(server, phone):
    event, semi, _ = wrong_final(server)
    page = phone(f"/games/{semi['game']}", event.organizer)
    correct_totals(page, semi, 1)
    expect(page.get_by_role("dialog", name="Save the correction?")).to_be_visible()
    ok(event.slip(semi, scores=[2 * score for score in scores(semi, 4)]))
    expect(page.get_by_text("Somebody else has just written")).to_be_attached()
    confirm(page)
    expect(page.get_by_text("Somebody else has just written")).to_be_visible()
    assert event.meetings(2) == [[2, 4]]

    button(page, "Save").click()
    with page.expect_response("**/slips*"):
        confirm(page)
    assert event.meetings(2) == [[1, 2]]


@pytest.mark.deep
def test_a_line_that_never_answers_does_not_hold_a_correction_up(server, phone):
    event, semi, _ = wrong_final(server)
    page, held = phone(f"/games/{semi['game']}", event.organizer, tolerate=OFFLINE), []
    page.route("**/draw/preview", lambda route: held.append(route))
    correct_totals(page, semi, 1)
    expect(page.get_by_text("The later rounds could not be checked.")).to_be_visible()
    with page.expect_response("**/slips*"):
        confirm(page)
    assert (len(held), event.meetings(2)) == (1, [[1, 2]])


def test_a_side_that_is_ticked_forfeits_with_both_its_players(server, phone):
    conditions = {"ruleset": "trumps", "partnerships": "rotating", "venue": "in_person"}
    event = Evening(server, 4, **conditions).start()
    page = phone(f"/tournaments/{event.id}", event.organizer)
    put_right(page, "Forfeit: someone is absent").get_by_role("checkbox").first.check()
    confirm(page)
    assert event.table(1)["result"]["defaulted"] == [0, 2]


def test_a_forfeited_table_offers_no_scores_to_correct(server, phone):
    event = Evening(server, 2, **REAL_CARDS).start()
    event.forfeit(event.table(1), 1)
    page = phone(f"/tournaments/{event.id}", event.organizer)
    expect(button(page, "Put right…")).to_be_visible()
    expect(page.get_by_role("link", name="Score sheet")).to_be_visible()
