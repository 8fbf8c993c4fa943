"""Every page shows one result, and says why where it does not follow the score."""

import pytest
from playwright.sync_api import expect

from tests.harness import ok, triomphe
from tests.projections.bridge.samples import PBN
from tests.service.features.directors.club import Table
from tests.service.features.directors.test_one_result import (
    ON_AIR,
    PENALTY,
    VOID,
    case_file,
    dispute,
    game_with_a_leaver,
)
from tests.service.features.tournaments.organising import SINGLES, Event
from tests.service.web.browsing import PHONE, button, confirm, go, open_tab


def test_the_sheet_and_the_seats_have_the_total_after_a_ruling_in_play(server, visit):
    table = Table(server, hands=2)
    claim = table.view()["seq"] + 1
    table.claim(0, 12)
    page = visit(f"/games/{table.id}", table.players[0], size=PHONE)
    table.rule(remedy={"type": "settle_claim", "claim": claim, "tricks": 11})
    expect(page.locator(".sheet tfoot tr")).to_have_text(["At the table121", "After rulings112"])
    expect(page.locator("[data-seat='0'] .tally b")).to_have_text("Score 11")


@pytest.mark.deep
def test_the_heading_and_the_table_name_the_same_winners_after_a_result_is_set(server, visit):
    table = Table(server)
    page = visit(f"/games/{table.id}", table.players[0], size=PHONE)
    table.claim(0, 13)
    expect(page.locator(".plaque")).to_contain_text("won with 13")
    table.rule(remedy={"type": "set_result", "scores": [1, 5, 1, 5]})
    names = f"{table.players[1].name} and {table.players[3].name}"
    for place in (".outcome", ".plaque"):
        expect(page.locator(place)).to_have_text(f"{names} won with 5. A director set the result.")


@pytest.mark.deep
def test_every_list_of_games_says_who_won(server, visit):
    table = Table(server)
    table.claim(0, 13)
    for path in ("/games?status=finished", f"/players/{table.players[0].id}"):
        listed = visit(path, size=PHONE).locator(f"a[href='/games/{table.id}']")
        expect(listed).to_contain_text("won with 13")


def test_a_void_game_is_neither_rated_nor_finished_on_a_profile(server, visit):
    table = Table(server)
    table.claim(0, 13)
    table.rule(remedy=VOID)
    page = visit(f"/players/{table.players[0].id}", size=PHONE)
    listed = page.locator(f"a[href='/games/{table.id}']")
    expect(listed.locator(".badge")).to_have_text("Void")
    expect(listed).not_to_contain_text("rated")
    listed.click()
    expect(page.locator(".summary .badge")).to_have_text(["Void"])


@pytest.mark.deep
def test_a_leaver_is_named_on_the_game_the_profile_and_the_published_site(api, visit, tmp_path):
    game, stayer, leaver = game_with_a_leaver(api)
    why = f"{leaver.name} left, and is placed last."
    page = visit(f"/players/{leaver.id}", size=PHONE)
    page.get_by_role("link", name=why).click()
    expect(page.locator(".outcome")).to_contain_text(why)
    expect(page.locator(".sheet thead")).to_contain_text(leaver.name)
    expect(page.locator(".sheet tfoot td").last).to_contain_text("3rd & ")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    (export := tmp_path / "export").write_bytes(api.get(f"/v1/players/{stayer.id}/export").content)
    assert triomphe("publish", export, "--out", tmp_path / "site").returncode == 0
    for name in ("index.html", f"games/{game}.html"):
        expect(go(page, (tmp_path / "site" / name).as_uri()).locator("main")).to_contain_text(why)


@pytest.mark.deep
def test_a_forfeit_that_follows_an_erasure_is_not_told_as_a_directors(server, visit):
    event = Event(server, 2, **SINGLES).start()
    (table,) = event.tables()
    ann, ben = event.seated(table)
    ok(ben.delete("/v1/me"))
    page = visit(f"/games/{table['game']}?tab=timeline", ann, size=PHONE)
    expect(page.locator(".timeline")).to_contain_text("Erased player, who left the tournament")
    expect(page.locator(".outcome")).to_contain_text("Erased player forfeited, and is placed last.")


def test_a_broadcast_shows_a_tables_official_result_and_no_score_of_a_void_one(server, visit):
    event = Event(server, 8, **ON_AIR).start()
    one, two = event.tables()
    event.rule(one["game"], {"type": "redeal"})
    for table in (one, one, two, two):
        event.take_all_tricks(table)
    page = visit(f"/tournaments/{event.id}?view=broadcast", size=PHONE)
    expect(page.locator(".plaque").first).to_contain_text("won with 26")
    expect(page.locator(".facts").first).to_contain_text("Deal2")
    event.rule(one["game"], {"type": "set_result", "scores": [15, 10, 15, 10]})
    event.rule(two["game"], VOID)
    expect(page.locator(".plaque").first).to_contain_text("won with 15")
    rows = page.get_by_role("table").locator("tbody tr")
    expect(rows.last).to_contain_text("Void")
    expect(rows.locator("b")).to_have_text(["15", "10"])

    event.rule(one["game"], PENALTY)
    go(page, f"/games/{one['game']}")
    expect(page.locator(".sheet tbody th b")).to_have_text(["1", "2"])
    expect(open_tab(page, "Audit")).to_contain_text("loses 2 points in deal 2.")


@pytest.mark.deep
def test_overturn_it_on_the_ruling_stands_ends_the_first_remedy(server, visit):
    table = Table(server)
    table.claim(0, 7)
    first = table.rule(remedy=PENALTY)["seq"]
    stands = table.rule(verdict="dismissed", dispute=table.dispute(1, event=first)["seq"])
    table.dispute(1, event=stands["seq"])
    page = visit(f"/games/{table.id}?tab=audit", table.admin, size=PHONE)
    button(page, "Rule on it").click()
    page.get_by_label("Verdict").select_option("Overturn it")
    page.get_by_label("Reason").fill("None was due.")
    expect(page.locator(".effect")).to_contain_text("which it let stand, no longer counts")
    confirm(page)
    expect(page.get_by_text(f"Ruling {first} no longer counts either.")).to_be_visible()
    assert table.view()["official_scores"] == [7, 6, 7, 6]


@pytest.mark.parametrize(("end_of_play", "is_claim"), [("*", True), ("", False)])
def test_an_imported_board_is_told_as_a_claim_only_if_it_had_one(api, visit, end_of_play, is_claim):
    ann = api.register()
    (board,) = ok(ann.post("/v1/imports", content=PBN.replace("*", end_of_play)))["boards"]
    page = visit(f"/games/{board['game']}?tab=timeline", ann, size=PHONE)
    expect(page.locator(".timeline")).to_contain_text("The game is over")
    assert ("claim" in page.locator(".timeline").inner_text()) == is_claim
    audit = open_tab(page, "Audit")
    expect(audit).to_contain_text("Claim accepted" if is_claim else "The recorded result")
    assert ("claim" in audit.inner_text().lower()) == is_claim
    assert "claim" not in case_file(ann, board["game"], dispute(ann, board["game"])).lower()
