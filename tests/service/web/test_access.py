"""The pages say who can get into an account, and what stops when that changes."""

import pytest
from playwright.sync_api import expect

from tests.harness import Client, ok, start_game
from tests.harness.client import new_name
from tests.service.features.accounts.test_sign_in import PASSWORD, join
from tests.service.features.oauth.flow import connect_app
from tests.service.web.browsing import PHONE, button, confirm, go, lose_replies
from tests.service.web.test_account import masthead

NEW_PASSWORD = "walnut ferry lantern 9"


def device(player, label):
    body = {"name": player.name, "password": PASSWORD, "label": label}
    return Client(player.http, ok(player.http.post("/v1/sessions", json=body)))


def bot(maker, label):
    made = ok(maker.post("/v1/me/tokens", json={"label": label, "scopes": ["play"]}))
    return Client(maker.http, made)


def works(*clients):
    return [client.get("/v1/me").status_code == 200 for client in clients]


def link_for(player, by):
    return ok(by.post(f"/v1/players/{player.id}/sign-in-links"))


def test_a_forgotten_password_is_sent_to_an_admin_who_can_replace_it(server, api, visit):
    ann = join(api, password=PASSWORD)
    phone = visit("/account", size=PHONE)
    phone.get_by_text("Forgot your password").click()
    expect(phone.get_by_text("If you have forgotten")).to_contain_text("ask an admin")

    admin = visit(f"/players/{ann.id}", server.add_player("admin"), size=PHONE)
    button(admin, "Remove a forgotten password").click()
    expect(admin.locator("dialog")).to_contain_text("out of every device")
    button(admin, "Remove it").click()
    go(phone, admin.get_by_label("Link", exact=True).input_value())
    button(phone, "Set a password").click()
    phone.get_by_label("New password").fill(NEW_PASSWORD)
    confirm(phone)
    assert works(ann) == [False]
    ok(api.post("/v1/sessions", json={"name": ann.name, "password": NEW_PASSWORD}))


@pytest.mark.deep
def test_an_admin_who_could_give_no_link_is_stopped_before_locking_a_player_out(server, api, visit):
    admin, ann = server.add_player("admin"), join(api, password=PASSWORD)
    start_game([admin, ann], "french-ruff", options={"players": 2})
    page = visit(f"/players/{ann.id}", admin, size=PHONE, tolerate=["403"])
    button(page, "Remove a forgotten password").click()
    button(page, "Remove it").click()
    expect(page.locator("dialog .refusal")).to_contain_text("ask an admin who does not play")
    assert works(ann) == [True]


@pytest.mark.deep
def test_a_link_signs_in_though_its_replies_are_lost_and_it_is_opened_again(api, visit):
    ann = api.register()
    link = link_for(ann, ann)["url"]
    page = visit("/", size=PHONE, tolerate=["ERR_FAILED"])
    statuses = lose_replies(page, "POST", "/v1/sessions", times=2)
    page.goto(link)
    while len(statuses) < 2:
        page.wait_for_event("requestfailed")
    page.reload()
    expect(page.locator("h1")).to_have_text(ann.name)
    assert statuses == [201, 201]
    expect(go(page.context.new_page(), link).locator("h1")).to_have_text(ann.name)


@pytest.mark.deep
def test_a_password_change_lists_what_it_stops_and_outlasts_a_lost_reply(api, visit):
    ann = join(api, password=PASSWORD)
    thief = device(ann, "Old <b>phone")
    theirs, app, mine = bot(thief, "Spy"), connect_app(thief), bot(ann, "Helper")
    page = visit("/account", ann, size=PHONE, tolerate=["ERR_FAILED", "403"])
    button(page, "Change password").click()
    expect(page.locator("dialog li")).to_have_text(
        ["The device “Old <b>phone”", "The bot “Spy”", "The app scorebook.example"]
    )
    page.get_by_label("Present password").fill("wrong horse")
    page.get_by_label("New password").fill(NEW_PASSWORD)
    button(page, "Save").click()
    expect(page.locator("dialog .refusal")).to_have_text("That is not your present password.")

    statuses = lose_replies(page, "PUT", "/v1/me/password")
    page.get_by_label("Present password").fill(PASSWORD)
    confirm(page)
    expect(page.locator(".notice")).to_have_text("Your password is saved.")
    assert (statuses, works(thief, theirs, app, mine)) == ([204], [False, False, False, True])


def test_signing_another_device_out_first_lists_what_it_made(api, visit):
    ann = join(api, password=PASSWORD)
    lost = device(ann, "Lost phone")
    theirs, mine = bot(lost, "Spy"), bot(ann, "Helper")
    page = visit("/account", ann, size=PHONE)
    button(page, "Sign out: Lost phone").click()
    expect(page.locator("dialog li")).to_have_text(["The bot “Spy”"])
    button(page, "Cancel").click()
    assert works(lost, theirs) == [True, True]
    button(page, "Sign out: Lost phone").click()
    confirm(page)
    expect(page.locator(".access", has_text="Spy")).to_have_count(0)
    assert works(lost, theirs, mine) == [False, False, True]


@pytest.mark.deep
def test_the_owner_sees_the_links_that_another_made_and_cancels_one(server, api, visit):
    admin, ann = server.add_player("admin", f"<i>{new_name()}"), api.register()
    ok(api.post("/v1/sessions", json={"code": link_for(ann, admin)["code"], "label": "Tablet"}))
    unused = link_for(ann, admin)
    page = visit("/account", ann, size=PHONE)
    tablet = page.locator(".access", has_text="Tablet")
    expect(tablet).to_contain_text(f"Signed in with a link or password from {admin.name}")
    links = page.locator(".panel", has_text="Sign-in links that others made").locator(".access")
    expect(links).to_contain_text(["Not used yet", "Used on"])
    button(page, f"Cancel the link: {admin.name}").click()
    expect(page.get_by_text("Not used yet")).to_have_count(0)
    assert api.post("/v1/sessions", json={"code": unused["code"]}).status_code == 401


@pytest.mark.deep
def test_a_weak_password_is_refused_in_plain_words(visit):
    name, page = new_name(), visit("/account", size=PHONE, tolerate=["400"])
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Choose a password").fill("12345678")
    button(page, "Join").click()
    expect(page.locator(".refusal").last).to_have_text(
        "That password is too easy to guess. Choose another, such as three or four unrelated words."
    )
    page.get_by_label("Choose a password").fill("")
    button(page, "Join").click()
    expect(masthead(page)).to_have_text(name)
    page.wait_for_url("/")
    button(go(page, "/account"), "Set a password").click()
    page.get_by_label("New password").fill(name)
    button(page, "Save").click()
    expect(page.locator("dialog .refusal")).to_contain_text("Your name is too easy to guess.")
