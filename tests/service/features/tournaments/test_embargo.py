"""Table 1 finishes a duplicate deal while table 2 has not begun it."""

import io
import json
import re
from contextlib import suppress
from itertools import product
from zipfile import ZipFile

import httpx
import pytest

from tests.harness import ok, wait_until
from tests.service.features.feed.following import now
from tests.service.features.tournaments.organising import DUPLICATE, Event

CARD = re.compile(r'"([AKQJT2-9][SHDC])"')
# All that outsiders may learn is that the table has finished, and when.
PROGRESS = {"status", "ended_at"}


def addresses(document, values):
    """Every GET, with each known id in its path, alone and with each value of each parameter."""
    for path, operations in document["paths"].items():
        parameters = operations["get"].get("parameters", []) if "get" in operations else None
        if parameters is None or path == "/metrics":
            continue
        queries = [{}] + [
            {parameter["name"]: value}
            for parameter in parameters
            if parameter["in"] == "query"
            for value in values.get(parameter["name"], choices(parameter["schema"]))
        ]
        if {"at", "seat"} <= {parameter["name"] for parameter in parameters}:
            queries += [{"at": at, "seat": seat} for at in values["at"] for seat in range(4)]
        names = re.findall(r"\{(\w+)\}", path)
        for ids, query in product(product(*(values[name] for name in names)), queries):
            yield str(httpx.URL(path.format(**dict(zip(names, ids, strict=True))), params=query))


def choices(schema):
    alternatives = [schema, *schema.get("oneOf", []), *schema.get("anyOf", [])]
    return [value for one in alternatives for value in one.get("enum", [])]


def read(viewer, address):
    with viewer.http.stream("GET", address, headers=viewer.headers) as reply:
        if reply.headers.get("content-type") == "application/zip":
            site = ZipFile(io.BytesIO(reply.read()))
            pages = (name for name in site.namelist() if not name.startswith("assets/"))
            return reply.status_code, "".join(site.read(name).decode() for name in sorted(pages))
        if "text/event-stream" not in reply.headers.get("content-type", ""):
            return reply.status_code, reply.read().decode(errors="replace")
        if address.startswith("/v1/tournaments/"):
            # A short log comes at once, in one chunk. After it come only pings.
            return reply.status_code, next(reply.iter_text())
    if address.startswith("/v1/feed/stream"):
        return reply.status_code, feed_to_its_end(viewer, address)
    if address.startswith("/v1/me/stream") and viewer.items("/v1/me/tournaments"):
        # It begins with the viewer's own table, which a busy machine can be slow to send.
        return reply.status_code, wait_until(
            lambda: "data:" in (text := until_quiet(viewer, address)) and text
        )
    return reply.status_code, until_quiet(viewer, address)


def feed_to_its_end(viewer, address):
    end, items = now(viewer), []
    with viewer.stream(address) as frames:
        for frame in frames:
            items += [] if frame.event else [frame.data]
            if frame.id == end:
                break
    return json.dumps(items)


def until_quiet(viewer, address):
    text = ""
    with (
        suppress(httpx.ReadTimeout),
        viewer.http.stream("GET", address, headers=viewer.headers, timeout=0.3) as reply,
    ):
        for chunk in reply.iter_text():
            text += chunk
    return text


def news(text):
    with suppress(ValueError):
        return json.loads(text, object_hook=lambda o: {k: o[k] for k in o.keys() - PROGRESS})
    return text


@pytest.mark.deep
def test_no_route_tells_outsiders_anything_of_a_finished_table(sqlite_store, serve):
    server = serve(sqlite_store)
    event, admin = (
        Event(server, 7, **DUPLICATE, turn_seconds=None, broadcast=True),
        server.add_player("admin"),
    )
    event.enter(admin)
    one, two = sorted(event.start().tables(), key=lambda table: admin in event.seated(table))
    rival, director, _ = (player for player in event.seated(two) if player is not admin)
    directors = {"directors": [director.id, event.organizer.id]}
    ok(event.organizer.put(f"{event.path}/directors", json=directors))
    insider = event.seated(one)[0]
    season = ok(event.organizer.post("/v1/seasons", json={"name": "Winter", "points": [1]}))["id"]
    ok(event.organizer.put(f"/v1/seasons/{season}/tournaments/{event.id}"))
    values = {
        "season_id": [season],
        "webhook_id": ["none"],
        "import_id": ["none"],
        "external_id": ["none"],
        "seq": [9],
        "deal": [1],
        "game_id": [one["game"]],
        "tournament_id": [event.id],
        "tournament": [event.id],
        "player_id": [insider.id],
        "player": [insider.id],
        "other_id": [event.seated(one)[1].id],
        "ruleset": ["trumps"],
        "round": [1],
        "at": [8, 40],
        "after": [8],
        "seat": [0],
        "all_hands": [True],
        "status": [],
    }
    routes = list(addresses(ok(server.api.get("/openapi.json")), values))
    pages = (f"/games/{one['game']}", f"/embed/{one['game']}", f"/tournaments/{event.id}")
    routes += [f"{page}?at=8&seat=0" for page in pages]
    viewers = {"visitor": server.api, "rival": rival, "director": director, "admin": admin}
    viewers["back end"] = server.add_backend("--all-games")

    def walk():
        return {(who, at): read(viewer, at) for who, viewer in viewers.items() for at in routes}

    before = walk()
    event.play(one)
    assert insider.view(one["game"])["status"] == "finished"
    dispute = {"event": 9, "statement": 'He held the "QS".'}
    ok(insider.post(f"/v1/games/{one['game']}/disputes", json=dispute))
    event.rule(one["game"], {"type": "adjust_score", "deal": 1, "points": [13, 0, 13, 0]})
    ok(event.organizer.post(f"/v1/games/{one['game']}/notes", json={"at": 1, "text": 'Lead "QS".'}))
    for (who, address), (status, text) in walk().items():
        status_before, text_before = before[who, address]
        assert (status, news(text)) == (status_before, news(text_before)), (who, address)
        if re.match(f"/v1/games/{one['game']}(?!/broadcast|/notes)", address):
            assert status in (400, 401, 403), (who, address)
        if address.startswith("/v1/") and not address.startswith(("/v1/rulesets", "/v1/me/")):
            assert not CARD.search(text), (who, address)

    # The same walk does see the play, once it may.
    event.resign(two)
    wait_until(lambda: server.api.items("/v1/results"))
    event.view()
    parts = ("replay", "broadcast", "broadcast/playback")
    telling = [f"/v1/games/{one['game']}/{part}" for part in parts]
    for address in (*telling, f"{event.path}/export", f"{event.path}/export?format=site"):
        assert address in routes
        assert len(set(CARD.findall(read(server.api, address)[1]))) == 52, address
