"""What schemathesis cannot learn from the OpenAPI file."""

import itertools
import os
import re
import secrets
from functools import cache

import schemathesis
from schemathesis.openapi.checks import RejectedPositiveData

from tests.clients.fuzz_excuses import is_beyond_a_schema
from tests.clients.fuzz_stage import Stage
from tests.harness import Client, ok

http = Client.connect(os.environ["FUZZ_URL"]).http
token = {"token": os.environ["FUZZ_TOKEN"]}
admin = Client(http, ok(Client(http, token).get("/v1/me")) | token)
own_ids = [admin.id, *(each["id"] for each in admin.items("/v1/me/tokens"))]
scene_of = cache(Stage(admin, Client(http, {"token": os.environ["FUZZ_BACKEND_KEY"]})).scene)
calls = itertools.count()
rulesets = itertools.cycle(ruleset["key"] for ruleset in admin.items("/v1/rulesets"))
reached = set()


@schemathesis.hook
def before_load_schema(context, document):
    """Has each event of a stream checked, by giving its schema the form of OpenAPI 3.2."""
    for path in document["paths"].values():
        content = path.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        if stream := content.get("text/event-stream"):
            data = {
                "contentMediaType": "application/json",
                "contentSchema": stream["x-item-schema"],
            }
            ping = {"properties": {"event": {"const": "ping"}}, "required": ["event"]}
            stream["itemSchema"] = {
                "type": "object",
                "anyOf": [ping, {"properties": {"data": data}}],
            }


@schemathesis.hook
def filter_failure(context, failure, case, response):
    if not isinstance(failure, RejectedPositiveData):
        return True
    return not is_beyond_a_schema(operation_of(case), response.json())


@schemathesis.hook
def before_call(context, case, kwargs):
    operation = operation_of(case)
    scene = scene_of(operation)
    is_valid = case.meta.generation.mode.is_positive
    is_first = is_valid and operation not in reached

    # One call in four keeps the fuzzer's ids, as do the chains of calls that it links by itself.
    is_staged = is_first or (next(calls) % 4 and case.meta.phase.name != "stateful")
    for name, value in case.path_parameters.items():
        # It learns its own ids from replies, and must not revoke, demote or erase itself.
        is_self_harm = case.method != "GET" and value in own_ids
        is_text = name not in ("seat", "seq", "number")
        if is_self_harm or (is_staged and (is_valid or is_text)):
            case.path_parameters[name] = scene[name]
    if is_first and "body" in scene:
        case.body = scene["body"]

    if is_valid and is_staged and "ruleset" in fields_of(case.body):
        case.body["ruleset"] = next(rulesets)

    # Keys are drawn from few values, and a repeated one would be refused before the handler ran.
    if is_valid and "Idempotency-Key" in case.headers:
        case.headers["Idempotency-Key"] = secrets.token_hex()
    if re.fullmatch(r"\d[\d.e+]*", wait := str(case.query.get("wait"))) and float(wait) < 2**53:
        case.query["wait"] = 0.01


@schemathesis.hook
def after_call(context, case, response):
    operation = operation_of(case)
    if response.status_code < 300 and operation not in reached:
        reached.add(operation)
        with open(os.environ["FUZZ_REACHED"], "a") as record:
            print(operation, file=record)


def fields_of(body):
    return body if isinstance(body, dict) else {}


def operation_of(case):
    return case.operation.definition.raw["operationId"]
