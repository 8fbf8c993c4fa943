import random
import re

import pytest
from playwright.sync_api import expect

from domain.rulesets import RULESETS
from tests.harness import BOT, ME, play_out
from tests.service.web.browsing import (
    button,
    cards,
    expect_seq,
    go,
    open_tab,
    seq_after,
    shown_seq,
)
from tests.service.web.games import SUITS, finished_trumps, play, seqs_of, trumps

GARBLED = re.compile(r"undefined|null|NaN|\[object|false")
SCENE = """() => ({
  caption: document.querySelector(".caption").textContent,
  words: document.querySelector("main").textContent,
  middle: [...document.querySelectorAll(".middle [data-card]")].map((card) => card.dataset.card),
})"""


@pytest.fixture(scope="module")
def played(sqlite_server):
    """A finished game of Trumps, and its events."""
    host = sqlite_server.api.register()
    game = finished_trumps(host)
    return game, host.events(game)


def first_deal_of(host, ruleset):
    """Played at random until a deal with cards played in it is scored, and then given up."""
    seats = [ME] + [BOT] * (RULESETS[ruleset].defaults["players"] - 1)
    game = host.create(ruleset, seats=seats)["id"]

    def has_played_deal(view):
        events = host.events(game) if view["sheet"] else []
        plays = seqs_of(events, "card_played")
        return plays and plays[0] < seqs_of(events, "deal_scored")[-1]

    if (
        play_out(game, [host], random.Random(ruleset).choice, has_played_deal)["status"]
        == "playing"
    ):
        host.act(game, {"type": "resign"})
    return game


@pytest.mark.deep(except_for="^triomphe$")
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_replay_of_each_ruleset_shows_every_card_as_it_is_played(api, visit, ruleset):
    game = first_deal_of(api.register(), ruleset)
    events = api.events(game)
    plays = {e["seq"]: e["data"]["card"] for e in events if e["data"]["type"] == "card_played"}
    page = visit(f"/games/{game}?at=1&tab=timeline")
    seq, seen = 1, []
    page.evaluate("document.body.style.display = 'none'")  # layout would triple the time
    while seq < len(events):
        page.keyboard.press("ArrowRight")
        before, seq = seq, seq_after(page, seq)
        scene = page.evaluate(SCENE)
        assert scene["caption"]
        assert not GARBLED.search(scene["words"]), seq
        step = [card for at, card in plays.items() if before < at <= seq]
        seen += set(step[-1:]) & set(scene["middle"])
    assert seen == list(plays.values())
    page.evaluate("document.body.style.display = ''")
    total = open_tab(page, "Score").get_by_role("row", name="Total").get_by_role("cell").first
    expect(total).to_have_text(str(api.view(game)["scores"][0]).replace("-", "\N{MINUS SIGN}"))


def test_a_link_opens_at_its_card_and_the_address_follows_the_replay(visit, played):
    game, events = played
    _, second, third, *_ = seqs_of(events, "card_played")
    page = visit(f"/games/{game}?at={second}")
    assert cards(page, ".trick") == {"AS", "2S"}
    assert cards(page, ".hand") == set(" ".join(SUITS).split()) - {"AS", "2S"}

    button(page, "Next card").click()
    page.get_by_label("See as").select_option("2")
    expect(page).to_have_url(f"/games/{game}?at={third}&seat=2")
    page.reload()
    expect_seq(page, third)
    assert cards(page, ".hand") == cards(page, ".bottom") == set(SUITS[2].split()) - {"2D"}


def test_keys_the_slider_and_autoplay_move_through_a_replay(visit, played):
    game, events = played
    (dealt,), tricks = seqs_of(events, "dealt"), seqs_of(events, "trick_won")
    page = visit(f"/games/{game}")
    start = shown_seq(page)
    assert dealt <= start < seqs_of(events, "card_played")[0]
    for key, seq in [
        ("Shift+ArrowRight", tricks[0]),
        ("Shift+ArrowRight", tricks[1]),
        ("ArrowLeft", tricks[1] - 2),
        ("[", start),
        ("]", len(events)),
        ("Home", start),
        ("End", len(events)),
    ]:
        page.keyboard.press(key)
        expect_seq(page, seq)
    page.get_by_role("slider").fill(str(tricks[-2]))
    expect_seq(page, tricks[-2])
    page.keyboard.press("Space")
    expect_seq(page, len(events))
    expect(button(page, "Autoplay")).to_be_visible()


def test_a_hidden_result_shows_only_when_the_replay_reaches_it(visit, played):
    page = visit(f"/games/{played[0]}?result=hidden")
    main, totals = page.locator("main"), page.get_by_role("row", name="Total").get_by_role("cell")
    expect(totals).to_have_text(["0", "0"])
    expect(main).not_to_contain_text("won with")
    expect(open_tab(page, "Timeline")).not_to_contain_text("plays")
    page.keyboard.press("End")
    expect(main).to_contain_text("won with 13")


@pytest.mark.parametrize(("ruleset", "place"), [("trumps", "left"), ("trix", "right")])
def test_the_next_seat_lies_in_the_games_direction(api, visit, ruleset, place):
    ann = api.register()
    page = visit(f"/games/{ann.create(ruleset, seats=[ME, BOT, BOT, BOT])['id']}", ann)
    own, following = (page.locator(f"[data-seat='{n}']").bounding_box() for n in (0, 1))
    is_left = following["x"] + following["width"] / 2 < own["x"] + own["width"] / 2
    assert ("left" if is_left else "right") == place


def test_a_spectator_follows_a_live_game_and_sees_the_hands_only_at_its_end(api, visit):
    host = api.register()
    game = trumps(host)
    page = visit(f"/games/{game}?seat=all", tolerate=["403"])
    expect_seq(page, play(host, game, "AS")["seq"])
    assert cards(page, ".table") == {"AS"}

    page.keyboard.press("ArrowLeft")
    expect(page.locator(".trick .card")).to_have_count(0)
    latest = play(host, game, "2S")["seq"]
    expect(page.get_by_role("slider")).to_have_attribute("max", str(latest))
    assert cards(page, ".table") == set()
    button(page, "Back to the live game").click()
    expect_seq(page, latest)

    host.act(game, {"type": "resign"})
    expect(page.locator(".hand [data-card]")).to_have_count(50)


def test_an_address_that_makes_no_sense_still_gives_a_page(visit, played):
    game, events = played
    page = visit(f"/games/{game}?at=999999&seat=9&tab=nothing", tolerate=["400", "404"])
    expect_seq(page, len(events))
    expect(go(page, "/games/missing").get_by_role("heading")).to_have_text("Nothing here")
