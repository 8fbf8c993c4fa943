"""examples/web-app, served from another origin, and the consent page that it leads to."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.harness import BOT, ME, ROOT, ok, play_out
from tests.harness.client import new_name
from tests.service.features.oauth.flow import ASKED
from tests.service.web.browsing import PHONE, button

FOLLOW = """async ([address, token, timeout]) => {
  const { Client } = await import("triomphe-client");
  window.seen = [];
  (async () => {
    const client = new Client(address, token, { timeout });
    for await (const { type } of client.followAccount()) seen.push(type);
  })();
}"""


@pytest.fixture(scope="module")
def app_url():
    files = partial(SimpleHTTPRequestHandler, directory=ROOT / "examples/web-app")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()


def begin(page, app_url, server):
    page.goto(app_url)
    page.get_by_label("Server").fill(server.url)
    button(page, "Sign in").click()


def consent_path(**instead):
    return f"/oauth/authorize?{urlencode(ASKED | {'response_type': 'code'} | instead)}"


def test_a_newcomer_signs_in_from_the_app_and_plays_a_game(server, app_url, visit):
    page, name = visit("/", size=PHONE), new_name()
    begin(page, app_url, server)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.locator("main")).to_contain_text("Play as you")
    expect(page.locator(".origin")).to_have_text(app_url)
    button(page, "Allow").click()
    for held in range(13, 0, -1):
        page.wait_for_function(
            "(n) => table.textContent.split('hold:')[1]?.match(/[♠♥♦♣]/g).length === n", arg=held
        )
        assert name in page.get_by_role("status").inner_text()
        page.locator("#choices button").first.click()
    expect(page.locator("#status")).to_contain_text("Game over")


def test_an_app_that_is_denied_gets_nothing(server, api, app_url, visit):
    ann = api.register()
    page = visit("/", ann)
    begin(page, app_url, server)
    button(page, "Deny").click()
    expect(page.locator("#status")).to_have_text("The app was not allowed in.")
    assert len(ann.items("/v1/me/tokens")) == 1


@pytest.mark.parametrize("fault", [{"scope": "account"}, {"redirect_uri": "javascript:alert(1)"}])
def test_a_faulty_request_cannot_be_allowed(api, visit, fault):
    page = visit(consent_path(**fault), api.register(), tolerate=["400"])
    expect(page.locator("h1")).to_contain_text("faulty")
    expect(page.locator("main button, main a[href^=javascript]")).to_have_count(0)


def test_the_consent_page_cannot_be_framed(server, app_url, visit):
    page = visit("/", tolerate=["frame-ancestors"])
    page.goto(app_url)
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.set_content(f'<iframe src="{server.url}{consent_path()}"></iframe>')


@pytest.mark.deep
def test_a_browser_s_stream_survives_a_503_and_a_dead_connection(
    serve, sqlite_store, app_url, visit
):
    server = serve(sqlite_store, "--ping-seconds=0.2")
    ann = server.api.register()
    game = ann.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]
    page, opened = visit("/", tolerate=["503"]), []

    def meddle(route):
        if route.request.method == "GET":
            opened.append(route)
            if len(opened) == 1:
                return route.fulfill(status=503, headers={"access-control-allow-origin": "*"})
            if len(opened) == 2:
                return None  # never answered
        return route.continue_()

    page.goto(app_url)
    page.route("**/stream", meddle)
    page.evaluate(FOLLOW, [server.url, ann.token, 1.5])
    page.wait_for_function("seen.length > 0")
    page.wait_for_timeout(2000)
    assert len(opened) == 3, "pings keep a quiet stream open"

    with server.frozen():
        page.wait_for_timeout(1700)
    told = page.evaluate("seen.length")
    page.wait_for_function("(told) => seen.length > told", arg=told)
    assert len(opened) > 3
    play_out(game, [ann])
    page.wait_for_function("seen.at(-1) === 'game_ended'")


def test_the_app_stops_and_offers_to_sign_in_once_its_token_is_revoked(server, api, app_url, visit):
    ann = api.register()
    page = visit("/", ann, tolerate=["401"])
    begin(page, app_url, server)
    button(page, "Allow").click()
    expect(page.locator("#status")).to_contain_text("Choose a card")
    own = ok(ann.get("/v1/me"))["token_id"]
    [given] = (one["id"] for one in ann.items("/v1/me/tokens") if one["id"] != own)
    [game] = (one["id"] for one in ann.items("/v1/games", player=ann.id))
    ok(ann.delete(f"/v1/me/tokens/{given}"))
    ann.act(game, ann.view(game)["legal"][0])
    expect(page.locator("#status")).to_have_text("You have been signed out. Sign in again.")
    expect(button(page, "Sign in")).to_be_visible()
    expect(page.locator("#choices button")).to_have_count(0)


@pytest.mark.deep
def test_two_taps_on_a_bad_line_play_one_card(server, api, app_url, visit):
    ann = api.register()
    page = visit("/", ann, size=PHONE, tolerate=["net::ERR_", "409"])
    begin(page, app_url, server)
    button(page, "Allow").click()
    expect(page.locator("#status")).to_contain_text("Choose a card")
    page.context.set_offline(True)
    page.locator("#choices button").first.dblclick()
    with page.expect_response(lambda reply: reply.status == 409):
        page.context.set_offline(False)
    page.wait_for_function("table.textContent.split('hold:')[1].match(/[♠♥♦♣]/g).length === 12")
    expect(page.locator("#status")).to_contain_text("Choose a card")
    [game] = ann.items("/v1/games", player=ann.id)
    assert len(ann.view(game["id"])["hand"]) == 12
