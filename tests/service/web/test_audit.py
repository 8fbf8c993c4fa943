import json

import msgspec
import pytest
from playwright.sync_api import expect

from projections.records.checkpoint import Signer
from tests.harness import OPEN, ok, play_out
from tests.projections.bridge.samples import LIN, PBN, changed
from tests.service.features.directors.club import admin_of
from tests.service.web.browsing import (
    CLUB_HOST,
    button,
    cards,
    confirm,
    drop,
    expect_seq,
    open_tab,
)
from tests.service.web.games import finished_trumps, play, seqs_of, trumps

VERIFIED, FLAGGED = "Verified in your browser", "This record does not verify"


@pytest.fixture(scope="module")
def record(sqlite_server):
    game = finished_trumps(sqlite_server.api.register())
    return ok(sqlite_server.api.get(f"/v1/games/{game}/record"))


def with_another_card(record):
    """The first lead is changed. Also gives that event's seq."""
    forged = json.loads(json.dumps(record))
    seq = seqs_of(forged["events"], "card_played")[0]
    forged["events"][seq - 1]["data"]["card"] = "KS"
    return forged, seq


def failed_checks(page):
    return page.locator(".verdict li[data-holds='false']")


def test_a_player_disputes_a_revoke_and_a_director_rules_on_it(server, api, visit):
    director, players = api.register(), [api.register() for _ in range(4)]
    table = {"enforcement": "table"}
    game = trumps(admin_of(server), [OPEN] * 4, table, directors=[director.id])
    for player in players:
        player.sit(game)
    play(players[0], game, "AS")
    revoke = play(players[1], game, "AH")["seq"]
    assert play_out(game, players)["scores"] == [0, 13, 0, 13]

    wronged = visit(f"/games/{game}?at={revoke}&tab=audit", players[0])
    expect(wronged.get_by_role("tabpanel")).to_contain_text(f"{players[1].name} played")
    expect(button(wronged, "Make a ruling")).to_have_count(0)
    button(wronged, "Dispute this moment").click()
    wronged.get_by_label("What went wrong?").fill("There was a spade in that hand.")
    confirm(wronged)

    page = visit("/audit", director)
    expect(page.locator("blockquote")).to_have_text("There was a spade in that hand.")
    page.get_by_role("link", name="Open at the disputed moment").click()
    expect_seq(page, revoke)
    assert cards(page, ".trick") == {"AS", "AH"}
    button(page, "Rule on it").click()
    page.get_by_label("Remedy").select_option("adjust_score")
    page.get_by_role("spinbutton", name=players[0].name).fill("2")
    page.get_by_role("spinbutton", name=players[1].name).fill("11")
    page.get_by_label("Reason").fill("Two tricks for the revoke.")
    confirm(page)

    expect(page.locator("blockquote").last).to_have_text("Two tricks for the revoke.")
    expect(page.locator(".verdict")).to_contain_text(VERIFIED)
    after = open_tab(page, "Score").get_by_role("row", name="After rulings")
    expect(after.get_by_role("cell")).to_have_text(["2", "11"])
    assert api.view(game)["official_result"]["scores"] == [2, 11, 2, 11]
    assert [one["status"] for one in api.items(f"/v1/games/{game}/disputes")] == ["ruled"]


def test_a_claim_is_shown_beside_the_solvers_verdict_and_moves_beside_their_times(api, visit):
    ann = api.register()
    game = trumps(ann)
    play_out(game, [ann], until=lambda view: sum(view["deal"]["tricks"]) == 10)
    ann.act(game, {"type": "claim", "tricks": 3}, seat=0)
    for seat in (1, 3):
        ann.act(game, {"type": "accept_claim"}, seat=seat)
    page = visit(f"/games/{game}?tab=audit")
    claim = page.get_by_role("listitem").filter(has_text="Claim accepted")
    expect(claim).to_contain_text("Best play gives 0 tricks")
    plays = open_tab(page, "Timeline").locator("[data-type='card_played']")
    expect(plays.locator(".think")).to_have_count(40)


@pytest.mark.deep(except_for="127")
@pytest.mark.parametrize("host", ["127.0.0.1", CLUB_HOST])
def test_a_record_that_the_server_has_tampered_with_is_flagged(server, visit, record, host):
    site, game = f"http://{host}:{server.port}", record["checkpoint"]["id"]
    page = visit(f"/games/{game}?tab=audit", site=site)
    assert page.evaluate("'subtle' in crypto") == (host != CLUB_HOST)
    expect(page.locator(".verdict")).to_contain_text(VERIFIED)

    forged, seq = with_another_card(record)
    page.route("**/record", lambda route: route.fulfill(json=forged))
    page.reload()
    expect(page.locator(".verdict")).to_contain_text(FLAGGED)
    expect(failed_checks(page).first).to_contain_text(f"Event {seq} was changed")
    button(failed_checks(page).first, "Show it").click()
    expect_seq(page, seq)


@pytest.mark.deep
def test_a_sound_record_does_not_vouch_for_other_events_on_the_page(visit, record):
    forged, seq = with_another_card(record)
    page = visit("/account")
    listed = {"items": forged["events"], "next": None}
    page.route("**/events?*", lambda route: route.fulfill(json=listed))
    page.goto(f"/games/{record['checkpoint']['id']}?tab=audit")
    expect(failed_checks(page)).to_contain_text([f"Its event {seq} is not the record's"])


def test_a_saved_record_verifies_and_each_kind_of_forgery_is_named(visit, record):
    checkpoint = record["checkpoint"]
    page = visit(f"/games/{checkpoint['id']}?tab=audit")
    with page.expect_download() as saving:
        button(page, "Save the record").click()
    page.goto("/audit")
    page.locator("input[type=file]").set_input_files(saving.value.path())
    expect(page.locator(".verdict")).to_contain_text(VERIFIED)

    stranger = Signer(bytes(32)).sign(*(checkpoint[k] for k in ("id", "seq")), head_of(record))
    release = record["events"][-1]
    other_secret = release | {"data": release["data"] | {"secret": "00" * 32}}
    for change, complaint in [
        ({"checkpoint": checkpoint | {"signature": "00" * 64}}, "signature is false"),
        ({"checkpoint": checkpoint | {"public_key": "nonsense"}}, "signature is false"),
        ({"checkpoint": msgspec.to_builtins(stranger)}, "not this server's"),
        ({"events": record["events"][:-1]}, "What was signed is not this log"),
        ({"events": record["events"][:5] + record["events"][6:]}, "Event 6 was changed"),
        ({"events": [*record["events"][:-1], other_secret]}, "not the one promised"),
    ]:
        drop(page, "record.json", json.dumps(record | change))
        expect(failed_checks(page).filter(has_text=complaint)).to_be_visible()


def head_of(record):
    return bytes.fromhex(record["checkpoint"]["hash"])


def test_a_game_in_play_has_a_signature_but_no_findings_yet(api, visit):
    page = visit(f"/games/{trumps(api.register())}?tab=audit")
    expect(page.locator(".verdict")).to_contain_text("Signed so far")
    expect(page.get_by_text("The findings open when the game is released")).to_be_visible()


def test_a_dropped_file_is_audited_and_its_boards_can_be_replayed(api, visit):
    page = visit("/audit", api.register(), tolerate=["422"])
    drop(page, "notes.txt", "Nothing about bridge.")
    expect(page.locator(".refusal")).to_contain_text("PBN")
    drop(page, "club.lin", LIN)
    expect(page.get_by_role("row").last).to_contain_text("Clean")
    expect(page.get_by_role("row").last).to_contain_text("Claimed: 10 tricks")

    page.goto("/tournaments")
    page.locator("main h1").wait_for()
    drop(page, "club.pbn", changed(PBN, "CA C4", "CA H3"))
    expect(page.get_by_role("dialog").get_by_role("row").last).to_contain_text("Revoke")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Replay", exact=True).click()
    expect(opened.value.locator(".bottom .plate")).to_contain_text("South")
    expect(opened.value.locator(".verdict")).to_contain_text(VERIFIED)
