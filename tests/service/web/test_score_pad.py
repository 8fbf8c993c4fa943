"""The score pad, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.harness import ME, ok, start_game
from tests.service.features.directors.test_slips import GUESTS, with_a_playing_organiser, write
from tests.service.web.browsing import PHONE, button, confirm, go, join_as, lose_replies

OFFLINE = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED")


def answer(page, question, name):
    page.get_by_role("group", name=question).get_by_role("button", name=name).click()


def give(page, question, **numbers):
    for name, number in numbers.items():
        page.get_by_role("group", name=question).get_by_label(name).select_option(str(number))


def save(page, then):
    button(page, "Save").click()
    expect(page.locator("main")).to_contain_text(then)


def totals(page):
    return page.locator(".sheet tfoot tr").first.locator("td")


def test_a_family_scores_a_kingdom_of_trix_complex_and_corrects_a_deal(visit):
    page = visit("/", size=PHONE, tolerate=["422"])
    page.get_by_role("link", name="Score real cards").click()
    page.get_by_label("Game", exact=False).first.select_option("trix-complex")
    for number, name in enumerate(["Bob", "Cat", "Dan"], 2):
        page.get_by_label(f"Name of guest {number}").fill(name)
    button(page, "Start the game").click()
    join_as(page, "Zainab at home")

    save(page, "Say who was first.")
    answer(page, "first king", "Cat")
    answer(page, "Contract", "Complex")
    give(page, "Tricks taken", Zainab=2, Bob=5, Cat=6)
    give(page, "Diamonds taken", Zainab=1, Bob=4, Cat=7, Dan=0)
    takers = {"king of hearts": "Cat", "queen of spades": "Bob", "queen of hearts": "Bob"}
    for card, name in (takers | {"queen of diamonds": "Cat", "queen of clubs": "Zainab"}).items():
        answer(page, f"Who took the {card}", name)
    page.get_by_role("group", name="Doubled by").get_by_label("king of hearts").last.select_option(
        "3"
    )
    save(page, "That makes 12 cards that count, but there are 13.")
    give(page, "Diamonds taken", Cat=8)
    save(page, "Deal 2: Cat’s kingdom")
    expect(totals(page)).to_have_text(["−65", "−165", "−345", "75"])

    expect(page.get_by_role("group", name="Contract").get_by_role("button")).to_have_text(["Trix"])
    answer(page, "Contract", "Trix")
    for name in ("Dan", "Cat", "Bob"):
        answer(page, "went out", name)
    save(page, "Deal 3: Dan’s kingdom")

    button(page, "1 Complex").click()
    answer(page, "Who took the king of hearts", "Bob")
    save(page, "Deal 3: Dan’s kingdom")
    expect(totals(page)).to_have_text(["−15", "−215", "−45", "275"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    button(page, "End with the final totals").click()
    save(page, "Dan won with 275.")


def test_an_entry_outlasts_a_reload_and_a_lost_connection(visit, api):
    host = api.register()
    game = host.create("trumps", options={"hands": 3}, venue="in_person", seats=[ME, *GUESTS])["id"]
    page = visit(f"/games/{game}", host, size=PHONE, tolerate=OFFLINE)
    give(page, "Tricks taken", Ayşe=4)
    page.reload()
    expect(button(page, "Cancel")).to_be_visible()
    page.context.set_offline(True)
    save(page, "this phone keeps it")
    page.close()
    page.context.set_offline(False)
    page = page.context.new_page()
    page.goto(f"/games/{game}")
    expect(totals(page)).to_have_text(["9", "4"])
    assert [event["data"]["type"] for event in host.events(game)].count("slip_written") == 1


def test_the_other_side_confirms_or_disputes_and_nobody_is_overwritten_unawares(visit, api):
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob], "french-ruff", options={"players": 2}, venue="in_person")
    hers, his = (visit(f"/games/{game}", one, size=PHONE) for one in (ann, bob))
    for page, points in (his, ("0", "2")), (hers, ("1", "0")):
        page.get_by_label(ann.name).fill(points[0])
        page.get_by_label(bob.name).fill(points[1])
    save(hers, f"Waiting for {bob.name}.")
    expect(his.get_by_text("Somebody else has just written this deal")).to_be_visible()
    button(his, "Cancel").click()
    button(his, "That is right").click()
    expect(totals(hers)).to_have_text(["1", "0"])

    his.get_by_text("Disputes, rulings and the record").click()
    button(his, "Dispute this moment").click()
    his.get_by_label("What went wrong?").fill("It was mine.")
    confirm(his)
    assert ok(ann.get(f"/v1/games/{game}/disputes"))["items"][0]["statement"] == "It was mine."


@pytest.mark.deep
def test_a_later_deal_is_corrected_after_the_first_king_has_been(visit, api):
    host = api.register()
    game = host.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
    first = {"deal": 1, "contract": "king_of_hearts", "taken": {"KH": 0}}
    for slip in first, {"contract": "diamonds", "counts": [13, 0, 0, 0]}, first | {"declarer": 1}:
        ok(host.post(f"/v1/games/{game}/slips", json=slip))
    page = visit(f"/games/{game}", host, size=PHONE)
    button(page, "2 Diamonds").click()
    give(page, "Diamonds taken", **{host.name: 12, "Ayşe": 1})
    save(page, "Deal 3")
    expect(totals(page)).to_have_text(["−195", "0", "0", "−10"])


@pytest.mark.deep
def test_an_unsent_entry_is_kept_when_another_device_of_the_account_writes_the_deal(visit, api):
    host = api.register()
    game = host.create("trumps", options={"hands": 3}, venue="in_person", seats=[ME, *GUESTS])["id"]
    page = visit(f"/games/{game}", host, size=PHONE, tolerate=OFFLINE)
    give(page, "Tricks taken", Ayşe=4)
    page.context.set_offline(True)
    save(page, "this phone keeps it")
    ok(host.post(f"/v1/games/{game}/slips", json={"tricks": [13, 0, 0, 0]}))
    page.context.set_offline(False)
    expect(page.get_by_text("Somebody else has just written this deal")).to_be_visible()
    button(page, "Save").click()
    expect(totals(page)).to_have_text(["9", "4"])


def family(api, ruleset="trumps", **options):
    host = api.register()
    options = options or ({"hands": 4} if ruleset == "trumps" else {})
    return host, host.create(ruleset, options=options, venue="in_person", seats=[ME, *GUESTS])["id"]


def slips_written(player, game):
    return [
        one["data"]["slip"]
        for one in player.events(game)
        if "points" in one["data"] and "slip" in one["data"]
    ]


def hold_requests(page):
    """A slow line: requests stay on their way until the function that this returns is called."""
    held = []
    page.route(
        "**/v1/games/**", lambda route: route.fallback() if None in held else held.append(route)
    )

    def let_through():
        routes, held[:] = held[:], [None]
        for route in routes:
            route.fallback()

    return let_through


def fill(page, *numbers):
    for field, number in zip(page.get_by_role("spinbutton").all(), numbers, strict=True):
        field.fill(str(number))


@pytest.mark.deep
def test_a_double_tap_on_save_and_a_tap_on_the_sheet_lose_nothing(visit, api):
    host, game = family(api)
    ok(write(host, game, {"tricks": [13, 0, 0, 0]}))
    page = visit(f"/games/{game}", host, size=PHONE)
    let_through = hold_requests(page)
    give(page, "Tricks taken", Ayşe=4)
    button(page, "Save").dblclick()
    expect(page.locator("main")).to_contain_text("this phone keeps it")
    expect(page.locator(".pad form")).to_have_count(0)
    button(page, "1").click()
    expect(page.locator("main")).to_contain_text("Correct deal 1")
    let_through()
    expect(totals(page)).to_have_text(["22", "4"])
    assert len(slips_written(host, game)) == 2


@pytest.mark.deep
def test_deals_and_corrections_that_are_saved_offline_all_arrive_after_a_reload(visit, api):
    host, game = family(api)
    ok(write(host, game, {"tricks": [13, 0, 0, 0]}))
    page = visit(f"/games/{game}", host, size=PHONE, tolerate=OFFLINE)
    page.context.set_offline(True)
    for start, tricks in (None, 4), ("1", 1), ("Enter deal 3", 5), ("1", 2):
        if start:
            button(page, start).click()
        give(page, "Tricks taken", **{host.name: 13 - tricks, "Ayşe": tricks})
        save(page, "this phone keeps it")
    context = page.context
    page.close()
    context.set_offline(False)
    page = go(context.new_page(), f"/games/{game}")
    expect(totals(page)).to_have_text(["28", "11"])
    assert [slip["deal"] for slip in slips_written(host, game)] == [1, 2, 1, 3, 1]


@pytest.mark.deep
def test_a_slip_whose_replies_are_lost_is_written_once(visit, api):
    host, game = family(api)
    page = visit(f"/games/{game}", host, size=PHONE, tolerate=OFFLINE)
    lose_replies(page, "POST", "**/slips*", times=100)
    give(page, "Tricks taken", Ayşe=4)
    button(page, "Save").click()
    expect(totals(page)).to_have_text(["9", "4"])
    context = page.context
    page.close()
    page = go(context.new_page(), f"/games/{game}")
    expect(button(page, "Save")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Somebody else")
    assert len(slips_written(host, game)) == 1


@pytest.mark.deep
@pytest.mark.parametrize("saved_before_it_arrives", [True, False])
def test_on_a_slow_line_the_final_totals_take_in_the_last_deal(visit, api, saved_before_it_arrives):
    host, game = family(api)
    ok(write(host, game, {"tricks": [13, 0, 0, 0]}))
    page = visit(f"/games/{game}", host, size=PHONE)
    let_through = hold_requests(page)
    give(page, "Tricks taken", Ayşe=4)
    save(page, "this phone keeps it")
    button(page, "End with the final totals").click()
    if saved_before_it_arrives:
        button(page, "Save").click()
    let_through()
    if not saved_before_it_arrives:
        expect(page.get_by_role("spinbutton").first).to_have_value("22")
        button(page, "Save").click()
    expect(page.locator(".outcome")).to_contain_text("22")
    assert host.view(game)["result"]["scores"] == [22, 4, 22, 4]


@pytest.mark.deep
def test_a_saved_slip_does_not_displace_a_deal_that_waits_to_be_confirmed(visit, api):
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob], "french-ruff", options={"players": 2}, venue="in_person")
    page = visit(f"/games/{game}", ann, size=PHONE)
    fill(page, 2, 0)
    save(page, f"Waiting for {bob.name}.")
    button(page, "End with the final totals").click()
    save(page, "once the slip that waits has been confirmed")
    ok(bob.post(f"/v1/games/{game}/slips/confirm"))
    expect(page.locator("main")).to_contain_text("The result is to be confirmed")
    assert bob.view(game)["slip"]["points"] == [2, 0]


def test_a_slip_that_release_1_1_left_unsent_is_sent(visit, api):
    host, game = family(api)
    page = visit("/", host, size=PHONE)
    old = '{"slip":{"deal":1,"tricks":[9,4,0,0]},"since":2,"kind":"facts","unsent":true}'
    page.evaluate("(one) => localStorage.setItem(...one)", [f"triomphe.slip.{game}.{host.id}", old])
    expect(totals(go(page, f"/games/{game}"))).to_have_text(["9", "4"])


def test_totals_are_not_prefilled_with_zeros_and_odd_ones_are_asked_about(visit, api):
    host, game = family(api, "trix")
    page = visit(f"/games/{game}", host, size=PHONE, tolerate=["422"])
    button(page, "End with the final totals").click()
    save(page, "Give every total.")
    fill(page, 0, 0, 0, 0)
    save(page, "Every total is 0.")
    fill(page, 100, 50, -50, -1000)
    save(page, "These totals add up to −900")
    assert host.view(game)["status"] == "playing"
    button(page, "Save it anyway").click()
    expect(page.locator("main")).to_contain_text("has ended with its final totals")
    expect(page.locator(".pad form")).to_have_count(0)


@pytest.mark.deep
def test_a_correction_that_decides_the_game_earlier_is_asked_about_and_can_be_undone(visit, api):
    host = api.register()
    options, seats = {"players": 2, "target": 5}, [ME, GUESTS[2]]
    game = host.create("french-ruff", options=options, venue="in_person", seats=seats)["id"]
    for points in [2, 0], [2, 0], [0, 1], [0, 2], [0, 5]:
        ok(write(host, game, {"points": points}))
    page = visit(f"/games/{game}", host, size=PHONE, tolerate=["422"])
    button(page, "3").click()
    fill(page, 1, 0)
    save(page, "decides the game at an earlier deal")
    button(page, "Save it anyway").click()
    expect(page.locator("main")).to_contain_text("The game was decided at deal 3")
    expect(totals(page)).to_have_text(["5", "0"])
    button(page, "3").click()
    fill(page, 0, 1)
    save(page, "Ayşe won")
    expect(totals(page)).to_have_text(["4", "8"])


@pytest.mark.deep
def test_two_deals_whose_contracts_were_swapped_are_put_right(visit, api):
    host, game = family(api, "trix")
    ok(write(host, game, {"contract": "tricks", "tricks": [13, 0, 0, 0]}))
    ok(write(host, game, {"contract": "diamonds", "counts": [0, 0, 0, 13]}))
    page = visit(f"/games/{game}", host, size=PHONE, tolerate=["422"])
    button(page, "1 Tricks").click()
    answer(page, "Contract", "Diamonds")
    give(page, "Diamonds taken", **{host.name: 13})
    save(page, "Another deal has that contract")
    button(page, "Swap with deal 2").click()
    button(page, "2 Tricks").click()
    give(page, "Tricks taken", **{host.name: 0, "Ayşe": 13})
    button(page, "Save").click()
    expect(totals(page)).to_have_text(["−130", "0", "0", "−195"])


@pytest.mark.deep
def test_a_slip_that_is_replaced_on_the_screen_is_shown_again_before_it_is_confirmed(visit, api):
    ann, bob = api.register(), api.register()
    game = start_game([ann, bob], "french-ruff", options={"players": 2}, venue="in_person")
    ok(write(ann, game, {"scores": [2, 5]}))
    page = visit(f"/games/{game}", bob, size=PHONE, tolerate=["409"])
    ok(write(ann, game, {"scores": [5, 2]}))
    expect(page.locator(".gains b")).to_have_text(["+5", "+2"])
    button(page, "That is right").dblclick()
    expect(page.locator("dialog .gains b")).to_have_text(["+5", "+2"])
    ok(write(ann, game, {"scores": [5, 1]}))
    page.locator("dialog button.primary").click()
    expect(page.locator("dialog")).to_contain_text("That slip has been replaced.")
    assert bob.view(game)["status"] == "playing"
    button(page, "Cancel").click()
    expect(page.locator(".gains b")).to_have_text(["+5", "+1"])
    button(page, "That is right").click()
    confirm(page)
    expect(totals(page)).to_have_text(["5", "1"])


@pytest.mark.deep
def test_the_sheet_says_that_a_playing_organiser_entered_her_own_table(visit, server):
    event, game, opponent = with_a_playing_organiser(server)
    hers = visit(f"/games/{game}", event.organizer, size=PHONE)
    give(hers, "Tricks taken", **{opponent.name: 6})
    save(hers, "won with 20")
    his = visit(f"/games/{game}", opponent, size=PHONE)
    expect(his.locator("main")).to_contain_text("a player at this table, and not confirmed")
    button(his, "1").click()
    save(his, "Deal 1 is to be confirmed")
