import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import find_chromium
from tests.service.web.browsing import CLUB_HOST
from tests.service.web.visits import TIMEOUT_MS, Visits

FLAGS = [
    "--disable-gpu",
    # Pages are laid out in full, but few of their pixels are drawn. Remove this for a screenshot.
    "--force-gpu-mem-available-mb=1",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {CLUB_HOST} 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    """Not the session's: Playwright holds the thread's event loop, which asyncio tests need."""
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


@pytest.fixture(scope="package")
def spare_windows(browser):
    """By their size."""
    return {}


@pytest.fixture
def server(sqlite_server):
    """The pages know only the API, which has its own tests on both stores."""
    return sqlite_server


@pytest.fixture
def visit(browser, server, spare_windows):
    """`visit(path, player)` opens a page. Any error in its console fails the test."""
    visits = Visits(browser, server, spare_windows)
    yield visits
    visits.close()
    assert visits.errors == []
