"""Running and playing a tournament from a phone."""

# ruff: noqa: RUF001
import re

import pytest
from playwright.sync_api import expect

from tests.harness import ok, triomphe
from tests.harness.client import new_name
from tests.projections.entry_lists.spreadsheets import xlsx
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event
from tests.service.web.browsing import button, go, open_tab

PHONE = {"width": 390, "height": 720}
CLUB = ["سمير", "ليلى", "Ayşe", "Gökhan", *(f"Guest {letter}" for letter in "ABCDEFGHIJ")]
COUNT_SOUNDS = """window.sounds = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.sounds++; start.call(this, at); };"""


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def dialog(page, title):
    return page.get_by_role("dialog", name=title)


def answer(page, title, label):
    button(dialog(page, title), label).click()
    expect(dialog(page, title)).to_have_count(0)


def step(page, label):
    button(page, label).click()
    answer(page, f"{label}?", label)


def change(page, name, how):
    button(page, f"Change {name}").click()
    answer(page, name, how)


def table(page, number):
    tables = page.get_by_role("list", name="Tables").get_by_role("listitem")
    return tables.filter(has=page.get_by_role("heading", name=f"Table {number}"))


def seated(page, number):
    return table(page, number).locator(".sides bdi").all_inner_texts()


def tap(page, question, name):
    page.get_by_role("group", name=question).get_by_role("button", name=name).click()


def save(page, then):
    button(page, "Save").click()
    expect(then).to_be_visible()


def score_a_kingdom(page, names):
    """The second player takes everything, and goes out last."""
    first, loser, third, fourth = names
    tap(page, "Who is the first king?", first)
    for deal, contract in enumerate(["King of hearts", "Queens", "Diamonds", "Tricks"], 1):
        tap(page, "Contract", contract)
        if deal <= 2:
            for card in page.get_by_role("group", name="Who took").all():
                button(card, loser).click()
        else:
            page.get_by_label(loser).select_option("13")
        save(page, page.get_by_role("heading", name=f"Deal {deal + 1}"))
    tap(page, "Contract", "Trix")
    for name in first, third, fourth:
        tap(page, "went out", name)
    save(page, button(page, "Correct the final totals"))


def enter_totals(page, number, home):
    names = seated(page, number)
    link(table(page, number), "Enter the scores").click()
    button(page, "End with the final totals").click()
    for name, total in zip(names, (150, 50, -50, -150), strict=True):
        page.get_by_label(name).fill(str(total))
    save(page, button(page, "Correct the final totals"))
    go(page, home)


@pytest.mark.deep
def test_an_evening_of_trix_runs_from_a_spreadsheet_to_final_standings(visit, server, tmp_path):
    surname = new_name()[-5:]
    everyone, late = [f"{name} {surname}" for name in CLUB], f"Kim {surname}"
    rows = [["Trix night"], ["Name", "Surname", "Paid"], *([n, surname, "yes"] for n in CLUB)]
    (tmp_path / "players.xlsx").write_bytes(xlsx({"Thursday": rows}))

    page = visit("/tournaments", server.add_player("organizer"), size=PHONE)
    link(page, "New tournament").click()
    page.get_by_label("Name", exact=True).fill("Trix night")
    page.get_by_label("Kingdoms").select_option("1")
    page.get_by_label("Rounds").fill("2")
    page.get_by_label("Minutes for a round").fill("40")
    button(page, "Create").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Add from a spreadsheet").click()
    chooser.value.set_files(tmp_path / "players.xlsx")
    expect(dialog(page, "Check the names").locator("bdi")).to_have_text(everyone)
    answer(page, "Check the names", "Enter them")
    expect(page.locator(".page-head")).to_contain_text("14 players")
    home = page.url
    wall = visit(f"{home}?view=wall")
    step(page, "Start")
    expect(page.get_by_text("Round 1 has 3 tables still out: 1, 2, 3.")).to_be_visible()
    expect(wall.get_by_role("timer")).to_have_text(re.compile(r"(39|40):\d\d"))

    names = seated(page, 1)
    expect(wall.locator(".tables li").first.locator("bdi")).to_have_text(names)
    link(table(page, 1), "Enter the scores").click()
    score_a_kingdom(page, names)
    go(page, home)
    expect(table(page, 1).locator("b")).to_have_text(["200", "−450", "150", "100"])
    for number in 2, 3:
        enter_totals(page, number, home)

    link(table(page, 1), "Correct the scores").click()
    page.get_by_role("button", name="King of hearts").click()
    tap(page, "Who took", names[0])
    button(page, "Save").click()
    expect(button(page, "Save")).to_have_count(0)
    expect(page.get_by_text("Sending.")).to_have_count(0)
    go(page, home)
    expect(table(page, 1).locator("b")).to_have_text(["125", "−375", "150", "100"])

    players = open_tab(page, "Players")
    button(page, "Add a player").click()
    page.get_by_label("Name", exact=True).fill(late)
    answer(page, "Add a player", "Next")
    answer(page, "Check the names", "Enter them")
    change(page, names[2], "Withdraw")
    expect(players.get_by_role("row", name=names[2])).to_contain_text("Withdrawn")
    change(page, names[2], "Undo the withdrawal")
    expect(players).not_to_contain_text("Withdrawn")

    step(page, "Open round 2")
    expect(page.get_by_text("Round 2 has 3 tables still out")).to_be_visible()
    assert {late, names[2]} <= {name for number in (1, 2, 3) for name in seated(page, number)}
    for number in 1, 2, 3:
        enter_totals(page, number, home)
    step(page, "Finish")

    lines = page.get_by_role("region", name="Standings").locator("tbody tr")
    expect(lines).to_have_count(15)
    first_round = [lines.filter(has_text=name).locator("td").nth(3) for name in names]
    assert [cell.inner_text() for cell in first_round] == ["4", "0", "6", "2"]
    expect(wall.get_by_text("Final standings")).to_be_visible()
    expect(wall.locator("tbody bdi")).to_have_text(lines.locator("bdi").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    with page.expect_download() as download:
        link(page, "Export").click()
    verified = triomphe("verify", download.value.path())
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert "6 games" in verified.stdout


def test_one_invites_the_other_accepts_and_both_are_called_to_the_table(visit, server):
    event = Event(server, 2, ruleset="trumps", turn_seconds=None)
    ann, bob = server.api.register(), server.api.register()
    hers = visit(f"/tournaments/{event.id}", ann, size=PHONE)
    button(hers, "Invite a partner").click()
    hers.get_by_label("Partner's name").fill(bob.name)
    answer(hers, "Invite a partner", "Invite")
    expect(hers.locator("tr.marked")).to_contain_text("Waiting for an answer")

    his = visit("/games", bob, size=PHONE)
    link(his, "Answer").click()
    button(his, "Accept").click()
    expect(hers.locator("tr.marked")).to_contain_text(bob.name)

    his.add_init_script(COUNT_SOUNDS)
    go(his, "/leaderboards")
    (own,) = event.start().tables()
    expect(hers.get_by_text("Round 1 of Club night has begun.")).to_be_visible()
    expect(link(his, "Sit down at table 1")).to_be_visible()
    assert his.evaluate("sounds") > 0
    link(his, "Sit down at table 1").click()
    expect(his).to_have_url(f"/games/{own['game']}")


def test_no_link_leads_into_an_embargo_and_no_name_breaks_in_a_word(visit, server):
    event = Event(server, 7, **DUPLICATE, rounds=3, turn_seconds=None, tie_breaks=["wins"])
    player = server.api.register(f"Abdurrahmanoğulları{new_name()[-8:]}")
    event.enter(player)
    event.start()
    page = visit(f"/tournaments/{event.id}", player, size={"width": 320, "height": 720})
    games = page.get_by_role("list", name="Tables").locator("a[href^='/games/']")
    expect(games).to_have_text(["Play"])
    name = page.get_by_role("region", name="Standings").get_by_text(player.name)
    assert name.evaluate("(one) => one.getClientRects().length") == 1


def test_a_director_forfeits_sets_the_result_and_substitutes(visit, server):
    event = Event(server, 4, **SINGLES, turn_seconds=None).start()
    page, reserve = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE), new_name()
    first, second = seated(page, 1)
    button(table(page, 1), "Put right…").click()
    answer(page, "Table 1", "Forfeit: someone is absent")
    dialog(page, "Forfeit").get_by_label(first).check()
    answer(page, "Forfeit", "Forfeit")
    expect(table(page, 1)).to_contain_text("forfeited, and")

    button(table(page, 1), "Put right…").click()
    answer(page, "Table 1", "Set the result")
    dialog(page, "Set the result").get_by_label(first).fill("1")
    page.get_by_label("Reason").fill("It was the other side that was absent.")
    answer(page, "Set the result", "Confirm")
    expect(table(page, 1).locator("b")).to_have_text(["1", "0"])

    open_tab(page, "Players")
    change(page, first, "Put in a substitute")
    page.get_by_label("Substitute's name").fill(reserve)
    page.get_by_label("They are new here").check()
    answer(page, "Put in a substitute", "Substitute")
    points = {line["players"][0]["name"]: line["points"] for line in event.items("standings")}
    assert (points[reserve], points[second]) == (2, 0)


@pytest.mark.deep
def test_a_private_event_is_changed_printed_and_added_to_a_season(visit, server):
    event = Event(server, **SINGLES, visibility="private", turn_seconds=None)
    page = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE, tolerate=["400"])
    button(page, "Settings").click()
    page.get_by_label("Format").select_option("knockout")
    answer(page, "Settings", "Save")
    view = ok(event.organizer.get(event.path))
    assert (view["format"], view["visibility"], view["options"]["hands"]) == (
        "knockout",
        "private",
        1,
    )

    tag = new_name()[-5:]
    names = [f"Ayşe {tag}", f"Bob {tag}"]
    saved = "\n".join(["Name", *names]).encode("windows-1254")
    page.locator("input[type=file]").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": saved}
    )
    page.get_by_label("Language of the names").select_option(label="Turkish")
    expect(dialog(page, "Check the names").locator("bdi")).to_have_text(names)
    answer(page, "Check the names", "Enter them")
    step(page, "Start")
    link(page, "Print").click()
    button(page, "Sign-in slips").click()
    expect(page.locator(".cut-outs section:has(.qr) h2")).to_have_text(names)
    button(page, "Table cards").click()
    expect(page.locator(".cut-outs section:has(.qr) li")).to_have_text(names)

    guest = visit(f"/tournaments/{event.id}?invite={view['invite']}", size=PHONE)
    link(guest, "Watch").click()
    expect(guest.locator(".table")).to_be_visible()

    game = event.organizer.items(f"{event.path}/tables")[0]["game"]
    ok(event.post("forfeits", game=game, seat=0))
    ok(event.post("finish"))
    button(go(page, "/tournaments"), "New season").click()
    page.get_by_label("Name", exact=True).fill("Winter")
    button(page, "Create").click()
    button(page, "Add a tournament").click()
    page.get_by_role("dialog").get_by_role("combobox").select_option(event.id)
    button(page, "Add").click()
    question = dialog(page, "Add a private tournament?")
    expect(question).to_contain_text("names and points become public")
    assert ok(server.api.get(f"/v1/seasons/{page.url.rpartition('/')[2]}"))["tournaments"] == []
    question.get_by_label("Make their names and points public").check()
    button(question, "Add").click()
    expect(page.locator("tbody b")).to_have_text(["10"])  # the other never came to a table


@pytest.mark.deep
def test_a_duplicate_round_is_on_the_wall_and_a_deal_gets_an_average(visit, server):
    event = Event(server, 8, **DUPLICATE, turn_seconds=None).start()
    page = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE, tolerate=["403"])
    button(table(page, 1), "Put right…").click()
    answer(page, "Table 1", "Give a deal an average")
    page.get_by_role("spinbutton").fill("1")
    page.get_by_label("Reason").fill("A card was missing.")
    answer(page, "Give a deal an average", "Confirm")
    (ruling,) = event.organizer.items(f"/v1/games/{event.tables()[0]['game']}/rulings")
    assert ruling["remedy"] == {"type": "average_deal", "deal": 1}

    open_tab(page, "Players")
    change(page, next(iter(event.players.values())).name, "Sign in a phone")
    expect(page.get_by_role("alert")).to_contain_text("Only this player or an admin")

    go(page, f"/tournaments/{event.id}?view=wall")
    expect(page.locator(".wall tbody b")).to_have_text(["50.0%"] * 4)


@pytest.mark.deep
def test_after_the_finish_a_player_is_sent_to_a_director(visit, server):
    event = Event(server, 2, **SINGLES, venue="in_person").start()
    (own,) = event.tables()
    ok(event.organizer.post(f"/v1/games/{own['game']}/slips", json={"scores": [20, 6]}))
    ok(event.post("finish"))
    page = visit(f"/tournaments/{event.id}", event.seated(own)[0], size=PHONE, tolerate=["403"])
    link(table(page, 1), "Score sheet").click()
    button(page, "Correct the final totals").click()
    save(page, page.get_by_text("Only a director can change this now."))


def test_an_admin_prints_no_slip_for_an_account_with_a_password_or_a_role(visit, server):
    event, admin = Event(server, 2, **SINGLES), server.add_player("admin")
    plain, guarded = event.players.values()
    ok(guarded.put("/v1/me/password", json={"password": "correct horse"}))
    for official in admin, event.organizer:
        event.enter(official)
    page = visit(f"/tournaments/{event.id}?view=print", admin, size=PHONE)
    button(page, "Sign-in slips").click()
    expect(page.get_by_text("These sign in by themselves")).to_contain_text(guarded.name)
    expect(page.locator(".cut-outs h2")).to_have_text([plain.name])


@pytest.mark.deep
def test_a_new_substitute_never_gets_the_account_of_a_namesake(visit, server):
    event, namesake = Event(server, 2, **SINGLES, turn_seconds=None).start(), server.api.register()
    page = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE, tolerate=["409"])
    open_tab(page, "Players")
    change(page, next(iter(event.players.values())).name, "Put in a substitute")
    page.get_by_label("Substitute's name").fill(namesake.name)
    page.get_by_label("They are new here").check()
    button(page, "Substitute").click()
    expect(dialog(page, "Put in a substitute")).to_contain_text("Somebody has that name.")
    assert {entry["player"] for entry in event.items("entries")} == set(event.players)

    page.get_by_label("They are new here").uncheck()
    answer(page, "Put in a substitute", "Substitute")
    assert namesake.id in {entry["player"] for entry in event.items("entries")}


@pytest.mark.deep
def test_a_void_duplicate_table_says_so_while_its_round_is_open(visit, server):
    event = Event(server, 16, **DUPLICATE, turn_seconds=None).start()
    _, spoilt, sound, last = event.tables()
    for played in spoilt, sound:
        event.take_all_tricks(played)
    event.rule(spoilt["game"], {"type": "void"})
    page = visit(f"/tournaments/{event.id}", event.organizer, size=PHONE)
    button(table(page, 1), "Put right…").click()
    answer(page, "Table 1", "Void the game")
    page.get_by_label("Reason").fill("They saw the other table's cards.")
    answer(page, "Void the game", "Confirm")
    expect(page.locator(".tables .badge")).to_have_text(["Void", "Void", "Done", "Still out"])
    wall = visit(f"/tournaments/{event.id}?view=wall", size=PHONE)
    expect(wall.locator(".tables .badge")).to_have_text(["Void", "Void", "Done"])

    event.take_all_tricks(last)
    expect(page.get_by_text("Round 1 is complete.")).to_be_visible()
    expect(page.locator(".tables .badge")).to_have_text(["Void", "Void", "Done", "Done"])
