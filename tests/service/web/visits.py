"""Browser windows for the tests. They are reused, since a cold cache triples the cost of a page."""

import asyncio
import json
from contextlib import suppress

from playwright.sync_api import Error

from tests.service.web.browsing import DESK, go

CLOSE_SECONDS = 10
TIMEOUT_MS = 60_000
PLAIN_PAGE = "/health"
"""Has the site's origin, and so its storage, but runs none of its scripts."""

_STORE = """(items) => {
  localStorage.clear();
  sessionStorage.clear();
  Object.assign(localStorage, items);
}"""


class Window:
    """One person's browser: a context with one page."""

    def __init__(self, browser, site, locale, size):
        self._site = site
        self.report = None
        self._is_reusable = True
        self._context = browser.new_context(
            base_url=site, locale=locale, viewport=size, reduced_motion="reduce"
        )
        self._context.set_default_timeout(TIMEOUT_MS)
        self._context.on("console", self._on_console)
        self._context.on("weberror", lambda raised: self._on_error(raised.error.stack))
        self._page = page = self._context.new_page()
        page.goto(PLAIN_PAGE)
        page.on("framenavigated", self._on_navigation)
        for owner, name in (
            (page.clock, "install"),
            (page, "add_init_script"),
            (page, "set_viewport_size"),
            (self._context, "add_init_script"),
        ):
            setattr(owner, name, self._ending_reuse(getattr(owner, name)))

    def open(self, path, stored):
        self._page.evaluate(_STORE, {f"triomphe.{k}": json.dumps(v) for k, v in stored.items()})
        return go(self._page, path)

    def reset(self):
        """Undoes what a test did here, and says whether another test may have the window."""
        page = self._page
        if not self._is_reusable or page.is_closed():
            return False
        with suppress(Error):
            for tab in set(self._context.pages) - {page}:
                tab.close()
            self._context.set_offline(False)
            page.goto(PLAIN_PAGE)
            page.unroute_all(behavior="ignoreErrors")
            self._context.unroute_all(behavior="ignoreErrors")
            page.emulate_media(media="null")
            page.mouse.move(0, 0)
            return True
        return False

    def close(self):
        # Now and then this gets no answer, and Playwright's public API sets it no time limit.
        with suppress(TimeoutError):
            closing = self._context._impl_obj.close(None)
            self._context._sync(asyncio.wait_for(closing, CLOSE_SECONDS))

    def _ending_reuse(self, change):
        """For a change that cannot be undone."""

        def call(*args, **options):
            self._is_reusable = False
            return change(*args, **options)

        return call

    def _on_navigation(self, frame):
        if not frame.url.startswith(f"{self._site}/"):  # another origin's storage is not cleared
            self._is_reusable = False

    def _on_console(self, message):
        if message.type == "error":
            self._on_error(f"{message.text} at {message.location['url']}", message.text)

    def _on_error(self, error, logged=""):
        if self.report:
            self.report(error, logged)


class Visits:
    """Each call is another person's browser. `tolerate` names failed requests that are meant."""

    def __init__(self, browser, server, spare_windows):
        self.errors = []
        self._browser, self._site = browser, server.url
        self._spare, self._used = spare_windows, []

    def __call__(
        self, path, player=None, *, site=None, pace="instant", size=DESK, tolerate=(), locale="en"
    ):
        def report(error, logged):
            if not any(one in logged for one in tolerate):
                self.errors.append(error)

        site = site or self._site
        # Other sites and languages are too rare to be worth a window that is kept.
        is_usual = (site, locale) == (self._site, "en")
        spare = self._spare.setdefault((size["width"], size["height"]), []) if is_usual else None
        window = spare.pop() if spare else Window(self._browser, site, locale, size)
        self._used.append((window, spare))
        window.report = report
        return window.open(path, {"pace": pace, "account": player and player.account})

    def close(self):
        for window, _ in self._used:
            window.report = None
        for window, spare in reversed(self._used):
            if spare is not None and window.reset():
                spare.append(window)
            else:
                window.close()
