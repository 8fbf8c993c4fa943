"""A reused window keeps nothing of the test before, but for its cache."""

from playwright.sync_api import expect

from tests.service.web.visits import Visits


def test_the_next_visitor_has_the_window_without_what_the_last_one_did(browser, server, api):
    spare = {}
    earlier, later = Visits(browser, server, spare), Visits(browser, server, spare)
    page = earlier("/rules", api.register())
    page.evaluate("localStorage.left = sessionStorage.left = 'behind'")
    page.route("**/v1/**", lambda route: route.abort())
    page.context.new_page()
    page.context.set_offline(True)
    earlier.close()

    assert later("/rules/trix") is page
    expect(page.locator("h1")).to_have_text("Rules of Trix")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert page.evaluate("localStorage.left ?? sessionStorage.left") is None
    assert page.context.pages == [page]

    page.clock.install()
    later.close()
    assert page.is_closed()
