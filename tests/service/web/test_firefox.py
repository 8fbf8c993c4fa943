"""Playwright drives only its own build of Firefox, so the system's is driven through WebDriver."""

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from scripts.programs import find_firefox, find_program
from tests.harness.client import new_name

pytestmark = pytest.mark.deep

# Nothing is asked of any host but the server under test.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}


@pytest.fixture
def firefox(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = FirefoxOptions()
    options.binary_location = find_firefox()
    options.add_argument("-headless")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(find_program("geckodriver"))) as driver:
        yield driver


def test_a_game_is_played_and_replayed(server, api, firefox):
    wait = WebDriverWait(firefox, 30, 0.02, [StaleElementReferenceException])

    def find(selector):
        return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def count(selector):
        return len(firefox.find_elements(By.CSS_SELECTOR, selector))

    firefox.get(server.url)
    firefox.execute_script("localStorage.setItem('triomphe.pace', '\"instant\"')")
    find(".hero button.primary").click()
    find("dialog input").send_keys(new_name(), Keys.ENTER)
    for left in reversed(range(13)):
        wait.until(lambda _: find("button.card.legal").click() is None)
        wait.until(lambda _, left=left: count(".bottom .hand [data-card]") == left)
    assert "won with" in wait.until(lambda _: find(".plaque").text)
    game = firefox.current_url.partition("?")[0].rpartition("/")[2]
    assert api.view(game)["status"] == "finished"

    firefox.get(f"{server.url}/games/{game}?tab=audit")
    wait.until(lambda _: count(".hand [data-card]") == 52)
    find("[aria-label='Next trick']").click()
    wait.until(lambda _: count(".trick .card") == 4)
    wait.until(lambda _: "Verified in your browser" in find("main").text)
