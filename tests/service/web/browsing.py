"""Opening the site's pages, and reading what they show."""

import asyncio
import json
from contextlib import suppress

from playwright.sync_api import expect

CLOSE_SECONDS = 10
PATIENCE_MS = 30_000
DESK = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}
SMALL_SCREEN = {"width": 390, "height": 720}
# The server's own loopback address under another name, which a browser treats as plain HTTP.
CLUB_HOST = "club.test"

_SEQ_AFTER = """(shown) => new Promise((resolve) => {
  const look = () => {
    const seq = Number(document.querySelector(".table").dataset.seq);
    if (seq > shown) resolve(seq);
    else setTimeout(look, 2);
  };
  look();
})"""


class Visits:
    """Each call is another person's browser. `tolerate` names failed requests that are meant."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.errors, self.contexts = [], []

    def __call__(
        self, path, player=None, *, site=None, pace="instant", size=DESK, tolerate=(), locale="en"
    ):
        site = site or self.server.url
        stored = {"pace": pace, "account": player and player.account}
        items = [{"name": f"triomphe.{k}", "value": json.dumps(v)} for k, v in stored.items()]
        context = self.browser.new_context(
            base_url=site,
            viewport=size,
            locale=locale,
            reduced_motion="reduce",
            storage_state={"cookies": [], "origins": [{"origin": site, "localStorage": items}]},
        )
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)

        def hear(message):
            if message.type == "error" and not any(one in message.text for one in tolerate):
                self.errors.append(f"{message.text} at {message.location['url']}")

        context.on("console", hear)
        context.on("weberror", lambda raised: self.errors.append(raised.error.stack))
        return go(context.new_page(), path)

    def close(self):
        for context in self.contexts:
            # Now and then this gets no answer, and Playwright's public API sets it no time limit.
            with suppress(TimeoutError):
                context._sync(asyncio.wait_for(context._impl_obj.close(None), CLOSE_SECONDS))


def go(page, path):
    page.goto(path)
    page.locator("main h1").wait_for()
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def confirm(page):
    """Presses the dialog's main button, and waits for it to close."""
    page.locator("dialog button.primary").click()
    expect(page.locator("dialog")).to_have_count(0)


def lose_replies(page, method, path, times=1):
    """The next such requests reach the server, but not their replies. Gives their statuses."""
    statuses = []

    def lose(route):
        if route.request.method != method or len(statuses) >= times:
            return route.fallback()
        statuses.append(route.fetch().status)
        return route.abort()

    page.route(path, lose)
    return statuses


def join_as(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Continue").click()


def cards(page, within):
    """The face-up cards in a part of the table."""
    found = page.locator(f"{within} [data-card]")
    return set(found.evaluate_all("(all) => all.map((one) => one.dataset.card)"))


def shown_seq(page):
    return int(page.locator(".table").get_attribute("data-seq"))


def expect_seq(page, seq):
    expect(page.locator(".table")).to_have_attribute("data-seq", str(seq))


def seq_after(page, shown):
    """Waits for the table to move on from `shown`. Quicker than `expect`, for long runs."""
    return page.evaluate(_SEQ_AFTER, shown)


def drop(page, name, text):
    """Drops a file on the page, as from a file manager."""
    files = page.evaluate_handle(
        """([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        }""",
        [name, text],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
