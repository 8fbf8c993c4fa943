"""Signing out and erasure leave nothing of a player in the browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.harness import BOT, ME, Client, ok
from tests.service.features.accounts.test_sign_in import PASSWORD, join
from tests.service.features.directors.test_slips import GUESTS
from tests.service.web.browsing import PHONE, button, confirm, go, lose_replies
from tests.service.web.test_account import masthead, sign_in
from tests.service.web.test_score_pad import give, save

OF_THE_DEVICE = {"triomphe.pace", "triomphe.watcher"}
# Not `page.route`, which lets a request through if the page is left while it waits.
NO_SLIPS = """const send = fetch;
  fetch = (address, options) =>
    address.includes("/slips") ? Promise.reject(new TypeError()) : send(address, options);"""


def left_behind(page):
    stored = page.evaluate("({ ...localStorage })")
    return {key for key, value in stored.items() if value != "null"} - OF_THE_DEVICE


def end_session(device, by):
    ok(by.delete(f"/v1/me/tokens/{ok(device.get('/v1/me'))['token_id']}"))


def come_back_to(page):
    """The page then asks the server at once, and not at its next regular look."""
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")


def with_unsent_slip(visit, player):
    """A score pad whose slip cannot reach the server."""
    game = player.create("trumps", venue="in_person", seats=[ME, *GUESTS])["id"]
    page = visit("/", player, size=PHONE, tolerate=["ERR_FAILED", "401", "404"])
    page.add_init_script(NO_SLIPS)
    go(page, f"/games/{game}")
    give(page, "Tricks taken", Ayşe=4)
    save(page, "this phone keeps it")
    return game, page


@pytest.mark.deep
def test_signing_out_asks_about_an_unsent_slip_and_then_removes_it(api, visit):
    ann = join(api, password=PASSWORD)
    game, page = with_unsent_slip(visit, ann)
    button(go(page, "/account"), "Sign out").click()
    expect(page.locator("dialog")).to_contain_text("have not been sent")
    page.get_by_role("link", name="Open the score pad").click()
    expect(page.locator("main")).to_contain_text("this phone keeps it")

    button(go(page, "/account"), "Sign out").click()
    button(page, "Sign out and lose them").click()
    page.wait_for_url("/")
    assert left_behind(page) == set()
    assert api.view(game)["sheet"] == []


@pytest.mark.deep
def test_a_session_that_is_ended_elsewhere_takes_its_slip_along_and_says_so(api, visit):
    ann = join(api, password=PASSWORD)
    session = ok(api.post("/v1/sessions", json={"name": ann.name, "password": PASSWORD}))
    phone = Client(api.http, session)
    game, page = with_unsent_slip(visit, phone)
    end_session(phone, by=ann)
    come_back_to(page)
    expect(page.locator("dialog")).to_contain_text("had not been sent")
    button(page, "Close").click()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_text("this phone keeps it")).to_have_count(0)
    assert left_behind(page) == set()
    assert api.view(game)["sheet"] == []


def test_a_session_that_is_ended_elsewhere_leaves_no_hand_on_the_screen(api, visit):
    ann = api.register()
    game = ann.create("trumps", seats=[ME, BOT, BOT, BOT], options={"first_dealer": 3})["id"]
    page = visit(f"/games/{game}", ann, size=PHONE, tolerate=["401"])
    held = page.locator(f".table [data-card='{ann.view(game)['hand'][0]}']")
    expect(held).to_be_visible()
    end_session(ann, by=ann)
    come_back_to(page)
    expect(page.locator(".notice")).to_contain_text("signed out")
    expect(page.locator(".table")).to_be_visible()
    expect(held).to_have_count(0)


def test_the_next_player_inherits_nothing_that_an_earlier_one_left(api, visit):
    bob, page = join(api, password=PASSWORD), visit("/account", size=PHONE)
    leftovers = {"triomphe.slip.game.ann": {"unsent": True}, "triomphe.dismissed": ["game"]}
    for key, value in leftovers.items():
        page.evaluate("(item) => localStorage.setItem(...item)", [key, json.dumps(value)])
    sign_in(page, bob.name, PASSWORD)
    expect(masthead(page)).to_have_text(bob.name)
    page.wait_for_url("/")
    assert left_behind(page) == {"triomphe.account"}


def test_a_player_erases_their_account_after_confirming_even_if_the_reply_is_lost(api, visit):
    ann = api.register()
    _, page = with_unsent_slip(visit, ann)
    button(go(page, "/account"), "Erase my account").click()
    for words in ("What goes", "this device has not sent", "What stays", "Your games and results"):
        expect(page.locator("dialog")).to_contain_text(words)
    # The second half of a double click, which lands on whatever the dialog has put there.
    page.get_by_label("cannot be undone").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.get_by_label("cannot be undone")).not_to_be_checked()
    button(page, "Erase it").click()
    ok(ann.get("/v1/me"))

    statuses = lose_replies(page, "DELETE", "/v1/me")
    page.get_by_label("cannot be undone").check()
    confirm(page)
    expect(page.locator(".notice")).to_have_text("Your account has been erased.")
    assert (statuses, api.get(f"/v1/players/{ann.id}").status_code) == ([204], 404)
    assert left_behind(page) == set()


@pytest.mark.deep
def test_a_device_that_had_been_signed_out_is_not_told_that_it_erased_the_account(api, visit):
    ann = api.register()
    page = visit("/account", ann, size=PHONE, tolerate=["401"])
    button(page, "Erase my account").click()
    page.get_by_label("cannot be undone").check()
    end_session(ann, by=ann)
    confirm(page)
    expect(page.locator("h1")).to_have_text("Sign in")
    expect(page.locator(".notice")).to_contain_text("signed out")
    assert ok(api.get(f"/v1/players/{ann.id}"))["name"] == ann.name
