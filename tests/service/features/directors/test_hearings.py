"""Replies, private statements, previews, appeals and the case file."""

import re

import pytest

from tests.harness import ME, ok, refusal, triomphe, wait_until
from tests.service.features.directors.club import Table, admin_of, cards_in
from tests.service.features.directors.test_slips import GUESTS, write
from tests.service.features.tournaments.organising import SINGLES, Event

MARKUP = "</script><b>سمير &amp; \\u003c"
PENALTY = {"type": "penalty", "seat": 1, "points": 2}


def reply(table, seat, dispute, statement="I had none."):
    path = f"{table.path}/disputes/{dispute['seq']}/replies"
    return table.players[seat].post(path, json={"statement": statement})


def preview(table, **body):
    body = {"verdict": "upheld", "reason": "To see."} | body
    return table.director.post(f"{table.path}/rulings", params={"preview": True}, json=body)


def test_the_accused_answers_and_a_private_dispute_stays_at_the_table(server):
    table = Table(server)
    dispute = table.dispute(private=True)
    assert [one["seat"] for one in ok(reply(table, 1, dispute))["replies"]] == [1]
    outsider = table.visitor.register()
    path = f"{table.path}/disputes/{dispute['seq']}/replies"
    assert refusal(outsider.post(path, json={"statement": "Me too."})) == (403, "forbidden")

    def texts(reader):
        (seen,) = reader.items(f"{table.path}/disputes")
        return [seen["statement"], seen["replies"][0]["statement"]]

    assert texts(table.players[2]) == [None, None]
    table.play()
    assert (
        texts(table.players[2]) == texts(table.director) == ["That cannot be right.", "I had none."]
    )
    assert texts(outsider) == texts(table.visitor) == [None, None]
    assert "I had none" not in table.get(outsider, f"disputes/{dispute['seq']}/case").text
    assert [reply(table, 1, dispute).status_code for _ in range(5)] == [201] * 4 + [422]


def test_a_preview_shows_the_result_and_warns_and_stores_nothing(server):
    table = Table(server)
    claim = table.view()["seq"] + 1
    table.claim(0, 10)
    seq = table.view()["seq"]
    settle = {"type": "settle_claim", "claim": claim, "tricks": 6}
    shown = preview(table, remedy=settle)
    assert (shown.status_code, shown.json()["warnings"]) == (200, [])
    assert shown.json()["official_result"] == {"scores": [6, 7, 6, 7], "places": [2, 1, 2, 1]}
    absurd = {"type": "adjust_score", "deal": 1, "points": [88, 5, 88, 5]}
    assert "cannot give" in ok(preview(table, remedy=absurd))["warnings"][0]
    assert table.view()["seq"] == seq
    assert table.rule(remedy=settle)["scored"]["points"] == [6, 7, 6, 7]
    table.rule(remedy={"type": "transfer_tricks", "deal": 1, "from": 1, "to": 0, "tricks": 2})
    assert table.view()["official_sheet"][0]["points"] == [8, 5, 8, 5]


def test_a_remedy_in_tricks_that_undoes_an_adjusted_score_is_warned_of(sqlite_server):
    table = Table(sqlite_server)
    table.claim(0, 10)
    adjusted = table.rule(remedy={"type": "adjust_score", "deal": 1, "points": [5, 8, 5, 8]})
    transfer = {"type": "transfer_tricks", "deal": 1, "from": 0, "to": 1, "tricks": 1}
    shown = ok(preview(table, remedy=transfer))
    assert shown["scores"] == [9, 4, 9, 4]
    assert ["no longer count" in warning for warning in shown["warnings"]] == [True]
    replacing = ok(preview(table, remedy=transfer, supersedes=adjusted["seq"]))
    assert not any("no longer count" in warning for warning in replacing["warnings"])
    table.rule(remedy=transfer)
    assert ok(preview(table, remedy=transfer))["warnings"] == []


def test_a_redeal_on_a_dispute_about_an_earlier_deal_is_warned_of(sqlite_server):
    table = Table(sqlite_server, hands=2)
    dispute = table.dispute(event=table.view()["seq"])
    table.claim(0, 7)
    (warning,) = ok(preview(table, dispute=dispute["seq"], remedy={"type": "redeal"}))["warnings"]
    assert "throws in deal 2" in warning


def test_a_director_who_hears_an_appeal_on_their_own_ruling_is_shown_to(server):
    table = Table(server)
    first = table.rule(remedy=PENALTY)
    appeal = table.dispute(1, event=first["seq"])
    second = table.rule(dispute=appeal["seq"], supersedes=first["seq"])
    third = table.rule(table.admin, supersedes=second["seq"])
    assert appeal["appeal"]
    assert [one["own_appeal"] for one in (first, second, third)] == [False, True, False]


@pytest.mark.deep(except_for="postgres")
def test_where_a_tournament_names_appeals_only_they_hear_one(server):
    committee = server.api.register()
    event = Event(server, 2, appeals=[committee.id], **SINGLES).start()
    (table,) = event.tables()
    event.take_all_tricks(table)
    wait_until(lambda: event.items("standings")[0]["points"])
    path, loser = f"/v1/games/{table['game']}", event.seated(table)[1]

    def rule(director, preview=False, **body):
        body = {"verdict": "upheld", "reason": "So be it."} | body
        return director.post(f"{path}/rulings", params={"preview": preview}, json=body)

    def queued(director):
        return [
            one["seq"] for one in director.items("/v1/disputes") if one["game"] == table["game"]
        ]

    assert refusal(rule(committee)) == (403, "forbidden")
    first = ok(rule(event.organizer, remedy=PENALTY))["seq"]
    appeal = ok(loser.post(f"{path}/disputes", json={"event": first, "statement": "No."}))["seq"]
    assert (queued(event.organizer), queued(committee)) == ([], [appeal])
    for director in (event.organizer, admin_of(server)):
        for about in ({"dispute": appeal}, {"supersedes": first}):
            assert refusal(rule(director, **about)) == (403, "forbidden")
    reverse = {"dispute": appeal, "remedy": {"type": "set_result", "scores": [0, 1]}}
    moves = ok(rule(committee, preview=True, **reverse))["standings"]
    assert {move["name"]: move["new_rank"] for move in moves}[loser.name] == 1
    assert not ok(rule(committee, **reverse))["own_appeal"]


@pytest.fixture
def case(server):
    table = Table(server)
    table.play_tricks(9)
    claim = table.view()["seq"] + 1
    table.players[0].act(table.id, {"type": "claim", "tricks": 4})
    dispute = table.dispute(1, event=claim, statement=MARKUP)
    ok(reply(table, 0, dispute))
    return table, f"disputes/{dispute['seq']}/case", dispute["seq"]


@pytest.mark.deep(except_for="postgres")
def test_before_release_a_case_file_shows_each_reader_only_their_own(case, tmp_path):
    table, path, _ = case
    symbols = str.maketrans("♠♥♦♣", "SHDC")
    hands = [set(table.view(seat)["hand"]) for seat in range(4)]

    def shown(reader):
        cards = cards_in(table.get(reader, path).text.replace("10", "T").translate(symbols))
        return [bool(hand & cards - {table.view()["deal"]["turned"]}) for hand in hands]

    assert (shown(table.visitor), table.looks()) == ([False] * 4, [])
    assert shown(table.players[1]) == [True, True, False, False]
    assert (shown(table.director), table.looks()) == ([True] * 4, [table.director.id])
    page = table.get(table.players[0], path).text
    assert ("I had none" in page, "سمير" in page, "best play" in page) == (True, False, False)
    (tmp_path / "case.html").write_text(page)
    assert "before the game was released" in triomphe("verify", tmp_path / "case.html").stderr


def words_of(reply):
    return re.sub("<script.*</script>|[\u2068\u2069]", "", reply.text)


def test_a_case_file_says_what_a_remedy_in_tricks_was_and_whose_the_points_are(case):
    table, path, dispute = case
    claim = table.players[0].items(f"{table.path}/disputes")[0]["event"]
    for seat in (1, 3):
        table.players[seat].act(table.id, {"type": "accept_claim"})
    table.rule(dispute=dispute, remedy={"type": "settle_claim", "claim": claim, "tricks": 3})
    table.rule(
        supersedes=table.view()["seq"],
        remedy={"type": "transfer_tricks", "deal": 1, "from": 0, "to": 1, "tricks": 1},
    )
    page, (ann, bob, *_) = words_of(table.get(table.visitor, path)), table.players
    points = table.view()["official_sheet"][0]["points"]
    scores = f"so deal 1 scores {points[0]} for {ann.name}, {points[1]} for {bob.name}"
    assert f"settled the claim of event {claim} at 3 tricks, {scores}" in page
    assert f"moved 1 trick from {ann.name} to {bob.name}, {scores}" in page


def test_a_case_file_of_real_cards_names_the_guests_and_verifies(api, tmp_path):
    ann = api.register()
    game = ann.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
    doubled = [{"seat": 3, "card": "KH"}]
    slip = {"contract": "king_of_hearts", "taken": {"KH": 1}, "doubled": doubled}
    seq = ok(write(ann, game, slip))["events"][0]["seq"]
    dispute = ok(ann.post(f"/v1/games/{game}/disputes", json={"event": seq, "statement": "No."}))
    ok(write(ann, game, {"scores": [1, 2, 3, 4]}))
    page = api.get(f"/v1/games/{game}/disputes/{dispute['seq']}/case")
    for words in ("taken K♥ by سمير", "doubled (Ayşe; K♥)", f"declarer {ann.name}", "&lt;b&gt;Ann"):
        assert words in words_of(page)
    (tmp_path / "case.html").write_bytes(page.content)
    assert "it says what the record does" in triomphe("verify", tmp_path / "case.html").stdout


@pytest.mark.deep(except_for="postgres")
def test_after_release_a_case_file_verifies_offline_and_no_change_to_it_does(case, tmp_path):
    table, path, dispute = case
    for seat in (1, 3):
        table.players[seat].act(table.id, {"type": "accept_claim"})
    first = table.rule(dispute=dispute, remedy=PENALTY)
    table.dispute(1, event=first["seq"], statement="Too harsh.")
    table.dispute(2, statement="Another matter.")
    page = table.get(table.players[0], path).text
    assert ("Too harsh." in page, "Another matter." in page, "<b>سمير" in page) == (
        True,
        False,
        False,
    )

    def verify(text):
        (tmp_path / "case.html").write_bytes(text.encode())
        return triomphe("verify", tmp_path / "case.html")

    assert "its 4 statements" in verify("\ufeff" + page.replace("\n", "\r\n")).stdout
    forgeries = {
        "not the one that the log": page.replace("I had none", "I had one"),
        "does not say what its record": page.replace("a penalty of 2", "a penalty of 1"),
        "FAILED at seq": page.replace('"points":2', '"points":1'),
    }
    for cause, forged in forgeries.items():
        done = verify(forged)
        assert (done.returncode, cause in done.stdout) == (1, True), done.stdout + done.stderr
