"""Broadcasts, published sites, dropped files and shared links, in a browser."""

import io
import json

import msgspec
import pytest
from playwright.sync_api import expect

from projections.records.checkpoint import Signer
from service.features.publishing.folder import publish
from tests.harness import ME, ok, triomphe, wait_until
from tests.service.features.directors.test_slips import GUESTS, write
from tests.service.features.imports.test_reports import PBN
from tests.service.features.replays.test_broadcast import MARKUP, ON_AIR, note
from tests.service.features.tournaments.organising import SINGLES, Event
from tests.service.web.browsing import button, cards, confirm, expect_seq, go, shown_seq
from tests.service.web.games import play, trumps
from tests.service.web.test_serving import other_site  # noqa: F401


def lead_and_claim(event, table, choice):
    """Returns the lead, and its seq."""
    game, players = table["game"], event.seated(table)
    leader = players[players[0].view(game)["to_act"][0]]
    action = leader.view(game)["legal"][choice]
    seq = leader.act(game, action)["events"][0]["seq"]
    for _ in range(3):
        player = players[players[0].view(game)["to_act"][0]]
        player.act(game, player.view(game)["legal"][0])
    event.take_all_tricks(table)
    return action["card"], seq


@pytest.mark.deep
def test_a_broadcast_follows_by_itself_and_its_site_outlives_the_server(
    sqlite_store, serve, visit, tmp_path
):
    server = serve(sqlite_store)
    event = Event(server, 8, **ON_AIR, name=MARKUP).start()
    one, two = event.tables()
    page = visit(f"/tournaments/{event.id}?view=broadcast", event.organizer, site=server.url)
    expect(page.get_by_text("A deal is shown here once")).to_be_visible()
    (ours, lead), (theirs, _) = lead_and_claim(event, one, 0), lead_and_claim(event, two, -1)
    expect(page.locator(".parting")).to_contain_text("part at card 1")
    expect(page.locator(".position.live")).to_be_visible()
    button(page, "Show it").click()
    button(page, "Add a note").click()
    page.get_by_label("Your note").fill(MARKUP)
    confirm(page)
    expect(page.locator(".note blockquote")).to_have_text(MARKUP)
    marked = page.locator(".trick .parted")
    expect(marked).to_have_count(2)
    assert [card.get_attribute("data-card") for card in marked.all()] == [ours, theirs]
    page.keyboard.press("End")
    for table in (one, two):
        event.take_all_tricks(table, seat=1)
    expect(page.locator(".facts").first).to_contain_text("Deal2")

    event.rule(one["game"], {"type": "penalty", "seat": 0, "points": 1})
    (export := tmp_path / "export").write_bytes(event.api.get(f"{event.path}/export").content)
    view = event.api.view(one["game"], at=lead, seat=2)
    in_sight = {*view["hand"], *(card for seat in view["seats"] for card in seat["shown"])}
    page.goto("about:blank")
    server.stop()
    done = triomphe("publish", export, "--out", tmp_path / "a site")
    assert done.returncode == 0, done.stderr
    requests = []
    page.on("request", lambda request: requests.append(request.url.split(":")[0]))
    go(page, (tmp_path / "a site/index.html").as_uri())
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(".verdict")).to_have_attribute("data-holds", "true")
    page.get_by_role("link", name=event.seated(one)[0].name).first.click()
    page.get_by_role("link", name="Round 1, table 1").click()
    expect(page.locator(".verdict")).to_contain_text("Verified in your browser")
    expect(page.get_by_text("The claim was false.")).to_be_visible()
    assert len(cards(page, ".hand")) == 52
    while shown_seq(page) < lead:
        before = shown_seq(page)
        button(page, "Next card").click()
        expect(page.locator(".table")).not_to_have_attribute("data-seq", str(before))
    assert cards(page, ".trick") == {ours}
    expect(page.locator(".note blockquote")).to_have_text(MARKUP)
    go(page, f"{page.url.split('?')[0]}?at={lead}&seat=2")
    assert cards(page, ".hand") == in_sight
    assert set(requests) <= {"file", "data"}


@pytest.mark.deep
def test_a_substitute_and_whom_they_replace_keep_their_names(server, visit, tmp_path):
    options = {"players": 2, "hands": 2}
    event = Event(server, 2, **SINGLES | {"options": options}, broadcast=True).start()
    (table,) = event.tables()
    leaver, reserve = event.seated(table)[1], server.api.register()
    event.take_all_tricks(table)
    early = visit(f"/tournaments/{event.id}?view=broadcast")
    ok(event.post("substitutions", player=leaver.id, substitute=reserve.id))
    seat = '.seat[data-seat="1"]'
    expect(visit(early.url).locator(seat)).to_contain_text(leaver.name)
    event.players[reserve.id] = reserve
    event.take_all_tricks(event.tables()[0])
    expect(early.locator(seat)).to_contain_text(reserve.name)
    wait_until(lambda: event.tables()[0]["result"])
    publish(io.BytesIO(event.api.get(f"{event.path}/export").content), tmp_path)
    go(early, (tmp_path / f"games/{table['game']}.html").as_uri())
    expect(early.locator(seat)).to_contain_text(leaver.name)


def test_a_site_with_real_cards_works_under_any_path_of_a_static_host(
    api,
    visit,
    other_site,  # noqa: F811
    tmp_path,
):
    ann = api.register()
    game = ann.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
    slip = ok(write(ann, game, {"scores": [1, 2, 3, 4]}))["view"]["seq"]
    ok(note(ann, game, slip, MARKUP))
    export = api.get(f"/v1/players/{ann.id}/export").content
    publish(io.BytesIO(export), tmp_path / "club/a year")
    page, requests, root = visit("/account"), [], f"{other_site}/club/a%20year/"
    page.on("request", lambda request: requests.append(request.url))
    go(page, root).get_by_role("link", name=ann.name).click()
    expect(page).to_have_url(f"{root}players/{ann.id}.html")
    page.get_by_role("link", name="Trix").click()
    expect(page.locator(".verdict")).to_contain_text("Verified in your browser")
    expect(page.locator(".sheet")).to_contain_text("سمير")
    expect(page.locator(".note blockquote")).to_have_text(MARKUP)
    assert [url for url in requests if not url.startswith((root, "data:"))] == []


def test_a_player_notes_a_card_and_shares_their_own_sight_of_it(api, visit):
    ann = api.register()
    game = trumps(ann)
    ann.act(game, {"type": "resign"}, seat=0)
    page = visit(f"/games/{game}?seat=own", ann)
    button(page, "Add a note").click()
    page.get_by_label("Your note").fill(MARKUP)
    confirm(page)
    button(page, "Share").click()
    shared = go(visit("/account"), page.get_by_label("Link", exact=True).input_value())
    assert len(cards(shared, ".hand")) == 13
    expect(shared.locator(".note blockquote")).to_have_text(MARKUP)


def test_every_file_that_is_dropped_is_checked_and_a_strangers_record_opens(api, visit):
    ann = api.register()
    game = trumps(ann)
    receipt = ok(api.get(f"/v1/games/{game}/checkpoint"))
    ann.act(game, {"type": "resign"}, seat=0)
    record, stranger = ok(api.get(f"/v1/games/{game}/record")), Signer(bytes(32))
    head = bytes.fromhex(record["checkpoint"]["hash"])
    signed = msgspec.to_builtins(stranger.sign(game, len(record["events"]), head))
    forked = msgspec.to_builtins(stranger.sign(game, 2, head))
    page = visit("/audit")

    def choose(*contents):
        files = [
            {"name": f"{n}.json", "mimeType": "text/plain", "buffer": text.encode()}
            for n, text in enumerate(contents)
        ]
        page.locator("input[type=file]").set_input_files(files)

    choose(*map(json.dumps, (record | {"checkpoint": signed}, receipt, forked)))
    verdicts = ["signed by someone else", "agrees with this receipt", "is not this log"]
    expect(page.locator(".verdict")).to_contain_text(verdicts)
    expect(page.locator(".verdict").first).to_contain_text(stranger.public_key)
    assert len(cards(page, ".hand")) == 52
    choose(json.dumps(receipt), api.get("/v1/keys").text)
    expect(page.locator(".refusal")).to_contain_text("not a game's record")
    expect(page.locator(".verdict")).to_contain_text("agrees with this receipt")
    choose(api.get(f"/v1/players/{ann.id}/export").text)
    expect(page.locator(".seat").first).to_contain_text(ann.name)


def test_a_dropped_export_with_real_cards_opens_unless_a_statement_was_changed(api, visit):
    ann = api.register()
    game = ann.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
    slip = ok(write(ann, game, {"scores": [1, 2, 3, 4]}))["view"]["seq"]
    dispute = {"event": slip, "statement": "Reversed.", "private": False}
    ok(ann.post(f"/v1/games/{game}/disputes", json=dispute))
    ok(note(ann, game, slip, "A close game."))
    export = api.get(f"/v1/players/{ann.id}/export").content
    files = [
        {"name": f"{n}.ndjson", "mimeType": "text/plain", "buffer": content}
        for n, content in enumerate((export, export.replace(b"Reversed.", b"I cheated.")))
    ]
    page = visit("/audit")
    page.locator("input[type=file]").set_input_files(files)
    verdicts = ["Verified in your browser", "are not those that were written"]
    expect(page.locator(".verdict")).to_contain_text(verdicts)
    expect(page.locator("blockquote")).to_have_text(["A close game.", "Reversed."])
    expect(page.locator("aside table")).to_contain_text("سمير")


def test_a_kept_report_leads_to_the_card_with_the_same_findings(api, visit):
    ann = api.register()
    (board,) = ok(ann.post("/v1/imports", content=PBN))["boards"]
    page = visit("/audit", ann)
    page.get_by_role("link", name='Club "final"').click()
    expect(page.locator("tbody")).to_contain_text(f"Nour, {MARKUP}")
    go(page, page.get_by_role("link", name="Replay", exact=True).get_attribute("href"))
    plays = [one for one in ann.events(board["game"]) if one["data"]["type"] == "card_played"]
    assert shown_seq(page) in (seq := plays[board["findings"][0]["play_index"]]["seq"], seq + 1)
    for finding in board["findings"]:
        expect(page.locator(".audit")).to_contain_text(
            finding["kind"].replace("_", " "), ignore_case=True
        )


@pytest.mark.deep
def test_twenty_live_embeds_on_one_page_all_follow(server, api, visit, other_site, tmp_path):  # noqa: F811
    ann = api.register()
    games = [trumps(ann) for _ in range(20)]
    frames = "".join(f'<iframe src="{server.url}/embed/{game}"></iframe>' for game in games)
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frames}')
    page = visit("/account")
    page.goto(other_site)
    for frame in page.frames[1:]:
        frame.locator(".table").wait_for()
    seqs = [play(ann, game, "AS")["seq"] for game in games]
    for frame, seq in zip(page.frames[1:], seqs, strict=True):
        expect_seq(frame, seq)
