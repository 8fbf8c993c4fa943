from random import Random

import msgspec
import pytest

from benchmarks.playthroughs import play_out
from domain.events.base import GAME
from domain.events.game import Seat
from domain.game.aggregate import decide, evolve, fold
from domain.game.commands import CreateGame
from domain.rulesets import RULESETS
from domain.view.game_view import view
from domain.view.redaction import DIRECTOR
from projections.replay.frames import frames


def patched(old, patch):
    if not isinstance(patch, dict):
        return patch
    if isinstance(old, list):
        items = patched({str(n): item for n, item in enumerate(old)}, patch)
        return list(items.values())
    old = old or {}
    return old | {key: patched(old.get(key), change) for key, change in patch.items()}


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@pytest.mark.parametrize("key", RULESETS)
def test_the_frames_add_up_to_the_view_after_each_event(key):
    ruleset = RULESETS[key]
    seats = tuple(Seat(f"p{n}") for n in range(len(ruleset.rules_for(ruleset.defaults).sides)))
    start = decide(None, CreateGame(0, GAME, id="g", ruleset=key, secret="ab" * 32, seats=seats))
    events = (start + play_out(fold(start), Random(1).choice)[1])[:200]
    made, shown, game = plain(list(frames(events))), None, None
    assert plain(list(frames(events, after=9))) == made[9:]
    for event, frame in zip(events, made, strict=True):
        shown, game = patched(shown, frame), evolve(game, event)
        assert shown == plain(view(game, DIRECTOR)) | {"sees": shown["sees"]}
