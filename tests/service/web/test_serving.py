import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import Error, expect

from service.features.site.routes import PAGES
from service.web.files import site
from tests.service.web.browsing import button, cards
from tests.service.web.games import play, trumps


@pytest.fixture
def other_site(tmp_path):
    """The address at which `tmp_path` is served."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{other.server_port}"
        other.shutdown()


def policy_of(response):
    directives = response.headers["content-security-policy"].split("; ")
    return dict(directive.split(" ", 1) for directive in directives)


@pytest.mark.parametrize("path", [*PAGES, "/embed/{game_id}"])
def test_a_page_loads_only_from_its_server_and_only_the_viewer_may_be_framed(api, path):
    response = api.get(re.sub("{.*}", "any", path))
    policy = policy_of(response)
    assert policy["default-src"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert response.headers["referrer-policy"] == "no-referrer"
    framing = policy.get("frame-ancestors"), response.headers.get("x-frame-options")
    assert framing == ((None, None) if path.startswith("/embed") else ("'none'", "DENY"))


def test_the_browser_refuses_to_turn_a_string_into_markup(visit):
    page = visit("/account", tolerate=["TrustedHTML"])
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("() => { document.body.innerHTML = '<b>bold</b>'; }")


def test_another_site_can_frame_the_viewer_as_a_visitor_and_no_other_page(
    server, api, visit, other_site, tmp_path
):
    ann = api.register()
    game = trumps(ann)
    page = visit(f"/games/{game}", ann, tolerate=["frame-ancestors"])
    button(page, "Share").click()
    snippet = page.get_by_label("To embed it in a page").input_value()
    whole = f'<iframe name="whole" src="{server.url}/games/{game}"></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{snippet}{whole}')

    page.goto(other_site)
    viewer = page.frame_locator("iframe[title]")
    play(ann, game, "AS")
    expect(viewer.locator(".trick .card")).to_have_count(1)
    assert cards(viewer, ".table") == {"AS"}
    assert page.frame("whole").url.startswith("chrome-error:")


def test_only_files_of_this_version_may_be_kept_for_good(api):
    def keeping(version):
        return api.get(f"/static/{version}/site/main.js").headers["cache-control"]

    assert f"/static/{site().version}/site/main.js" in api.get("/").text
    assert ("immutable" in keeping(site().version), keeping("older")) == (True, "no-store")


@pytest.mark.parametrize("name", ["site/missing.js", "%2e%2e/routes.py", "site/..%2f..%2ffiles.py"])
def test_nothing_but_the_sites_files_is_served(api, name):
    assert api.get(f"/static/{site().version}/{name}").status_code == 404
