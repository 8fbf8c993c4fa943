"""The pages around the games, and what must hold on all of them."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from service.features.site.routes import PAGES
from tests.harness import BOT, ME, OPEN, ROOT, ok, play_out, start_game, wait_until
from tests.harness.client import new_name
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event
from tests.service.web.browsing import DESK, PHONE, button, go, join_as
from tests.service.web.games import trumps

MARKUP = '<img src=x onerror="alert(1)"><b>`{0}`</b>'
ARABIC = "ليلى الحداد!"


@pytest.fixture(scope="module")
def club(sqlite_server):
    """A tournament that is over, with a dispute, where every name and statement is awkward."""
    api = sqlite_server.api
    # Each side has a long name, so the winners do.
    first, second = (new_name().ljust(64, "W") for _ in range(2))
    names = [MARKUP + new_name(), first, second, f"{ARABIC} {new_name()[-6:]}"]
    players = [api.register(name) for name in names]
    event = Event(sqlite_server, name=MARKUP, ruleset="triomphe", rounds=1, partnerships="fixed")
    for player in players:
        event.enter(player)
    (table,) = event.start().tables()
    game = table["game"]
    event.play(table)
    dispute = {"event": 5, "statement": MARKUP, "private": False}
    ok(players[0].post(f"/v1/games/{game}/disputes", json=dispute))
    ruling = {"verdict": "dismissed", "reason": ARABIC + "W" * 200}
    ok(event.organizer.post(f"/v1/games/{game}/rulings", json=ruling))
    wait_until(lambda: ok(api.get(f"/v1/players/{players[0].id}"))["ratings"])
    season = ok(event.organizer.post("/v1/seasons", json={"name": MARKUP, "points": [1]}))["id"]
    return SimpleNamespace(players=players, event=event, game=game, season=season)


def addresses(club):
    player = club.players[0].id
    ids = {"game_id": club.game, "player_id": player, "tournament_id": club.event.id}
    ids["season_id"] = club.season
    tabs = [f"/games/{club.game}?at=20&tab={tab}" for tab in ("timeline", "audit", "about")]
    return [path.format(ruleset="triomphe", **ids) for path in [*PAGES, "/embed/{game_id}"]] + tabs


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def test_every_page_fits_a_phone_and_keeps_markup_as_text(visit, club):
    page = visit("/", club.players[0], size=PHONE, tolerate=["400"])
    for address in addresses(club):
        go(page, address)
        expect(page.get_by_text("Checking…").filter(visible=True)).to_have_count(0)
        assert overflow(page) == 0, address
        assert page.locator("img[src=x]").count() == 0, address
        if address != "/play" and not address.startswith("/audit"):
            expect(page.locator("body")).to_contain_text(MARKUP)


@pytest.mark.deep(except_for="en")
@pytest.mark.parametrize(("locale", "size"), [("en", DESK), ("ar", PHONE)], ids=["en", "ar"])
def test_axe_finds_no_serious_fault_on_any_page(visit, club, locale, size):
    axe = (ROOT / "tests/clients/node_modules/axe-core/axe.min.js").read_text()
    host = club.players[0]
    playing = host.create("trix", seats=[ME] * 4)["id"]
    page, faults = visit("/", host, size=size, locale=locale, tolerate=["400"]), []
    for address in [*addresses(club), f"/games/{playing}"]:
        go(page, address).evaluate(axe)
        found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
        faults += [
            (address, one["id"], one["nodes"][0]["html"])
            for one in found["violations"]
            if one["impact"] in ("serious", "critical")
        ]
        assert overflow(page) == 0, address
    assert faults == []


def test_an_arabic_page_has_no_english_in_a_note_and_its_lists_start_on_the_right(visit, club):
    host = club.players[0]
    ok(host.post("/v1/me/tokens", json={"label": "7", "scopes": ["play"]}))
    page = visit("/account", host, locale="ar")
    notes = page.locator(".access small").all_inner_texts()
    notes += go(page, f"/players/{host.id}").locator(".chart title").all_text_contents()
    assert len(notes) >= 3
    assert not re.search("[a-z]", "".join(notes))
    line = go(page, f"/games/{club.game}?tab=timeline").locator(".timeline button").first
    expect(line).to_have_css("text-align", "start")


@pytest.mark.parametrize(("ruleset", "players"), [("trumps-bid", 2), ("trix", 4), ("loo", 7)])
def test_a_full_table_with_all_hands_open_fits_a_phone(visit, club, ruleset, players):
    host = club.players[2]
    game = host.create(ruleset, options={"players": players}, seats=[ME] * players)["id"]
    if ruleset == "trix":
        host.act(game, {"type": "choose_contract", "contract": "trix"})
    page = visit(f"/games/{game}", host, size=PHONE)
    assert overflow(page) == 0
    boxes = "(all) => all.map((one) => one.getBoundingClientRect()).map((r) => [r.left, r.right])"
    (table,) = page.locator(".table").evaluate_all(boxes)
    parts = page.locator(".table :is(.face, .plate, .tag, .laid)").evaluate_all(boxes)
    assert table[0] <= min(left for left, _ in parts) < max(right for _, right in parts) <= table[1]


def test_arabic_reads_from_the_right_without_turning_its_sentence_round(visit, club):
    arabic = club.players[3]
    plays = (e for e in arabic.events(club.game) if e["data"]["type"] == "card_played")
    seq = next(event["seq"] for event in plays if event["by"]["id"] == arabic.id)
    page = visit(f"/games/{club.game}?at={seq}")
    name, card = page.locator(".caption bdi").first, page.locator(".caption .mention").first
    expect(name).to_have_text(arabic.name)
    expect(name).to_have_css("direction", "rtl")
    assert name.bounding_box()["x"] < card.bounding_box()["x"]
    page.get_by_role("tab", name="Audit").click()
    statement, reason = (page.locator("blockquote").nth(n) for n in (0, 1))
    expect(statement).to_have_text(MARKUP)
    expect(reason).to_have_css("direction", "rtl")


@pytest.mark.parametrize("ruleset", ["trumps", "triunfo"])
def test_suits_differ_in_shape(api, visit, ruleset):
    ann = api.register()
    page = visit(f"/games/{ann.create(ruleset, seats=[ME] * 4)['id']}", ann)
    drawn = page.locator("[data-card]").evaluate_all(
        "(all) => all.map((c) => [c.dataset.card[1], c.querySelector('path').getAttribute('d')])"
    )
    assert len(set(map(tuple, drawn))) == len({shape for _, shape in drawn}) == 4


def test_an_empty_server_says_what_to_do_first(serve, sqlite_store, visit):
    page = visit("/", site=serve(sqlite_store).url)
    expect(page.get_by_role("heading", name="No games here yet")).to_be_visible()
    expect(page.locator("code")).to_have_text("triomphe demo")
    for address in ("/games", "/leaderboards", "/tournaments"):
        expect(go(page, address).locator(".empty")).to_contain_text("yet")


def test_the_lobby_leads_to_an_open_table(api, visit):
    ann = api.register()
    trumps(ann, seats=[ME, OPEN, BOT, BOT])
    page = visit("/")
    page.get_by_role("link").filter(has_text=f"{ann.name}, 2 house bots, 1 open seat").click()
    expect(button(page, "Sit here")).to_be_visible()


def test_a_leaderboard_leads_to_a_players_chart(api, visit):
    ann, bob = api.register(), api.register()
    for _ in range(2):
        play_out(
            start_game([ann, bob], "auvergne", options={"players": 2, "target": 1}), [ann, bob]
        )
    history = f"/v1/players/{ann.id}/ratings/auvergne"
    wait_until(lambda: len(api.items(history)) == 2)
    page = visit(f"/leaderboards/auvergne?around={ann.id}", bob)
    rating = f"{api.items(history)[0]['rating']:.2f}".replace("-", "\N{MINUS SIGN}")
    expect(page.locator("tr.marked")).to_contain_text(rating)
    page.get_by_role("link", name=ann.name).click()
    chart = page.get_by_role("img", name="Rating over 2 games")
    expect(chart).to_have_accessible_name(re.compile(f"to {rating}$"))
    expect(page.get_by_role("region", name="Head to head")).to_be_visible()


def test_a_player_enters_a_tournament_and_is_shown_to_their_table(server, visit):
    event = Event(server, players=1, rounds=1, **SINGLES)
    page, name = visit("/account"), new_name()
    page.clock.install()
    go(page, f"/tournaments/{event.id}")
    button(page, "Enter").click()
    join_as(page, name)
    expect(page.locator("tr.marked")).to_contain_text(name)
    (table,) = event.start().tables()
    page.clock.fast_forward(10_000)
    page.get_by_role("link", name="Go to your table").click()
    expect(page).to_have_url(f"/games/{table['game']}")


def test_standings_lead_to_the_replay_of_each_table(server, visit):
    event = Event(server, players=8, rounds=1, **DUPLICATE).start()
    tables = event.tables()
    for seat, table in enumerate(tables):
        event.take_all_tricks(table, seat)
    wait_until(lambda: event.items("deals"))
    ok(event.post("finish"))
    page = visit(f"/tournaments/{event.id}", size=PHONE)
    rows = page.get_by_role("region", name="Standings").locator("tbody tr")
    lines = event.items("standings")
    expect(rows).to_contain_text([line["players"][0]["name"] for line in lines])
    assert overflow(page) == 0
    for row, line in zip(rows.all(), lines, strict=True):
        link = row.get_by_role("link", name="replay table")
        expect(link).to_have_attribute("href", f"/games/{line['games'][0]['game']}")
    page.get_by_role("region", name="Deal 1").get_by_role("link", name="Table 2").click()
    expect(page.locator(".hand [data-card]")).to_have_count(52)
    assert tables[1]["game"] in page.url


def test_a_token_signs_in_and_the_way_back_stays_on_this_site(server, api, visit):
    ann = api.register()
    page = visit(f"/account?back=//localhost:{server.port}/games", tolerate=["401"])
    page.get_by_text("Forgot your password, or have none?").click()
    page.get_by_label("Your token").fill("wrong")
    button(page, "Use this token").click()
    expect(page.locator("details .refusal")).to_contain_text("token")
    page.get_by_label("Your token").fill(ann.token)
    button(page, "Use this token").click()
    expect(page).to_have_url(f"{server.url}/")
    page.get_by_role("banner").get_by_role("link", name=ann.name).click()
    button(page, "Sign out").click()
    button(page, "Sign out and lose this account").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
