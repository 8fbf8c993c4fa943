from playwright.sync_api import expect

from tests.service.features.directors.test_analysis import a_finesse_refused
from tests.service.web.browsing import PHONE, button, cards, open_tab, shown_seq


def test_a_costly_card_is_listed_and_marked_on_the_table(api, visit):
    game, _ = a_finesse_refused(api.register())
    page = visit(f"/games/{game}", size=PHONE)
    panel = open_tab(page, "Analysis")
    expect(panel).to_contain_text("with open cards")
    expect(panel.get_by_role("img", name="The deal's worth went from 13 to 12")).to_be_visible()
    panel.get_by_role("button", name="cost 1 trick").click()
    expect(page.locator(".trick [data-cost]")).to_have_attribute("data-card", "AS")


def test_the_line_that_refutes_a_claim_is_stepped_through_apart_from_the_game(api, visit):
    game, _ = a_finesse_refused(api.register())
    page = visit(f"/games/{game}", size=PHONE)
    at = shown_seq(page)
    open_tab(page, "Audit").get_by_role("button", name="Show how").click()
    dialog = page.get_by_role("dialog", name="This was not played")
    for _ in range(5):
        button(dialog, "Next card").click()
    expect(dialog).to_contain_text("Best play gives 1 trick")
    assert "KS" in cards(page, "dialog .trick")
    button(dialog, "Close").click()
    expect(dialog).to_have_count(0)
    assert shown_seq(page) == at
