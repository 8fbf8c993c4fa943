"""A back end's players, as the pages show them."""

from playwright.sync_api import expect

from tests.service.features.backends.seats import seats_for
from tests.service.features.directors.club import admin_of
from tests.service.web.browsing import PHONE, button


def test_two_of_one_name_are_shown_with_their_back_end_and_told_apart_by_seat(visit, server):
    studio = server.add_backend()
    players = [studio.provision(name="محمد") for _ in range(2)]
    game = studio.create("trumps-individual", seats=seats_for(*players))["id"]
    page = visit(f"/games/{game}", size=PHONE)
    for number in (1, 2):
        expect(page.get_by_text(f"محمد ({studio.name}) ({number})").first).to_be_visible()


def test_an_admin_is_told_why_such_a_player_gets_no_sign_in_link(visit, server):
    player = server.add_backend().provision()
    page = visit(f"/players/{player.id}", admin_of(server), size=PHONE, tolerate=["403"])
    button(page, "Make a sign-in link").click()
    expect(page.get_by_text("This account belongs to another app")).to_be_visible()
