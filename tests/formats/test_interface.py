import json

import pytest

from tests.formats.frozen import INTERFACES, read
from tests.formats.interface import breaks, offered
from triomphe import Table

RELEASED = {path.name: json.loads(read(path)) for path in INTERFACES.iterdir()}


@pytest.mark.parametrize("release", RELEASED)
def test_all_that_was_released_is_still_offered(release):
    assert list(breaks(RELEASED[release])) == []


def test_the_next_release_would_freeze_all_that_the_earlier_ones_did():
    assert {name for released in RELEASED.values() for name in released} <= offered().keys()


@pytest.mark.parametrize(
    ("name", "changed", "complaint"),
    [
        ("over", None, "is gone"),
        ("act", lambda self, action, seat: 0, "has moved `seat`"),
        ("act", lambda self, seat, *, action: 0, "has moved `action`"),
        ("act", lambda self, seat, move: 0, "has lost `action`"),
        ("act", lambda self, seat, action, now: 0, "requires `now`"),
        ("view", lambda self, seat: 0, "requires `seat`"),
    ],
)
def test_the_check_notices_a_break(monkeypatch, name, changed, complaint):
    if changed:
        monkeypatch.setattr(Table, name, changed)
    else:
        monkeypatch.delattr(Table, name)
    assert f"triomphe:Table.{name} {complaint}" in breaks(RELEASED["1.1.0.json.gz"])
