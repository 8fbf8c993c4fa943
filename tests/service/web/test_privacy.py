"""The pages ask before they show a person's name, words or cards to more people."""

import pytest
from playwright.sync_api import expect

from tests.harness.client import new_name
from tests.service.features.directors.club import Table
from tests.service.features.imports.test_reports import PBN
from tests.service.features.tournaments.organising import SINGLES, Event
from tests.service.web.browsing import PHONE, button, confirm, drop, go, open_tab
from tests.service.web.test_tournaments import answer, change, dialog, link


def add_player(page, name):
    button(page, "Add a player").click()
    page.get_by_label("Name", exact=True).fill(name)
    button(page, "Next").click()


def test_a_stranger_is_entered_only_once_the_organiser_says_that_they_are_meant(server, visit):
    event, namesake = Event(server, **SINGLES), server.api.register(f"<b>{new_name()}")
    page = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE, tolerate=["409"])
    add_player(page, namesake.name.upper())
    expect(dialog(page, "Check the names")).to_contain_text("May be a stranger")
    button(page, "Enter them").click()
    question = dialog(page, "Are these your players?")
    expect(question.locator("li")).to_have_text([namesake.name.upper()])
    button(question, "Enter them").click()
    button(question, "Cancel").click()
    expect(page.locator("dialog .refusal")).to_contain_text("Nobody was entered")
    assert event.items("entries") == []

    button(page, "Enter them").click()
    question.get_by_label("the people I mean").check()
    button(question, "Enter them").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert [entry["player"] for entry in event.items("entries")] == [namesake.id]


@pytest.mark.deep
def test_an_organiser_who_plays_online_keeps_the_links_and_is_told_why(server, visit):
    event, (lee, late, reserve) = Event(server, **SINGLES), (new_name() for _ in range(3))
    event.enter(event.organizer)
    page = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE, tolerate=["403"])
    add_player(page, lee)
    button(page, "Enter them").click()
    links = dialog(page, "Sign-in links for the new players")
    address = links.get_by_label(lee).input_value()
    with page.expect_download() as saved:
        button(links, "Save as a file").click()
    assert saved.value.path().read_text() == f"{lee}\n{address}\n"
    page.emulate_media(media="print")
    expect(page.locator(".cut-outs").get_by_text(address)).to_be_visible()
    expect(links).to_be_hidden()
    page.emulate_media(media="screen")
    button(links, "Close").click()

    button(page, "Start").click()
    expect(page.locator("dialog")).to_contain_text("last chance to make sign-in links")
    confirm(page)
    expect(visit(address).locator("h1")).to_have_text(lee)
    open_tab(page, "Players")
    add_player(page, late)
    button(page, "Enter them").click()
    button(links, "Close").click()
    answer(page, "Lose these links?", "Cancel")
    button(links, "Copy").click()
    button(links, "Close").click()
    change(page, late, "Sign in a phone")
    expect(page.locator(".notice")).to_contain_text("would show you their cards")

    change(page, late, "Put in a substitute")
    page.get_by_label("Substitute's name").fill(reserve)
    page.get_by_label("They are new here").check()
    button(page, "Substitute").click()
    expect(visit(links.get_by_label(reserve).input_value()).locator("h1")).to_have_text(reserve)
    link(go(page, page.url), "Print").click()
    button(page, "Sign-in slips").click()
    expect(page.locator("main")).to_contain_text("a slip would show you their cards")


def test_a_dispute_and_its_appeal_are_for_the_table_unless_the_player_says_otherwise(server, visit):
    table = Table(server)
    table.claim(0, 13)
    page = visit(f"/games/{table.id}?tab=audit", table.players[1], size=PHONE)

    def write(opener, is_public=False):
        button(page, opener).click()
        expect(page.locator("dialog")).to_contain_text("players at this table and its directors")
        page.get_by_label("What went wrong?").fill("Ben cheats")
        if is_public:
            page.get_by_label("Let anyone who can see this game read it").check()
        confirm(page)
        return table.visitor.items(f"{table.path}/disputes")[-1]

    first = write("Dispute this moment")
    table.rule(dispute=first["seq"])
    disputes = [first, write("Appeal"), write("Dispute this moment", is_public=True)]
    assert [one["private"] for one in disputes] == [True, True, False]


def test_an_import_says_who_sees_it_and_a_private_one_can_be_shared(api, visit):
    page = visit("/audit", api.register(), size=PHONE)
    expect(page.locator("main")).to_contain_text("the names of the event and its players")
    drop(page, "club.pbn", PBN.decode())
    expect(page.locator("main")).to_contain_text("Only you and this site's admins can see")
    replay = link(page, "Replay").get_attribute("href")
    assert api.get(f"/v1{replay.partition('?')[0]}").status_code == 404
    button(go(page, replay), "Share").click()
    guest = visit(page.get_by_label("Link", exact=True).input_value(), size=PHONE)
    expect(guest.locator(".table")).to_be_visible()
