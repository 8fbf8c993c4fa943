import random

from service.eventlog.blocks import EVENTS_A_BLOCK, LogKind, Run, in_blocks
from service.eventlog.sequencer import apart_from_embargoed


def game(log_id, first, last):
    return Run(LogKind.GAME, log_id, first, last)


def events_in(runs):
    return [(run.kind, run.log_id, seq) for run in runs for seq in range(run.first, run.last + 1)]


def test_blocks_hold_the_same_events_in_the_same_order():
    chance, heads, runs = random.Random(1), {}, []
    for _ in range(300):
        log = chance.choice(list(LogKind)), chance.choice("abc")
        first = heads.get(log, 0) + 1
        heads[log] = first + chance.choice([0, 0, 3, EVENTS_A_BLOCK - 1, 700])
        runs.append(Run(*log, first, heads[log]))
    blocks = [events_in(block) for block in in_blocks(runs)]
    assert [event for block in blocks for event in block] == events_in(runs)
    assert {len(block) for block in blocks[:-1]} == {EVENTS_A_BLOCK}


def test_a_game_under_embargo_is_held_from_its_first_event_that_has_no_position():
    runs = [game("a", 1, 4), game("b", 7, 7), game("a", 5, 6), game("c", 9, 9)]
    assert apart_from_embargoed(runs, {"a", "c"}, {"c": 3}) == ([runs[1]], {"a": 1, "c": 3})


def test_a_released_game_brings_in_what_was_held_once():
    runs = [game("a", 8, 8), game("a", 9, 9)]
    assert apart_from_embargoed(runs, set(), {"a": 3}) == ([game("a", 3, 8), game("a", 9, 9)], {})
