import json
from urllib.parse import quote

import pytest

from projections.bridge.reader import read_deals
from projections.records.export_check import check_export
from tests.harness import BOT, ME, ok, refusal, triomphe, wait_until
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event


def lines_of(reply):
    assert reply.status_code == 200, reply.text
    return reply.content.splitlines(keepends=True)


def resumes_after_every_line(viewer, path, lines):
    for received in range(1, len(lines)):
        cursor = json.loads(lines[received - 1])["cursor"]
        assert lines_of(viewer.get(path, params={"cursor": cursor})) == lines[received:]


@pytest.mark.deep(except_for="sqlite")
def test_a_whole_tournament_verifies_offline_until_one_card_is_changed(server, tmp_path):
    event = Event(server, 7, **DUPLICATE, rounds=2, auto_advance=True, name="تركس").start()
    reserve = server.api.register()
    event.players[reserve.id] = reserve
    ok(event.post("substitutions", player=next(iter(event.players)), substitute=reserve.id))
    for table in event.tables(1):
        event.play(table)
    for table in event.tables(2):
        seat = next(at for at, seat in enumerate(table["seats"]) if seat["player"])
        ok(event.post("forfeits", game=table["game"], seat=seat))
    wait_until(lambda: event.view()["status"] == "finished")
    event.rule(event.tables(1)[0]["game"], {"type": "penalty", "seat": 0, "points": 13})

    reply = event.api.get(f"{event.path}/export")
    assert f"filename*=UTF-8''{quote('تركس')}.ndjson" in reply.headers["content-disposition"]
    (file := tmp_path / "event.ndjson").write_bytes(reply.content)
    key = event.api.items("/v1/keys")[0]["public_key"]
    done = triomphe("verify", file, "--key", key)
    assert (done.returncode, "4 games" in done.stdout) == (0, True), done.stdout + done.stderr

    file.write_bytes(reply.content.replace(b'"card":"AS"', b'"card":"2S"', 1))
    done = triomphe("verify", file)
    assert done.returncode == 1
    assert f"FAILED in game {event.tables(1)[0]['game']} at seq" in done.stdout


def test_a_download_goes_on_from_any_line_although_the_tournament_has_moved_on(server):
    event = Event(server, 4, **SINGLES).start()
    first, second = event.tables()
    event.take_all_tricks(first)
    lines = lines_of(event.api.get(f"{event.path}/export"))
    assert (check_export(lines).fault, check_export(lines).games) == (None, 1)
    event.take_all_tricks(second)
    resumes_after_every_line(event.api, f"{event.path}/export", lines)


def test_a_players_export_has_released_games_and_private_ones_only_for_them(server):
    ann, games = server.api.register(), []
    for visibility in ("public", "private", "public"):
        games.append(ann.create("trumps", seats=[ME, BOT, BOT, BOT], visibility=visibility)["id"])
        ann.act(games[-1], {"type": "resign"})
    ann.create("trumps", seats=[ME, BOT, BOT, BOT])
    path = f"/v1/players/{ann.id}/export"

    own, public = lines_of(ann.get(path)), lines_of(server.api.get(path))
    assert [json.loads(line)["id"] for line in own[1:-1]] == games
    assert [json.loads(line)["id"] for line in public[1:-1]] == games[::2]
    assert check_export(own).games == 3
    resumes_after_every_line(ann, path, own)
    assert len(read_deals(ann.get(path, params={"format": "pbn"}).content)) == 3


def test_exported_pbn_gives_another_tournament_the_same_deals(sqlite_server):
    first, second = (Event(sqlite_server, 8, **DUPLICATE) for _ in range(2))
    for table in first.start().tables():
        first.take_all_tricks(table)
    pbn = first.api.get(f"{first.path}/export?format=pbn")
    assert '[Event "Club night"]' in pbn.text
    ok(second.organizer.put(f"{second.path}/deals", content=pbn.content))
    for table in second.start().tables():
        second.take_all_tricks(table)

    assert check_export(lines_of(second.api.get(f"{second.path}/export"))).fault is None
    again = second.api.get(f"{second.path}/export?format=pbn")
    assert read_deals(again.content) == read_deals(pbn.content)


@pytest.mark.parametrize("query", ["format=pbn", "cursor=nonsense", "cursor=Wzk5LDFd"])
def test_a_bad_export_request_is_refused_before_anything_is_sent(sqlite_server, query):
    event = Event(sqlite_server, **SINGLES)
    assert refusal(event.api.get(f"{event.path}/export?{query}")) == (400, "invalid_request")
