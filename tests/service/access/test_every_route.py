"""Walks every route with each kind of caller, in each state."""

import json
import re

import pytest

from service.app import ROUTES
from service.http import route
from service.http.openapi.routes import reference_for
from tests.harness import Server, Store
from tests.service.access.rows import (
    DIRECTORS,
    EVENT_ON_THE_FEED,
    EVENT_READERS,
    GAME_ON_THE_FEED,
    GAME_READERS,
    ROWS,
    SEATED,
)
from tests.service.access.scenes import CASTS, STATES, Scene
from tests.service.features.feed.following import read_feed
from tests.service.features.games.tables import cards_in

# The rules of play refuse with these only those whom the policy has let through.
GOT_THROUGH = {200, 201, 204, 409, 422}
REFUSED = {401, 403, 404}
LOOKS = re.compile("seat=|all_hands=|/audit|/analysis|/case")


@pytest.fixture(scope="module")
def own_server():
    """Its lists are short, so that their first page holds the newest scene."""
    with Store() as store, Server(store) as server:
        yield server


def test_every_route_has_its_row():
    served = {f"{one.method} {one.path}" for one in (*ROUTES, *reference_for(ROUTES))}
    assert {re.split("[?#]", request)[0] for request in ROWS} == served


def test_a_route_cannot_be_declared_without_its_rule():
    with pytest.raises(TypeError, match="access"):
        route("GET", "/v1/secrets")


def send(scene, who, request, body):
    """The status and the text of the reply, or of a stream's first frames."""
    method, address = scene.address(request.partition("#")[0]).split()
    body = body(scene) if callable(body) else body
    content = {"content" if isinstance(body, bytes) else "json": body}
    caller = getattr(scene, who)
    with caller.http.stream(method, address, headers=caller.headers, **content) as reply:
        if "text/event-stream" not in reply.headers.get("content-type", ""):
            text = reply.read().decode(errors="replace")
            is_oauth_refusal = address.startswith("/oauth/") and reply.status_code == 400
            return 401 if is_oauth_refusal else reply.status_code, text
        return reply.status_code, "" if address == "/v1/me/stream" else next(reply.iter_text())


def secrets_from(scene, who, request):
    """What no reply to this caller may hold."""
    state, secrets = scene.state, {}
    may_read_game = who in GAME_READERS[state]
    if scene.has_backends and "{external_id}" not in request:
        secrets["the external id"] = [scene.external_id]
    if state == "public" and not who.endswith(("organiser", "organising_backend")):
        secrets["the metadata"] = [scene.room]
    if state != "public" and not (may_read_game and who in SEATED | DIRECTORS):
        secrets["the statement"] = [scene.statement]
    if state in ("private", "in_play", "embargo"):
        secrets["the note"] = [] if who in DIRECTORS else [scene.comment]
        is_about_them = "{game_id}" in request or "{tournament_id}" in request
        may_see = who in ("player", "app") or (who in DIRECTORS and LOOKS.search(request))
        if is_about_them and not may_see:
            secrets["the player's cards"] = [f'"{card}"' for card in scene.hand]
    if state in ("private", "imported") and who not in EVENT_READERS[state]:
        secrets["the private event"] = [scene.name, *scene.invites]
        if "{game_id}" not in request:
            secrets["the private game"] = [scene.game]
    if state == "imported" and not may_read_game:
        secrets["the file's names"] = ["Nour", "Club &quot;final", 'Club \\"final']
    return secrets


def found_in(text, secrets):
    return {what for what, marks in secrets.items() if any(mark in text for mark in marks)}


def faults_of(scene, who, request, row, status, text):
    allowed = row.allowed[scene.state] if isinstance(row.allowed, dict) else row.allowed
    faults = []
    if status not in (GOT_THROUGH if who in allowed else REFUSED):
        faults.append(f"got {status} {text[:160]}")
    # What no key may do is refused before the thing is looked up, which tells nothing.
    is_outsider = who == "stranger" or (who == "foreign_backend" and "backend_key" not in text)
    is_hidden = scene.state in ("private", "imported") and is_outsider
    if is_hidden and status == 403 and re.search("v1/(games|tournaments)/", request):
        faults.append("was told that a private thing exists")
    faults += [f"was shown {what}" for what in found_in(text, secrets_from(scene, who, request))]
    return [f"{request}: the {who} {fault}" for fault in faults]


@pytest.mark.deep(except_for="private-others|embargo-playing|private-backends")
@pytest.mark.parametrize("cast", CASTS)
@pytest.mark.parametrize("state", STATES)
def test_each_caller_gets_through_just_the_routes_of_their_rows(own_server, state, cast):
    scene, faults, kept, shown = None, [], set(), set()
    for request, row in ROWS.items():
        # The owner comes last, so that the others ask about a thing that is still there.
        for who in sorted(CASTS[cast], key=lambda who: who == "player"):
            if scene is None:
                scene = Scene(own_server, state, cast)
                assert scene.note
            status, text = send(scene, who, request, row.body)
            faults += faults_of(scene, who, request, row, status, text)
            secrets = secrets_from(scene, "visitor", request)
            kept, shown = kept | secrets.keys(), shown | found_in(text, secrets)
            if row.spoils and status < 300:
                scene = None
    assert not faults, "\n".join(faults)
    # The search does find each secret, in the replies to those who may see it.
    assert cast != "others" or shown == kept


@pytest.mark.parametrize("cast", CASTS)
@pytest.mark.parametrize("state", STATES)
def test_the_feed_has_what_each_may_read_and_no_hidden_card_or_words(own_server, state, cast):
    scene = Scene(own_server, state, cast)
    assert scene.note
    for who in CASTS[cast]:
        items, _ = read_feed(getattr(scene, who), scene.cursor)
        of_game = [one["event"] for one in items if one["game"] == scene.game]
        has_own_log = any(
            not one["game"] and one["tournament"] == scene.tournament for one in items
        )
        assert bool(of_game) == (who in GAME_ON_THE_FEED[state]), who
        assert has_own_log == (who in EVENT_ON_THE_FEED[state]), who
        assert cards_in(of_game).isdisjoint(scene.hand), who
        words = [scene.name, scene.statement, scene.comment, "Nour", *scene.invites]
        assert not [one for one in words if one in json.dumps(items)], who
