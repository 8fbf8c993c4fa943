"""Every place that shows a result or the standings, held against the others."""

import csv
import io
import json
import re
import zipfile

from service.features.publishing.pages import data_of
from tests.harness import ok, wait_until


def check_table(event, game, scores):
    """`scores` are the official totals that the test has worked out, or None for a void game."""
    api = event.organizer
    # Asking for the tables closes a round that is done, which releases a duplicate round's games.
    table = next(one for one in event.items("tables") if one["game"] == game)
    view = api.view(game)
    official = view["official_result"]
    if scores is not None:
        assert view["official_scores"] == scores
    if view["status"] == "playing":
        rows = [row["points"] for row in view.get("official_sheet", view["sheet"])]
        assert [sum(row[seat] for row in rows) for seat in range(4)] == scores
        assert (official, view["ending"]) == (None, None)
        return
    assert (official and official["scores"]) == scores
    assert (view["ending"]["reason"] == "void") == (scores is None)

    player = view["seats"][0]["player"]
    listed = next(one for one in api.items("/v1/games", player=player) if one["id"] == game)
    assert scores is not None or not view["rated"]
    if not view["released"]:  # a duplicate round's results come out together
        assert table["result"] is table["ending"] is listed["official_result"] is None
        return
    assert (listed["official_result"], listed["rated"]) == (official, view["rated"])
    assert listed["ending"] == table["ending"] == view["ending"]
    assert table["result"]["void"] == (scores is None)
    if official:
        assert {key: table["result"][key] for key in official} == official
    _check_standings(event, table, official)
    _check_results_feed(event, game, official)
    _check_case_files(event, view)
    if view["venue"] == "online" and view["sheet"]:
        _check_broadcast(event, table, view["official_scores"])


def _check_standings(event, table, official):
    lines = {line["entrant"]: line for line in event.items("standings")}
    for number, seat in enumerate(table["seats"]):
        played = [one for one in lines[seat["entrant"]]["games"] if one["game"] == table["game"]]
        if not played:  # a duplicate round that has been opened again
            assert event.view()["format"] == "duplicate"
            continue
        due = (official["scores"][number], official["places"][number]) if official else (0, None)
        assert [(one["score"], one["place"]) for one in played] == [due]


def _check_results_feed(event, game, official):
    def latest():
        entries = event.api.items("/v1/results", after=event.results_before)
        return [None, *(one["result"] for one in entries if one.get("game") == game)][-1]

    wait_until(lambda: latest() == official)


def _check_case_files(event, view):
    path, official = f"/v1/games/{view['id']}", view["official_result"]
    for dispute in event.organizer.items(f"{path}/disputes"):
        page = event.organizer.get(f"{path}/disputes/{dispute['seq']}/case").text
        cells = re.findall(r"<td[^>]*>(-?\d*)</td>", page.partition("After rulings")[2])
        places = official["places"] if official else [""] * 4
        due = zip(view["scores"], view["official_scores"], places, strict=True)
        assert cells[:12] == [str(cell) for row in due for cell in row]


def _check_broadcast(event, table, scores):
    def on_air():
        shown = ok(event.api.get(f"{event.path}/broadcast", params={"round": table["round"]}))
        return next(one["scores"] for one in shown["tables"] if one["game"] == table["game"])

    wait_until(lambda: on_air() == scores, seconds=5)


def check_files(event):
    """The CSV, the export and the published site give the standings and results of the API."""
    lines = event.items("standings")
    due = [(line["rank"], line["points"]) for line in lines]

    text = event.api.get(f"{event.path}/standings", params={"format": "csv"}).text
    rows = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    in_csv = [(int(row["rank"]), float(row.get("points") or row["matchpoints"])) for row in rows]
    assert in_csv == due

    export = event.api.get(f"{event.path}/export").content
    end = json.loads(export.splitlines()[-1])
    assert [(line["rank"], line["points"]) for line in end["standings"]] == due

    site = event.api.get(f"{event.path}/export", params={"format": "site"}).content
    index = json.loads(data_of(zipfile.ZipFile(io.BytesIO(site)).read("index.html")))
    assert [(line["rank"], line["points"]) for line in index["standings"]] == due
    published = {game["id"]: game["scores"] for game in index["games"]}
    for table in event.items("tables"):
        if result := table["result"]:
            assert published[table["game"]] == (None if result["void"] else result["scores"])
    return export
