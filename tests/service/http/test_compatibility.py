from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from service.http import ADMINS, ANYONE, Body, route
from service.http.openapi.compatibility import breaking_changes
from service.http.openapi.document import describe

PLAY, PASS, BID = (defstruct(tag, [], tag=tag.lower()) for tag in ("Play", "Pass", "Bid"))
SSE = {"produces": {"text/event-stream": "data: 1"}}


def api(*, body=(), query=(), reply=(), name="Answer", path="/v1/deals", id_="deal", **declared):
    """The document of one operation, whose parts have these fields."""

    async def handler(call, query, body): ...

    handler.__name__, handler.__module__ = id_, "service.features.deals"
    handler.__annotations__ = {
        "query": defstruct("Query", query, bases=(Body,)),
        "body": defstruct("Request", body, bases=(Body,)),
        "return": defstruct(name, reply),
    }
    return describe([route("POST", path, **{"access": ANYONE} | declared)(handler)])


def at_most(limit):
    return Annotated[int, Meta(le=limit)]


def sends(*field):
    return {"body": [("x", *field)]}


def asks(*field):
    return {"query": [("x", *field)]}


def gets(*field):
    return {"reply": [("x", *field)]}


BREAKING = {
    "a moved path": ({}, {"path": "/v1/boards"}, "POST /v1/deals: removed"),
    "a new operation id": ({}, {"id_": "shuffle"}, "operationId changed"),
    "a renamed schema": ({}, {"name": "Outcome"}, "schema Answer: removed"),
    "another status": ({}, {"status": 201}, "status 200"),
    "a second status that an old request can get": (
        asks(bool, False),
        asks(bool, False) | {"also": {202: (int, 1, "x")}},
        "status 202",
    ),
    "a token now needed": ({}, {"scope": "read"}, "needs more rights"),
    "another scope": ({"scope": "play"}, {"scope": "account"}, "needs more rights"),
    "a role now needed": ({"scope": "play"}, {"scope": "play", "access": ADMINS}, "more rights"),
    "a lost media type": ({"produces": {"text/csv": "a"}}, {}, "text/csv removed"),
    "a stream's items": (SSE | {"streams": int}, SSE | {"streams": str}, "item: may now be string"),
    "a lost parameter": (asks(int, 0), {}, "parameter x: removed"),
    "a required parameter": ({}, asks(int), "parameter x: now required"),
    "a narrower parameter": (asks(at_most(9)), asks(at_most(8)), "maximum was tightened"),
    "a parameter's default": (asks(int, 1), asks(int, 2), "default changed"),
    "a lost request field": (sends(int, 0), {}, "Request.x: removed"),
    "a required request field": (sends(int, 0), sends(int), "Request.x: now required"),
    "a field's default": (sends(bool, True), sends(bool, False), "default changed"),
    "a new limit": (sends(int), sends(at_most(9)), "maximum was tightened"),
    "a lost value": (sends(Literal["a", "b"]), sends(Literal["a"]), "values was tightened"),
    "a lost variant": (sends(PLAY | PASS | BID), sends(PLAY | PASS), "takes variant bid"),
    "null refused": (sends(int | None), sends(int), "no longer takes null"),
    "a lost reply field": (gets(int), {}, "Answer.x: removed"),
    "a reply field's type": (gets(int), gets(str), "may now be string"),
    "a reply field now null": (gets(int), gets(int | None), "may now be null"),
    "a new value in a reply": (gets(Literal["a"]), gets(Literal["a", "b"]), "values was loosened"),
    "a list's items": (gets(list[list[int]]), gets(list[list[str]]), "x[][]: may now be string"),
    "a map's values": (gets(dict[str, int]), gets(dict[str, str]), "x[]: may now be string"),
}

HARMLESS = {
    "nothing": (sends(PLAY | PASS) | gets(list[int]), sends(PLAY | PASS) | gets(list[int])),
    "an optional parameter": ({}, asks(int, 0)),
    "an optional request field": ({}, sends(int, 0)),
    "a request field now optional": (sends(int), sends(int, 0)),
    "a wider limit": (sends(at_most(8)), sends(at_most(9))),
    "a new value in a request": (sends(Literal["a"]), sends(Literal["a", "b"])),
    "a new action": (sends(PLAY | PASS), sends(PLAY | PASS | BID)),
    "a new event": (gets(PLAY | PASS), gets(PLAY | PASS | BID)),
    "a new reply field": ({}, gets(int)),
    "a reply field never null": (gets(int | None), gets(int)),
    "a token no longer needed": ({"scope": "play"}, {}),
    "a new error": ({}, {"errors": ("game_over",)}),
}


@pytest.mark.parametrize(("before", "after", "finding"), BREAKING.values(), ids=BREAKING)
def test_a_change_that_would_break_a_client_is_named(before, after, finding):
    assert finding in "\n".join(breaking_changes(api(**before), api(**after)))


@pytest.mark.parametrize(("before", "after"), HARMLESS.values(), ids=HARMLESS)
def test_a_change_that_no_client_would_notice_passes(before, after):
    assert breaking_changes(api(**before), api(**after)) == []


def test_a_reply_may_gain_what_only_a_newer_client_asks_for():
    preview = asks(bool, False) | {"also": {202: (int, 1, "x")}}
    assert breaking_changes(api(), api(**preview)) == []
    formats = gets(Literal["swiss", "duplicate"]), gets(Literal["swiss", "duplicate", "knockout"])
    assert breaking_changes(*(api(**one) for one in formats)) == []
