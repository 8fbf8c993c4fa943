"""The score pad, on a phone."""

from playwright.sync_api import expect

from tests.harness import ME, ok, start_game
from tests.service.directors.test_slips import GUESTS
from tests.service.web.browsing import PHONE, button, confirm, join_as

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
