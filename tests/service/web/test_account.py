import pytest
from playwright.sync_api import expect

from tests.harness import Client, ok
from tests.harness.client import new_name
from tests.service.features.accounts.test_sign_in import PASSWORD, join, try_link
from tests.service.features.oauth.flow import connect_app
from tests.service.web.browsing import PHONE, button, confirm, go


def masthead(page):
    return page.get_by_role("banner").locator(".account")


def player_in(page, api):
    return Client(api.http, page.evaluate("JSON.parse(localStorage['triomphe.account'])"))


def sign_in(page, name, password):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    button(page, "Sign in").click()


def test_signing_out_revokes_the_token_and_reaches_other_tabs_and_back(api, visit):
    ann = join(api, password=PASSWORD)
    page = visit("/account", size=PHONE, tolerate=["401"])
    sign_in(page, ann.name, "wrong horse")
    expect(page.locator(".refusal").first).to_contain_text("do not match")
    sign_in(page, ann.name, PASSWORD)
    page.wait_for_url("/")
    expect(masthead(page)).to_have_text(ann.name)
    device, other_tab = player_in(page, api), go(page.context.new_page(), "/account")
    go(page, "/account?first")
    go(page, "/account")

    button(page, "Sign out").click()
    expect(other_tab.locator("h1")).to_have_text("Sign in")
    assert (device.get("/v1/me").status_code, ann.get("/v1/me").status_code) == (401, 200)
    page.wait_for_url("/")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Sign in")


@pytest.mark.deep
def test_signing_out_of_the_only_way_in_warns_and_offers_a_password(api, visit):
    ann = api.register()
    page = visit("/account", ann, size=PHONE)
    button(page, "Sign out").click()
    expect(page.locator("dialog")).to_contain_text("only way into your account")
    button(page, "Cancel").click()
    ok(ann.get("/v1/me"))
    button(page, "Sign out").click()
    page.get_by_label("New password").fill(PASSWORD)
    confirm(page)
    page.wait_for_url("/")
    assert ann.get("/v1/me").status_code == 401
    sign_in(go(page, "/account"), ann.name, PASSWORD)
    expect(masthead(page)).to_have_text(ann.name)


@pytest.mark.deep
def test_a_join_whose_reply_is_lost_works_when_tried_again(visit):
    name, page = new_name(), visit("/account", tolerate=["ERR_FAILED", "500"])

    def lose(route):
        """The first reply is cut off, and the page's own retry fails for good."""
        made.append(route.fetch().status)
        return route.abort() if len(made) == 1 else route.fulfill(status=500)

    made = []
    page.route("/v1/players", lose, times=2)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.locator(".refusal").last).to_contain_text("500")
    assert made == [201, 201]
    page.reload()
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(masthead(page)).to_have_text(name)


def test_a_revoked_token_leaves_the_front_page_signed_out_with_a_notice(api, visit):
    ann = api.register()
    ok(ann.delete(f"/v1/me/tokens/{ok(ann.get('/v1/me'))['token_id']}"))
    page = visit("/", ann, tolerate=["401"])
    expect(page.locator("h1")).to_contain_text("Trick-taking games")
    expect(page.locator(".notice")).to_contain_text("signed out")
    expect(masthead(page)).to_have_text("Sign in")


def test_a_link_signs_another_device_in_once(server, api, visit):
    ann = api.register()
    laptop = visit("/account", ann)
    button(laptop, "Sign in on another device").click()
    expect(laptop.get_by_role("img", name="QR code")).to_be_visible()
    link = laptop.get_by_label("Link", exact=True).input_value()
    phone = visit(link, size=PHONE)
    expect(phone.locator("h1")).to_have_text(ann.name)
    assert phone.url == f"{server.url}/account"
    expect(visit(link, tolerate=["401"]).locator(".notice")).to_contain_text("has been used")


@pytest.mark.deep
def test_a_link_does_not_replace_the_account_that_is_signed_in(api, visit):
    ann, bob = api.register(), api.register()
    page = visit(ok(try_link(bob, bob))["url"], ann)
    button(page, "Sign out and use the link").click()
    button(page, "Sign out and lose this account").click()
    expect(page.locator("h1")).to_have_text(bob.name)


def test_a_player_renames_themselves_and_disconnects_an_app(api, visit):
    ann, name = api.register(), f"<b>{new_name()}"
    app = connect_app(ann)
    ok(app.get("/v1/me"))
    page = visit("/account", ann, size=PHONE)
    listed = page.locator(".access", has_text="scorebook.example")
    expect(listed).to_contain_text("Last used just now")
    listed.get_by_role("button", name="Disconnect").click()
    expect(listed).to_have_count(0)
    assert app.get("/v1/me").status_code == 401
    button(page, "Change name").click()
    page.get_by_label("New name").fill(name)
    confirm(page)
    expect(masthead(page)).to_have_text(name)


def test_an_admin_makes_someone_an_organiser(server, api, visit):
    ann, page = api.register(), visit("/account", server.add_player("admin"), size=PHONE)
    page.get_by_label("Player's name").fill(ann.name)
    button(page, "Find").click()
    button(page, "Make an organiser").click()
    expect(page.locator("main")).to_contain_text("is an organiser")
    assert ok(ann.get("/v1/me"))["role"] == "organizer"
