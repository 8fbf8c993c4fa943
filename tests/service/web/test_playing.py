import re

import pytest
from playwright.sync_api import expect

from tests.harness import BOT, ME, OPEN
from tests.harness.client import new_name
from tests.service.web.browsing import (
    PHONE,
    button,
    cards,
    expect_seq,
    join_as,
    seq_after,
    shown_seq,
)
from tests.service.web.games import SUITS, play, seqs_of, trumps

GAME_PAGE = re.compile(r"/games/(\w+)")
OWN_TURN = "button.card.legal, .choices button"


def start(page):
    button(page, "Start the game").click()


def game_of(page):
    page.wait_for_url(GAME_PAGE)
    return GAME_PAGE.search(page.url)[1]


def card(page, code):
    return page.locator(f"button[data-card='{code}']")


@pytest.mark.deep
def test_a_newcomer_plays_a_kingdom_of_trix_by_clicking(api, visit):
    page, name = visit("/"), new_name()
    page.get_by_role("link", name="Choose a game").click()
    page.get_by_role("radio", name="Trix 4 players").check()
    page.get_by_text("Options and house rules").click()
    page.get_by_label("Kingdoms").select_option("1")
    start(page)
    join_as(page, name)
    game = game_of(page)

    clicks = 0
    move = page.locator(".choices button").or_(
        page.locator("button.card.legal:not([aria-pressed])")
    )
    while True:
        move.or_(page.locator(".plaque")).first.wait_for()
        if not move.count():
            break
        seq = shown_seq(page)
        move.first.click()
        clicks += 1
        seq_after(page, seq)

    view = api.view(game)
    contracts = {row["contract"] for row in view["sheet"]}
    assert contracts == {"king_of_hearts", "queens", "diamonds", "tricks", "trix"}
    assert (view["status"], view["seats"][0]["name"]) == ("finished", name)
    moves = {e["at"] for e in api.events(game, after=2) if e["by"]["type"] == "player"}
    assert len(moves) == clicks
    totals = page.get_by_role("row", name="Total").get_by_role("cell")
    expect(totals).to_have_text([str(n).replace("-", "\N{MINUS SIGN}") for n in view["scores"]])


@pytest.mark.deep
def test_a_game_is_begun_and_played_by_keyboard_alone(api, visit):
    page = visit("/")
    keys = page.keyboard

    def tab_to(selector):
        for _ in range(30):
            keys.press("Tab")
            if page.locator(selector).and_(page.locator(":focus-visible")).count():
                return
        raise AssertionError(f"Tab does not reach {selector}")

    tab_to("button:text('Play Trumps now')")
    keys.press("Enter")
    expect(page.get_by_label("Your name")).to_be_focused()
    keys.type(new_name())
    keys.press("Enter")
    game = game_of(page)
    page.locator(OWN_TURN).first.wait_for()
    tab_to(OWN_TURN)

    chosen = []
    for _ in range(13):
        focused = page.locator("button.card.legal:focus")
        focused.wait_for()
        keys.press("ArrowLeft")
        chosen.append(focused.get_attribute("data-card"))
        seq = shown_seq(page)
        keys.press("Enter")
        seq_after(page, seq)
    expect(page.locator(".plaque")).to_contain_text("won with")
    plays = (e["data"] for e in api.events(game) if e["data"]["type"] == "card_played")
    assert [one["card"] for one in plays if one["seat"] == 0] == chosen


def test_only_legal_cards_can_be_played_and_each_has_a_name(api, visit):
    ann, bob = api.register(), api.register()
    game = trumps(ann, seats=[ME, OPEN, ME, ME])
    bob.sit(game)
    play(ann, game, "AS")
    page = visit(f"/games/{game}", bob, size=PHONE)
    hand = page.locator(".bottom .hand")
    expect(hand.get_by_role("button")).to_have_accessible_name("2 of spades")
    expect(hand.get_by_role("img", name="queen of hearts")).to_have_class(re.compile("barred"))
    expect(page.get_by_role("img", name="ace of spades, played by")).to_be_visible()
    expect(page).to_have_title(re.compile("Your turn"))


@pytest.mark.deep
def test_a_complete_trick_stays_on_the_table_before_the_next_is_led(api, visit):
    ann = api.register()
    game = trumps(ann)
    play(ann, game, "AS", "2S", "2D")
    page = visit("/account", pace="steady")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(f"/games/{game}")
    page.locator(".table").wait_for()

    latest = play(ann, game, "2C", "AC")["seq"]
    (won,) = seqs_of(ann.events(game), "trick_won")
    while shown_seq(page) < won:
        page.clock.run_for(50)
    page.clock.run_for(1000)
    assert cards(page, ".trick") == {"AS", "2S", "2D", "2C"}
    while shown_seq(page) < latest:
        page.clock.run_for(200)
    assert cards(page, ".trick") == {"AC"}
    expect(page.locator(".facts .last .mention")).to_have_count(4)


def test_a_friend_joins_a_private_game_by_its_link(api, visit):
    host = visit("/play?ruleset=trumps-individual", api.register())
    host.get_by_role("combobox", name="Players").select_option("2")
    host.get_by_label("Seat 2", exact=False).first.select_option("open")
    host.get_by_label("Private").check()
    start(host)
    link = host.get_by_label("Send friends this link").input_value()
    assert api.get(f"/v1/games/{game_of(host)}").status_code == 404

    friend, name = visit(link), new_name()
    button(friend, "Sit here").click()
    join_as(friend, name)
    for page in (host, friend):
        expect(page.locator(".bottom [data-card]")).to_have_count(26)
    expect(host.locator(".top .plate")).to_contain_text(name)
    assert not cards(host, ".bottom") & cards(friend, ".bottom")


@pytest.mark.deep
def test_a_friend_who_joins_keeps_their_hand_though_the_news_comes_first(api, visit):
    """The page was waiting for news as a visitor, and the answer to that has no hand in it."""
    game = trumps(api.register(), seats=[OPEN, ME, ME, ME])
    page = visit(f"/games/{game}")
    held = []
    page.route("**/seats", lambda route: held.append(route))
    button(page, "Sit here").click()
    with page.expect_request("**/seats"):
        join_as(page, new_name())
    with page.expect_request_finished(lambda request: "wait=" in request.url):
        while not held:
            page.evaluate("0")
        reply = held[0].fetch()
    held[0].fulfill(response=reply)
    expect(page.locator("button.card.legal")).to_have_count(13)


@pytest.mark.deep
def test_a_number_that_is_typed_is_kept_even_if_it_is_the_default_for_another_table(api, visit):
    page = visit("/play?ruleset=loo", api.register())
    page.get_by_role("combobox", name="Players").select_option("3")
    page.get_by_text("Options and house rules").click()
    page.get_by_role("spinbutton", name="Hands").fill("10")
    page.get_by_label("Unlimited").check()
    start(page)
    options = api.view(game_of(page))["options"]
    assert (options["players"], options["hands"], options["unlimited"]) == (3, 10, True)


def test_a_refused_form_says_why_and_keeps_what_was_typed(api, visit):
    page = visit("/play?ruleset=trumps", api.register(), tolerate=["400"])
    page.get_by_text("Options and house rules").click()
    for option in ("Target", "Hands"):
        page.get_by_role("spinbutton", name=re.compile(f"^{option}")).fill("3")
    start(page)
    expect(page.get_by_role("alert")).to_contain_text("target")
    expect(page.get_by_role("spinbutton", name=re.compile("^Hands"))).to_have_value("3")


@pytest.mark.deep
def test_play_carries_on_after_a_reload_and_after_the_server_was_down(serve, sqlite_store, visit):
    server = serve(sqlite_store)
    ann = server.api.register()
    game = trumps(ann)
    page = visit(f"/games/{game}", ann, site=server.url, tolerate=["net::ERR_"])
    card(page, "AS").click()
    card(page, "2S").wait_for()
    page.reload()
    card(page, "2S").wait_for()
    assert cards(page, ".bottom") == set(SUITS[1].split())

    server.kill()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    server.start()
    expect_seq(page, play(ann, game, "2S")["seq"])
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    card(page, "2D").click()
    expect(page.locator(".trick .card")).to_have_count(3)


def test_a_move_whose_reply_is_lost_is_made_once(api, visit):
    ann = api.register()
    game = trumps(ann, seats=[ME, BOT, BOT, BOT])
    page = visit(f"/games/{game}", ann, tolerate=["net::ERR_"])

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/actions?*", lose_reply, times=1)
    with page.expect_response("**/actions?*") as repeated:
        card(page, "AS").click()
    assert repeated.value.ok
    expect(page.locator(".bottom [data-card]")).to_have_count(12)
    assert len(ann.view(game)["hand"]) == 12
