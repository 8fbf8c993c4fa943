"""Moving about the site's pages, and reading what they show."""

from playwright.sync_api import expect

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
