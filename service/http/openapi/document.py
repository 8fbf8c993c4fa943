"""Describes the operations in OpenAPI 3.1."""

import itertools
import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from service.http.call import MAX_KEY_LENGTH
from service.http.openapi.schemas import Schema, Schemas, unwrapped
from service.http.operation import Operation
from service.http.replies import JSON, Reply, Stream
from service.runtime import errors
from service.runtime.errors import KINDS, Problem, ProblemDetails

INTRODUCTION = """\
A referee for Trumps, Trix and the Triomphe family of card games.

**To play:** register with `POST /v1/players`, and send its token as `Authorization: Bearer TOKEN`.
Create a game or take a seat at one. Whenever a view's `legal` is not empty, post one of its
actions. That is all a client needs to play every ruleset to its end.

Ids are opaque, and times are RFC 3339 in UTC. A list has `items`, and a `next` to pass as `cursor`.
Every error is an RFC 9457 problem with a stable `code`. Unknown fields in a request are refused;
ignore those in a reply, and event types that you do not know.
"""

_SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "From `POST /v1/players` or `POST /v1/me/tokens`.",
    }
}
_BYTES = "application/octet-stream"
_FILE = {"type": "string", "format": "binary"}


def describe(operations: Iterable[Operation]) -> dict[str, Any]:
    documented = [operation for operation in operations if operation.documented]
    schemas = Schemas(
        sent=[each.body for each in documented if each.body not in (None, bytes)],
        received=[
            ProblemDetails,
            *(each.returns for each in documented if gives_json(each)),
            *(each.streams for each in documented if each.streams),
            *(shape for each in documented for shape, _, _ in each.also.values()),
        ],
    )
    paths: dict[str, Schema] = {}
    refusals: dict[str, Schema] = {}
    for operation in documented:
        described = _operation(operation, schemas)
        for status, codes in _codes_by_status(operation):
            name = "-or-".join(codes)
            refusals[name] = _refusal(codes, schemas)
            described["responses"][str(status)] = {"$ref": f"#/components/responses/{name}"}
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Triomphe",
            "version": "1",
            "description": unwrapped(INTRODUCTION),
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "tags": [{"name": tag} for tag in dict.fromkeys(map(_tag, documented))],
        "paths": paths,
        "components": {
            "schemas": dict(sorted(schemas.components.items())),
            "responses": dict(sorted(refusals.items())),
            "securitySchemes": _SECURITY_SCHEMES,
        },
    }


def rendered(document: dict[str, Any]) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def gives_json(operation: Operation) -> bool:
    kinds = getattr(operation.returns, "__args__", None) or (operation.returns,)
    return not all(kind in (type(None), bytes, Reply, Stream) for kind in kinds)


def _operation(operation: Operation, schemas: Schemas) -> Schema:
    summary, _, more = unwrapped(operation.description).partition("\n\n")
    described = {
        "operationId": operation.id,
        "tags": [_tag(operation)],
        "summary": summary.removesuffix("."),
        "description": "\n\n".join(filter(None, [more or summary, _needs(operation)])),
        "security": _security(operation),
        "parameters": list(_parameters(operation, schemas)),
        "requestBody": _request_body(operation, schemas),
        "responses": _successes(operation, schemas),
    }
    return {key: value for key, value in described.items() if value}


def _tag(operation: Operation) -> str:
    """The feature whose package holds the handler."""
    feature = operation.handler.__module__.split(".")[2]
    return "service" if feature == "monitoring" else feature


def _needs(operation: Operation) -> str:
    role = "" if operation.role == "player" else f"the role `{operation.role}`"
    scope = "" if operation.scope in (None, "read") else f"the scope `{operation.scope}`"
    needs = " and ".join(filter(None, [role, scope]))
    if operation.backends == "only":
        needs = "a back end's key"
    elif operation.backends == "too":
        needs += ", or a back end's key"
    cost = f"It counts as {operation.cost} requests against the rate limit."
    return " ".join(filter(None, [needs and f"Needs {needs}.", cost if operation.cost > 1 else ""]))


def _security(operation: Operation) -> list[dict[str, list[str]]]:
    if not operation.is_api:
        return []
    if operation.scope is None:
        return [{"token": []}, {}]
    role = [] if operation.role == "player" else [f"role:{operation.role}"]
    return [{"token": [operation.scope, *role]}]


def _parameters(operation: Operation, schemas: Schemas) -> Iterator[Schema]:
    for name, shape in operation.path_types.items():
        schema = msgspec.json.schema(shape)
        schema.setdefault("description", f"The {name.replace('_', ' ')}.")
        yield _parameter(name, "path", schema, required=True)
    if operation.query is not None:
        for name, schema, required in schemas.fields_of(operation.query):
            yield _parameter(name, "query", schema, required=required)
    if operation.tickets:
        meaning = "From `POST /v1/me/tickets`, for a client that cannot send its token."
        yield _parameter("ticket", "query", {"type": "string", "description": meaning})
    for name, shape in operation.headers.items():
        yield _parameter(name, "header", msgspec.json.schema(shape))
    if _takes_key(operation):
        meaning = "Makes a retry safe: the same key and request take effect only once."
        key = {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH}
        yield _parameter("Idempotency-Key", "header", key | {"description": meaning})


def _parameter(name: str, place: str, schema: Schema, *, required: bool = False) -> Schema:
    meaning = {"description": schema.pop("description")} if "description" in schema else {}
    return {"name": name, "in": place, "required": required, **meaning, "schema": schema}


def _takes_key(operation: Operation) -> bool:
    return operation.method == "POST"


def _request_body(operation: Operation, schemas: Schemas) -> Schema | None:
    if operation.body is None:
        return None
    if operation.body is bytes:
        # The content type is not looked at, and this is the one that every generator can send.
        example = next(iter(operation.accepts.values()))
        return {
            "description": f"The file, of up to {operation.max_body:,} bytes.",
            "required": True,
            "content": {_BYTES: {"schema": _FILE, "example": example}},
        }
    content = {JSON: {"schema": schemas.of(operation.body), **_example(operation.body_example)}}
    return {"required": _needs_body(operation.body), "content": content}


def _needs_body(shape: Any) -> bool:
    try:
        msgspec.convert({}, shape)
    except msgspec.ValidationError:
        return True
    return False


def _successes(operation: Operation, schemas: Schemas) -> dict[str, Schema]:
    content: dict[str, Schema] = {}
    if gives_json(operation):
        content[JSON] = {"schema": schemas.of(operation.returns), **_example(operation.example)}
    for media_type, example in operation.produces.items():
        content[media_type] = {"schema": {"type": "string"}, "example": example}
    if operation.streams:  # OpenAPI has no word for this before 3.2
        content[next(iter(operation.produces))]["x-item-schema"] = schemas.of(operation.streams)
    success: Schema = {"description": "Made." if operation.status == 201 else "Done."}
    responses = {str(operation.status): success | {"content": content} if content else success}
    if operation.may_be_empty:
        responses["204"] = {"description": operation.may_be_empty}
    for status, (shape, example, parameter) in operation.also.items():
        responses[str(status)] = {
            "description": f"With `{parameter}`.",
            "content": {JSON: {"schema": schemas.of(shape), **_example(example)}},
            "x-only-with": parameter,
        }
    return responses


def _example(value: Any) -> Schema:
    return {} if value is None else {"example": json.loads(msgspec.json.encode(value))}


def _codes_by_status(operation: Operation) -> Iterator[tuple[int, list[str]]]:
    codes = set(operation.errors)
    if operation.is_api:
        codes |= {"invalid_request", "unauthenticated", "rate_limited", "unavailable"}
    if operation.scope not in (None, "read") or operation.role != "player":
        codes.add("forbidden")
    if operation.path_types:
        codes.add("not_found")
    if operation.body is not None:
        codes.add("too_large")
    if _takes_key(operation):
        codes.add("idempotency_key_reused")
    in_order = sorted(codes, key=list(KINDS).index)
    for status, group in itertools.groupby(in_order, key=lambda code: KINDS[code].status):
        yield status, list(group)


def _refusal(codes: list[str], schemas: Schemas) -> Schema:
    example = Problem(codes[0], KINDS[codes[0]].meaning)
    refusal: Schema = {
        "description": "\n\n".join(f"`{code}`: {KINDS[code].meaning}" for code in codes),
        "content": {
            errors.MEDIA_TYPE: {
                "schema": schemas.of(ProblemDetails),
                **_example(example.details()),
            }
        },
    }
    if "retry-after" in example.headers:
        seconds = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        refusal["headers"] = {"Retry-After": seconds}
    return refusal
