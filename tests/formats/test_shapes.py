"""What is hashed must encode as it did, once a later release has added a field with a default."""

import pytest
from msgspec import inspect, structs

from domain.events import Event
from domain.tournament.events import TournamentEvent
from service.app import ROUTES

BODIES_IN_A_LOG = [r.body for r in ROUTES if r.keys == "own" and r.body not in (None, bytes)]


def structs_in(node):
    if isinstance(node, inspect.StructType):
        yield node.cls
    if isinstance(node, tuple | inspect.Type | inspect.Field):
        for part in node if isinstance(node, tuple) else structs.astuple(node):
            yield from structs_in(part)


@pytest.mark.parametrize("shape", [Event, TournamentEvent, *BODIES_IN_A_LOG])
def test_defaults_are_left_out_of_all_that_is_hashed(shape):
    found = set(structs_in(inspect.type_info(shape)))
    assert shape in found
    assert [one for one in found if not one.__struct_config__.omit_defaults] == []
