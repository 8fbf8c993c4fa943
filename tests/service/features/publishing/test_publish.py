import io
import json
import re
from zipfile import ZipFile

import pytest

from projections.records.export_check import check_export
from projections.records.tournament_check import FaultFound
from service.features.publishing.folder import publish
from tests.harness import BOT, ME, ok, play_out, triomphe
from tests.service.features.tournaments.organising import SINGLES, Event


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def event(sqlite_server):
    event = Event(sqlite_server, 1, **SINGLES, name="../</script><b>")
    event.enter(sqlite_server.api.register("../../<b>p"))
    (table,) = event.start().tables()
    event.take_all_tricks(table)
    for player, private in zip(event.seated(table), (True, False), strict=True):
        dispute = {"event": 5, "statement": f"Private: {private}.", "private": private}
        ok(player.post(f"/v1/games/{table['game']}/disputes", json=dispute))
    event.export = event.organizer.get(f"{event.path}/export").content
    return event


def test_the_zip_is_the_folder_and_has_no_private_statement_and_no_name_as_markup(event, tmp_path):
    assert publish(io.BytesIO(event.export), tmp_path) == 1
    site = files_in(tmp_path)
    reply = event.organizer.get(f"{event.path}/export", params={"format": "site"})
    archive = ZipFile(io.BytesIO(reply.content))
    assert {name: archive.read(name) for name in archive.namelist()} == site
    assert {name for name in site if name.startswith("players")} == {
        f"players/{player}.html" for player in event.players
    }
    pages = b"".join(content for name, content in site.items() if name.endswith(".html"))
    assert (b"Private: False" in pages, b"<b>" in pages) == (True, False)
    assert b"Private: True" not in pages + event.export


def test_the_index_places_each_game_and_holds_the_whole_log(event, tmp_path):
    publish(io.BytesIO(event.export), tmp_path)
    index = json.loads(
        re.search('id="data">(.*)</script>', (tmp_path / "index.html").read_text())[1]
    )
    log = [one["event"] for one in map(json.loads, event.export.splitlines()) if "event" in one]
    assert [(one["round"], one["table"]) for one in index["games"]] == [(1, 1)]
    assert (index["status"], index["log"]["events"]) == (event.view()["status"], log)
    assert json.loads((tmp_path / "records/tournament.log.json").read_text()) == index["log"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_as_windows_saves_it_gives_the_same_site(event, tmp_path, encoding):
    publish(io.BytesIO(event.export), tmp_path / "clean")
    saved = event.export.decode().replace("\n", "\r\n").encode(encoding)
    publish(io.BytesIO(saved), tmp_path / "saved")
    assert files_in(tmp_path / "saved") == files_in(tmp_path / "clean")


@pytest.mark.parametrize("forgery", ["rewritten", "start moved into the salt"])
def test_a_statement_that_the_log_does_not_bear_out_is_refused(event, tmp_path, forgery):
    lines = [json.loads(line) for line in event.export.splitlines()]
    (said,) = lines[-2]["statements"]
    if forgery == "rewritten":
        said["text"] = "I cheated."
    else:
        said.update(salt=said["salt"] + b"Private: ".hex(), text="False.")
    forged = [json.dumps(line).encode() for line in lines]
    fault = check_export(forged).fault
    assert (fault.seq, "not the one that the log" in fault.detail) == (said["seq"], True)
    with pytest.raises(FaultFound):
        publish(io.BytesIO(b"\n".join(forged)), tmp_path)
    assert files_in(tmp_path) == {}


def test_a_record_that_does_not_verify_is_refused_with_its_fault(event, tmp_path):
    record = ok(event.api.get(f"/v1/games/{event.tables()[0]['game']}/record"))
    (sample := tmp_path / "record.json").write_text(json.dumps(record, indent=2))
    record["events"][2]["at"] = record["events"][0]["at"].replace("20", "19", 1)
    (forged := tmp_path / "forged.json").write_text(json.dumps(record))
    refused = triomphe("publish", forged, "--out", tmp_path / "site")
    assert (refused.returncode, (tmp_path / "site").exists()) == (1, False)
    assert "at seq 3" in refused.stderr
    assert triomphe("publish", sample, "--out", tmp_path / "site").returncode == 0
    assert (tmp_path / f"site/games/{record['checkpoint']['id']}.html").exists()


@pytest.fixture(scope="module")
def record(sqlite_server):
    """Of a game that has nothing to do with `event`."""
    host = sqlite_server.api.register()
    game = host.create("trumps", seats=[ME, BOT, BOT, BOT], options={"hands": 1})["id"]
    play_out(game, [host])
    return host.get(f"/v1/games/{game}/record").content


def test_a_used_folder_loses_the_earlier_events_pages_and_nothing_else(event, record, tmp_path):
    used, fresh = tmp_path / "used", tmp_path / "fresh"
    publish(io.BytesIO(event.export), used)
    own = {
        "CNAME": b"cards.example",
        "assets/logo.svg": b"<svg/>",
        "games/rules.html": b"<p>House rules",
        "games/a-copy.html": next(used.glob("games/*")).read_bytes(),
        "players/a-copy.html": next(used.glob("players/*")).read_bytes(),
        "players/photos.html/ann.jpg": b"\xff\xd8",
        "records/a-copy.json": record,
        "records/rules.json": b"{}",
    }
    for name, content in own.items():
        (used / name).parent.mkdir(exist_ok=True)
        (used / name).write_bytes(content)
    for folder in (used, fresh):
        publish(io.BytesIO(record), folder)
    assert files_in(used) == files_in(fresh) | own


def test_a_log_that_an_earlier_run_did_not_write_is_kept(record, tmp_path):
    publish(io.BytesIO(record), tmp_path)
    (log := tmp_path / "records/tournament.log.json").write_text('{"rounds": 3}')
    publish(io.BytesIO(record), tmp_path)
    assert log.read_text() == '{"rounds": 3}'


def test_a_file_that_is_refused_leaves_the_earlier_site_whole(event, record, tmp_path):
    publish(io.BytesIO(event.export), tmp_path)
    before = files_in(tmp_path)
    with pytest.raises(FaultFound):
        publish(io.BytesIO(record), tmp_path, keys=["00" * 32])
    assert files_in(tmp_path) == before
