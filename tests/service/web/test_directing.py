"""A case from the objection to the file, and a hand from a real table, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.harness import triomphe
from tests.service.features.directors.club import Table
from tests.service.web.browsing import PHONE, button, confirm, drop, open_tab

PENALTY = {"type": "penalty", "seat": 1, "points": 2}


def say(page, opener, label, text):
    button(page, opener).last.click()
    page.get_by_label(label).fill(text)
    confirm(page)


@pytest.mark.deep
def test_a_case_goes_from_the_objection_through_an_appeal_to_the_file(server, visit, tmp_path):
    table = Table(server, hands=2)
    queue = visit("/audit", table.director, size=PHONE)
    table.play_tricks(10)
    leader = table.view()["to_act"][0]
    table.claim(leader, 3)
    played = table.view()["sheet"][0]["points"][leader]
    table.get(table.director, "audit")

    ann, bob = (table.players[seat] for seat in ((leader + 1) % 4, leader))
    hers, his = (visit(f"/games/{table.id}?tab=audit", one, size=PHONE) for one in (ann, bob))
    button(hers, "Dispute this moment").click()
    expect(hers.locator("dialog")).to_contain_text("claim")
    hers.get_by_label("What went wrong?").fill("  ")
    button(hers, "Open the dispute").click()
    assert ann.items(f"{table.path}/disputes") == []
    hers.get_by_label("What went wrong?").fill("That claim was false.")
    confirm(hers)
    say(his, "Reply", "What do you say?", "I had the trumps.")

    queue.get_by_role("link", name="Open at the disputed moment").click()
    expect(queue.get_by_text("In dispute")).to_be_visible()
    button(queue, "Rule on it").click()
    queue.get_by_label("Remedy").select_option("settle_claim")
    queue.get_by_label("Tricks that it gets").fill("1")
    expect(queue.locator(".effect")).to_contain_text(f"{played - 2}")
    queue.get_by_label("Reason").fill("Only one was sure.")
    confirm(queue)
    expect(queue.get_by_text("In dispute")).to_have_count(0)
    expect(open_tab(hers, "Score").locator("ins").first).to_be_visible()

    say(his, "Appeal", "What went wrong?", "Two were sure.")
    button(queue, "Rule on it").click()
    queue.get_by_label("Reason").fill("I was right.")
    button(queue, "Rule").click()
    expect(queue.locator(".effect")).to_contain_text("an appeal on your own ruling")
    confirm(queue)
    expect(his.get_by_text("They heard the appeal on their own ruling.")).to_be_visible()
    assert table.view()["official_sheet"][0]["points"][leader] == played - 2

    bob.act(table.id, {"type": "resign"})
    with his.expect_download() as download:
        button(his, "Save the case file").click()
    download.value.save_as(path := tmp_path / "case.html")
    assert "its 5 statements" in triomphe("verify", path).stdout
    drop(his, "case.html", path.read_text())
    expect(his.locator("dialog p.refusal")).to_contain_text("That is a case file.")
    his.goto(path.as_uri())
    expect(his.get_by_text("I had the trumps.")).to_be_visible()
    assert his.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_appeal_overturns_or_replaces_a_ruling_and_never_adds_to_it(server, visit):
    table = Table(server)
    table.claim(0, 7)
    table.dispute(1, event=table.rule(remedy=PENALTY)["seq"])
    page = visit(f"/games/{table.id}?tab=audit", table.admin, size=PHONE)
    button(page, "Rule on it").click()
    page.get_by_label("Verdict").select_option("Replace it")
    page.get_by_label("Remedy").select_option("penalty")
    page.get_by_label("Against").select_option("1")
    page.get_by_label("Points").fill("1")
    page.get_by_label("Reason").fill("One is enough.")
    confirm(page)
    assert table.view()["official_result"]["scores"] == [7, 5, 7, 5]

    table.dispute(1, event=table.view()["seq"])
    page = visit(f"/games/{table.id}?tab=audit", table.director, size=PHONE)
    button(page, "Rule on it").click()
    page.get_by_label("Verdict").select_option("Overturn it")
    page.get_by_label("Reason").fill("None is due.")
    expect(page.locator(".effect")).to_contain_text("no longer counts")
    confirm(page)
    assert table.view()["official_result"]["scores"] == [7, 6, 7, 6]


def test_a_hand_of_trix_from_a_real_table_is_audited_with_its_mistakes(api, visit):
    page = visit("/hand?ruleset=trix", api.register(), size=PHONE, tolerate=["400", "409", "422"])
    hands = ["q84 k73 aj52 964", "752 J1096 Q94 QJ3", "A,K,J,T,9 A42 K63 8"]
    for seat, hand in enumerate(hands):
        for suit, ranks in zip("SHDC", hand.split(), strict=True):
            page.locator(f"[name='{seat}{suit}']").fill(ranks)
    page.get_by_label("Who chose the contract?").select_option("1")
    page.get_by_label("The cards played").fill("♠7 as, 3s 4s 2d 2d")

    def audit(then, contract=True):
        button(page, "Audit this hand").click()
        if contract:
            page.get_by_label("Tricks", exact=False).check()
            button(page, "Go on").click()
        expect(page.locator("main")).to_contain_text(then)

    audit("Player 3 has 12 cards, but each must hold 13.", contract=False)
    page.locator("[name='2C']").fill("82")
    audit("Card 6 of the play cannot be the 2 of diamonds")
    page.get_by_label("The cards played").fill("♠7 as, 3s 4s 2d 2s")
    audit("but had to play one of")
    expect(page.get_by_role("tabpanel")).to_contain_text("The card stood.")
