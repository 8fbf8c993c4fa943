"""Someone who knows neither the game nor the API plays by what the page says."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness import BOT, ME
from tests.service.web.browsing import SMALL_SCREEN, button, seq_after, shown_seq

LATIN = re.compile("[A-Za-z]{2,}")
_IN_SIGHT = """() => [".middle", ".bottom .hand", ".question", ".choices"].filter((part) => {
  const { top, bottom } = document.querySelector(part).getBoundingClientRect();
  return top < 0 || bottom > innerHeight + 1;
})"""


def play_by_hints(page, hint, on_each_turn):
    """Asks for a hint, and presses what it marks."""
    asks = button(page, hint)
    while True:
        asks.or_(page.locator(".plaque")).first.wait_for()
        if not asks.count():
            return
        on_each_turn(page.locator(".question").inner_text())
        seq = shown_seq(page)
        asks.dispatch_event("click")
        page.locator(".hinted").dispatch_event("click")
        seq_after(page, seq)


def sums_on_the_sheet(page, rows):
    texts = page.locator(rows).evaluate_all(
        "(all) => all.map((row) => [...row.querySelectorAll('td')].map((td) => td.textContent))"
    )
    plain = str.maketrans({"\N{MINUS SIGN}": "-", "\N{LEFT-TO-RIGHT MARK}": ""})
    numbers = [[int(text.translate(plain) or 0) for text in row] for row in texts]
    return [sum(column) for column in zip(*numbers, strict=True)]


@pytest.mark.deep
def test_trix_is_played_in_arabic_on_a_phone(api, visit):
    layla = api.register()
    game = layla.create("trix", options={"kingdoms": 1}, seats=[ME, BOT, BOT, BOT])["id"]
    page = visit(f"/games/{game}", layla, size=SMALL_SCREEN, locale="ar-JO")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    # Play runs anticlockwise, so the next seat is on the right in every language.
    assert page.locator("[data-seat='1']").bounding_box()["x"] > SMALL_SCREEN["width"] / 2
    button(page, "القواعد").click()
    expect(page.locator("dialog tr.marked")).to_contain_text("هنا: 1")
    assert "kingdoms" not in page.locator("dialog").inner_text()
    page.keyboard.press("Escape")
    taken = []

    def check(question):
        assert not LATIN.search(question)
        page.wait_for_function(f"() => ({_IN_SIGHT})().length === 0")
        taken.append(page.locator(".taken .mention").count())

    play_by_hints(page, "تلميح", check)
    assert max(taken) > 0
    assert sums_on_the_sheet(page, ".sheet .reason") == api.view(game)["scores"]
    sheet = page.locator(".sheet tbody").inner_text()
    assert all(name in sheet for name in ("ملك الكبة", "بنات", "ديناري", "لطوش", "تركس"))
    assert not LATIN.search(sheet)


def test_loo_is_played_in_english_and_its_rows_add_up(api, visit):
    ann = api.register()
    game = ann.create("loo", options={"hands": 3}, seats=[ME, *[BOT] * 4])["id"]
    page = visit(f"/games/{game}", ann)
    button(page, "Rules").click()
    expect(page.locator("dialog")).to_contain_text("Pam be civil")
    expect(page.locator("dialog")).not_to_contain_text("Flushes count for nothing")
    button(page, "Close").click()
    questions = []
    play_by_hints(page, "Hint", questions.append)
    assert any(
        "Will you stay in for the pool" in one or "pool is yours" in one for one in questions
    )
    assert "Your turn." not in questions
    assert sums_on_the_sheet(page, ".sheet tbody tr:not(.reason)") == api.view(game)["scores"]


def test_the_switch_overrules_the_browsers_language(visit):
    page = visit("/rules/trix", locale="ar")
    expect(page.locator("h1")).to_have_text("قواعد تركس")
    button(page, "English").click()
    expect(page.locator("h1")).to_have_text("Rules of Trix")
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
