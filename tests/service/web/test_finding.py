"""Finding players, bringing a partner, and filling a table with house bots, on a phone."""

from playwright.sync_api import expect

from tests.harness import ok
from tests.service.web.browsing import PHONE, button, confirm


def test_a_friend_follows_the_link_and_both_pages_follow_a_move_to_another_table(api, visit):
    ann, bob, cat, dan = (api.register() for _ in range(4))
    terms = {"ruleset": "trix", "options": {"partners": True}, "turn_seconds": 60}
    for one, other in (cat, dan), (dan, cat):
        asked = terms | {"on_leave": "bot", "partner": other.id}
        game = ok(one.post("/v1/matchmaking", json=asked))["id"]
    anns = visit("/", ann, size=PHONE, tolerate=["400"])
    button(anns, "Bring a partner").click()
    anns.get_by_label("Partner's name").fill(ann.name)
    anns.get_by_label("Partner's name").press("Enter")
    expect(anns.get_by_text("That is your own name")).to_be_visible()
    anns.get_by_label("Partner's name").fill(bob.name)
    confirm(anns)
    link = anns.get_by_label("Send your partner this link").input_value()

    bobs = visit(link[link.index("/games/") :], bob, size=PHONE)
    expect(button(bobs, "Sit here")).to_have_count(0)
    button(bobs, f"Play as the partner of {ann.name}").click()
    for page in (anns, bobs):
        page.wait_for_url(f"**/games/{game}*")
    assert [seat["player"] for seat in ann.view(game)["seats"]] == [cat.id, ann.id, dan.id, bob.id]


def test_the_maker_of_a_table_adds_a_bot_and_takes_it_out(api, visit):
    ann = api.register()
    game = ann.create("trumps")["id"]
    page = visit(f"/games/{game}", ann, size=PHONE)
    button(page, "Add a bot").first.click()
    expect(page.get_by_text("A game with a house bot is not rated.")).to_be_visible()
    confirm(page)
    expect(button(page, "Remove")).to_be_visible()
    button(page, "Remove").click()
    expect(button(page, "Add a bot")).to_have_count(3)
    assert ann.view(game)["rated"] is True
