"""A player whose page was closed while the clock ran."""

from playwright.sync_api import expect

from tests.harness import wait_until
from tests.service.features.games.test_away import clocked_game, playing_at_once
from tests.service.web.browsing import PHONE, button


def test_a_player_who_was_away_is_told_and_comes_back_with_one_tap_or_two(visit, api):
    ann, bob = api.register(), api.register()
    game = clocked_game(ann, bob)
    with playing_at_once(bob, game):
        wait_until(lambda: api.view(game)["seats"][0]["away"], seconds=20)
        page = visit(f"/games/{game}", ann, size=PHONE)
        expect(page.get_by_text("your turns are being played for you")).to_be_visible()
        expect(page.locator("[data-seat='0']")).to_contain_text("Away")
        button(page, "I am back").dblclick()
        expect(button(page, "I am back")).to_be_hidden()
    assert [e["data"]["type"] for e in ann.events(game)].count("seat_back") == 1
    bob.act(game, {"type": "resign"})
