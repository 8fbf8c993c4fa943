"""Slips of the finger, wrong clocks, lost connections and empty results."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness import BOT, ME, OPEN, ok, play_out
from tests.service.features.tournaments.organising import DUPLICATE, Event
from tests.service.web.browsing import button, confirm, expect_seq, go, open_tab, shown_seq
from tests.service.web.games import play, trumps


def card(page, code):
    return page.locator(f"button[data-card='{code}']")


@pytest.mark.deep
def test_a_running_clock_is_not_spent_on_animation_or_read_from_the_device(api, visit):
    ann = api.register()
    game = trumps(ann, turn_seconds=300)
    page = visit("/account", ann, pace="slow")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    go(page, f"/games/{game}")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(4:|5:0)"))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    latest = play(ann, game, "AS", "2S", "2D", "2C", "AC", "KS")["seq"]
    while not any(f"after={latest}&wait" in address for address in asked):
        page.wait_for_timeout(20)
    # The page's own time stands still, and in all it is given less than a second.
    for ms in [100] * 5 + [2] * 200:
        if shown_seq(page) < latest:
            page.clock.run_for(ms)
            page.wait_for_timeout(50)
    expect_seq(page, latest)


def test_a_dispute_shows_the_clock_as_stopped(server, visit):
    event = Event(
        server, players=4, rounds=1, ruleset="trumps-individual", turn_seconds=300
    ).start()
    game = event.tables()[0]["game"]
    player = next(iter(event.players.values()))
    ok(player.post(f"/v1/games/{game}/disputes", json={"event": 2, "statement": "Look."}))
    expect(visit(f"/games/{game}", player).get_by_role("timer")).to_contain_text("Clock stopped")


@pytest.mark.deep
def test_a_double_click_does_a_thing_once(api, visit):
    ann = api.register()
    page = visit("/", ann)
    button(page, "Play Trumps now").dblclick()
    page.locator(".table").wait_for()
    assert len(ann.items("/v1/games", player=ann.id)) == 1

    game = trumps(ann, seats=[ME, BOT, BOT, BOT])
    go(page, f"/games/{game}")
    card(page, "AS").click()
    page.locator(".bottom .hand:not(:has([data-card='AS'])) button.legal").first.dispatch_event(
        "click", {"detail": 2}
    )
    page.keyboard.press("Home")
    page.wait_for_timeout(300)
    expect(page.locator(".position")).to_have_text("Live")
    assert len(ann.view(game)["hand"]) == 12


def test_a_move_made_offline_says_so_and_is_sent_later(api, visit):
    ann = api.register()
    page = visit(f"/games/{trumps(ann)}", ann, tolerate=["net::ERR_"])
    page.context.set_offline(True)
    card(page, "AS").click()
    expect(page.get_by_text("Sending your move")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".trick .card")).to_have_count(1)


@pytest.mark.deep
def test_a_device_that_is_back_online_asks_at_once(api, visit):
    ann = api.register()
    game = trumps(ann)
    page = visit("/account", ann, tolerate=["net::ERR_"])
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.route("**/*wait=*", lambda route: route.abort(), times=1)
    lost = go(page, f"/games/{game}").get_by_text("The connection is lost")
    expect(lost).to_be_visible()
    page.context.set_offline(True)
    page.context.set_offline(False)
    expect(lost).to_have_count(0)

    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "/actions" in request.url):
        card(page, "AS").click()
    with page.expect_response("**/actions?*"):
        page.context.set_offline(False)


@pytest.mark.deep
def test_a_revoke_is_claimed_though_others_move_while_the_dialog_is_open(api, visit):
    ann, bob = api.register(), api.register()
    game = trumps(ann, seats=[ME, ME, OPEN, ME], options={"enforcement": "table"})
    bob.sit(game)
    play(ann, game, "AS", "AH")
    play(bob, game, "2D")
    page = visit(f"/games/{game}", bob)
    button(page, "Claim a revoke").click()
    which = page.get_by_label("Which")
    expect(which).to_have_value("")
    which.select_option(index=1)
    expect_seq(page, play(ann, game, "2C")["seq"])
    confirm(page)
    assert [claim["upheld"] for claim in bob.view(game)["deal"]["revoke_claims"]] == [True]


def test_conceding_to_a_raise_is_confirmed(api, visit):
    ann = api.register()
    game = ann.create("triunfo", options={"draw_partners": False}, seats=[ME] * 4)["id"]
    while {"type": "raise"} not in (view := ann.view(game))["legal"] + view["may"]:
        ann.act(game, view["legal"][0])
    ann.act(game, {"type": "raise"})
    page = visit(f"/games/{game}", ann)
    page.locator(".choices").get_by_text("Concede the deal").click()
    expect(page.locator("dialog")).to_contain_text("Your side scores nothing")


def test_the_form_offers_only_the_seats_of_the_table_and_a_bot_for_a_leaver(api, visit):
    ann = api.register()
    page = visit("/play?ruleset=loo", ann)
    page.get_by_role("combobox", name="Players").select_option("4")
    expect(page.locator("[name=first_dealer] option").last).to_have_text("Seat 4")
    page.get_by_label("If a player leaves").select_option("bot")
    button(page, "Start the game").click()
    page.locator(".table").wait_for()
    assert ann.events(page.url.rpartition("/")[2])[0]["data"]["on_leave"] == "bot"


def test_the_lobby_says_what_waits_for_you_and_leaves_room_for_others(api, visit):
    ann, bob = api.register(), api.register()
    trumps(bob, seats=[ME, {"type": "reserved", "player": api.register().id}, OPEN, BOT])
    for _ in range(7):
        trumps(ann, seats=[ME, OPEN, BOT, BOT])
    waiting = trumps(ann)
    page = visit("/", ann)
    expect(
        page.get_by_text(f"{bob.name}, 1 house bot, 1 open seat, 1 reserved seat")
    ).to_be_visible()
    go(page, "/tournaments")
    expect(page).to_have_title(re.compile(r"^\(1\) "))
    link = page.get_by_role("link", name="Your turn in 1 game")
    expect(link).to_have_attribute("href", f"/games/{waiting}")
    trumps(bob, seats=[ME, {"type": "reserved", "player": ann.id}, BOT, BOT])
    expect(go(page, "/rules").locator(".waiting")).to_have_text("Games that wait for you: 2")


@pytest.mark.deep
def test_two_who_look_for_a_game_sit_at_one_table(api, visit):
    pages = [visit("/", api.register()) for _ in range(2)]
    for page in pages:
        button(page, "Find a game").click()
        expect(page.get_by_text("House bots fill the table after 30 s")).to_be_visible()
        expect(button(page, "Take this seat too")).to_have_count(0)
    assert pages[0].url == pages[1].url


@pytest.mark.deep
def test_play_again_calls_the_other_player_from_any_page_to_the_one_rematch(api, visit):
    ann, bob = api.register(), api.register()
    game = trumps(ann, seats=[ME, OPEN, BOT, BOT], turn_seconds=300)
    bob.sit(game)
    play_out(game, [ann, bob])
    anns = visit(f"/games/{game}?tab=about", ann)
    expect(anns.get_by_text("5 min a turn")).to_be_visible()
    button(anns, "Play again").click()
    expect(anns.get_by_text("1 seat is kept for its player.")).to_be_visible()
    rematch = f"/games/{ann.view(game)['rematch']}"

    bobs = visit("/tournaments", bob)
    expect(bobs).to_have_title(re.compile(r"^\(1\) "))
    expect(bobs.get_by_role("link", name="A seat is kept for you")).to_have_attribute(
        "href", rematch
    )
    button(go(bobs, f"/games/{game}"), "Join the rematch").click()
    for page in (anns, bobs):
        expect(page).to_have_url(re.compile(rematch))
        expect(page.locator(".bottom .hand [data-card]")).to_have_count(13)


@pytest.mark.deep
def test_what_a_leaver_did_is_not_told_of_the_bot_that_took_over(api, visit):
    ann, bob = api.register(), api.register()
    game = trumps(ann, seats=[ME, OPEN, BOT, BOT], on_leave="bot")
    bob.sit(game)
    bob.act(game, {"type": "resign"})
    play(ann, game, "AS")
    timeline = open_tab(visit(f"/games/{game}", ann), "Timeline")
    expect(timeline).to_contain_text(f"{bob.account['name']} resigns")
    expect(timeline).to_contain_text("Bot 2 plays")


@pytest.mark.deep
def test_an_embargoed_table_is_linked_only_for_its_players(server, visit):
    event = Event(server, players=8, rounds=1, **DUPLICATE).start()
    games = [table["game"] for table in event.tables()]
    page = visit("/games", next(iter(event.players.values())))
    assert sum(page.locator(f".links [href='/games/{game}']").count() for game in games) == 1
    expect(page.get_by_text("closed until the round ends").first).to_be_visible()


def test_a_wrong_address_and_an_empty_leaderboard_say_what_is_so(api, visit):
    page = visit("/no/such/page", tolerate=["404"])
    expect(page.get_by_text("No page has this address.")).to_be_visible()
    assert page.get_by_text("Skip to the content").bounding_box()["width"] == 1
    assert api.get("/no/such/page").json()["code"] == "not_found"
    for path in "/docs/nothing", "/static/no/such/file":
        assert api.get(path).json()["code"] == "not_found"
        assert api.get(path, headers={"accept": "text/html"}).text.startswith("<!doctype html>")
    expect(go(page, "/games/nothing").get_by_text("There is no such thing here")).to_be_visible()
    go(page, f"/leaderboards/bete?month=2001-02&around={api.register().id}")
    expect(page.get_by_text("That player is not on this leaderboard")).to_be_visible()
    expect(page.get_by_text("Nobody fits these filters")).to_be_visible()
    expect(page.get_by_label("Period")).to_have_value("2001-02")
