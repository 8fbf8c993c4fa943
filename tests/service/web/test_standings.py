"""The pages say what ranks level entrants apart, and promise only what the format allows."""

import io

from playwright.sync_api import expect

from service.features.publishing.folder import publish
from tests.harness import ok
from tests.service.features.tournaments.organising import SINGLES, Event
from tests.service.web.browsing import PHONE, button, confirm, open_tab


def test_the_standings_the_wall_and_the_archive_show_what_parts_level_entrants(
    visit, server, tmp_path
):
    event = Event(server, 4, **SINGLES, venue="in_person", rounds=1).start()
    played, forfeited = event.tables()
    ok(event.organizer.post(f"/v1/games/{played['game']}/slips", json={"scores": [20, 6]}))
    ok(event.post("forfeits", game=forfeited["game"], seat=1))
    publish(io.BytesIO(event.api.get(f"{event.path}/export").content), tmp_path)
    address = f"/tournaments/{event.id}"
    page = visit(address, size=PHONE)
    for elsewhere in (None, f"{address}?view=wall", (tmp_path / "index.html").as_uri()):
        if elsewhere:
            page.goto(elsewhere)
        expect(page.get_by_text("Ahead on score: 20 against 0")).to_be_visible()
        expect(page.get_by_text("Ahead for missing fewer games: 0 against 1")).to_be_visible()


def test_a_knockout_neither_promises_nor_offers_a_late_entry(visit, server):
    event = Event(server, 4, **SINGLES, venue="in_person", format="knockout")
    page = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE)
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_contain_text("A knockout takes no late arrivals")
    confirm(page)
    expect(page.get_by_role("tab", name="Tables")).to_be_visible()
    open_tab(page, "Players")
    expect(page.get_by_text("A substitute can take someone's place")).to_be_visible()
    expect(button(page, "Add a player")).to_have_count(0)
