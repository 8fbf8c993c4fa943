"""No input gives a 500. Every operation is tried, so a new one is covered without a new test."""

import json
import re
from urllib.parse import quote, urlencode

import pytest

from service.app import ROUTES
from service.http.openapi.document import describe
from tests.harness import ME, ok, refusal

PATHS = describe(ROUTES)["paths"]
OPERATIONS = [(method.upper(), path) for path in PATHS for method in PATHS[path]]

VALUES = [
    b"[" * 3000 + b"]" * 3000,
    b"9" * 5000,
    b"9223372036854775808",
    b"9007199254740991",  # fits JSON and a BIGINT, but not an INTEGER
    b"-9007199254740991",
    b"1e999",
    b'"\\u0000"',
    b'"\\ud800"',
    b'"\xff\xfe"',
    '"a\u2028b"'.encode(),
    b'"%s"' % (b"x" * 9000),
    b'""',
    b"null",
    b"[]",
    b"{}",
]
TEXTS = [b"\0", b"\xff", "\u2028".encode(), b"9" * 400, b"9007199254740991", b"-1", b"nan", b"x"]
MEDIA_TYPES = ["text/plain", "multipart/form-data", "application/json; charset=utf-16", ";"]
HOLE = "<hole>"


def with_each_value_holed(value):
    yield HOLE
    if isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: holed} for holed in with_each_value_holed(item))
    elif isinstance(value, list) and value:
        yield from ([holed, *value[1:]] for holed in with_each_value_holed(value[0]))


def hostile_requests(path, operation, known):
    """The arguments of requests that each differ from a good one in one place."""

    def filled(**instead):
        return re.sub(r"\{(\w+)\}", lambda name: (known | instead).get(name[1], "1"), path)

    [content] = operation.get("requestBody", {}).get("content", {"": {}}).values()
    example = content.get("example")
    good = {"path": filled(), "content": example and json.dumps(example)}

    parameters = operation.get("parameters", ())
    at_once = {"after": 0} if any(each["name"] == "wait" for each in parameters) else {}
    for parameter in parameters:
        name, place = parameter["name"], parameter["in"]
        for text in TEXTS:
            if place == "path":
                yield good | {"path": filled(**{name: quote(text)})}
            elif place == "query":
                yield good | {"path": f"{filled()}?{urlencode(at_once | {name: text})}"}
            elif text != b"\0":  # HTTP itself forbids that
                yield good | {"headers": {name: text}}
    if example is not None:
        yield from (good | {"headers": {"Content-Type": each}} for each in MEDIA_TYPES)
        for holed in with_each_value_holed(example):
            before, after = json.dumps(holed).encode().split(json.dumps(HOLE).encode())
            yield from (good | {"content": before + value + after} for value in VALUES)


def tournament_named(organiser, name):
    body = {"name": name, "ruleset": "trumps", "format": "swiss", "rounds": 2}
    return ok(organiser.post("/v1/tournaments", json=body))["id"]


@pytest.fixture(scope="module")
def admins():
    return {}


@pytest.fixture
def admin(server, admins):
    if server not in admins:
        admins[server] = server.add_player("admin")
    return admins[server]


@pytest.fixture
def known(server, admin):
    """Real ids for the paths, so that a request gets past `not_found`."""
    return {
        "player_id": server.api.register().id,
        "other_id": admin.id,
        "game_id": admin.create("trumps", seats=[ME] * 4)["id"],
        "ruleset": "trumps",
        "tournament_id": tournament_named(admin, "Spring pairs"),
    }


@pytest.mark.deep(except_for="^postgres")
@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_hostile_input_gets_a_documented_answer(admin, known, method, path):
    operation = PATHS[path][method.lower()]
    for request in hostile_requests(path, operation, known):
        headers = admin.headers | request.get("headers", {})
        options = {"headers": headers, "content": request["content"]}
        with admin.http.stream(method, request["path"], **options) as reply:
            if "event-stream" not in reply.headers.get("content-type", ""):
                reply.read()
            shown = f"{reply.status_code} to {str(request)[:300]}"
            assert reply.status_code < 500, shown
            assert str(reply.status_code) in operation["responses"], shown
            if reply.is_error:
                refusal(reply)
