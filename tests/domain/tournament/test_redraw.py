"""Redrawing a round and reopening a table, in every version of the pairing."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

from domain.refusal import RefusedError
from domain.tournament import commands, keys
from domain.tournament.decide import VERSION
from domain.tournament.events import TableScored
from domain.tournament.outdated import outdated
from domain.tournament.pairing import pair_round
from domain.tournament.redraw import meeting
from domain.tournament.state import without_open_round
from tests.domain.tournament.given import FOUR_ALONE, PARTNERS, SECRET, TWO, Event, result


def test_a_result_from_before_the_forfeit_was_undone_does_not_score_the_table():
    event = Event("swiss", TWO, 2).start()
    event.do(commands.ReopenTable(1, 1, 9, "director"))
    assert event.do(commands.Score((TableScored(1, 1, result((0, 0), seq=8)),))) == []


def test_duplicate_online_is_not_redrawn_since_its_players_have_seen_the_deals():
    event = Event("duplicate", TWO, 6, rounds=2, deals_per_round=1).start()
    event.do(commands.Withdraw("p0"))
    with pytest.raises(RefusedError, match="have seen"):
        event.do(commands.Redraw(1))


@pytest.mark.parametrize("version", range(1, VERSION + 1))
@pytest.mark.parametrize("sides", [TWO, FOUR_ALONE, PARTNERS])
@pytest.mark.parametrize("form", ["swiss", "knockout", "round_robin"])
def test_any_run_of_corrections_verifies_and_never_uses_a_game_twice(form, sides, version):
    luck, seqs = Random(f"{form} {sides}"), count(1)
    fixed = "fixed" if sides == PARTNERS else None
    event = Event(form, sides, 22, version, partnerships=fixed).start()

    def score(round_, table):
        points = luck.sample(range(20), len(sides))
        return TableScored(round_.number, table, result([points[s] for s in sides], seq=next(seqs)))

    for _ in range(120):
        last, earlier = event.round, luck.choice(event.state.rounds)
        table = luck.choice(earlier.tables).number
        open_tables = [one.number for one in last.tables if one.number not in last.results]
        command = luck.choice(
            [
                commands.Score((score(earlier, table),)),
                commands.Score(tuple(score(last, number) for number in open_tables)),
                commands.CloseRound(keys.round_key(SECRET, last.number)),
                commands.OpenRound(),
                commands.Redraw(last.number),
                commands.ReopenTable(earlier.number, table, next(seqs), "director"),
            ]
        )
        with suppress(RefusedError):
            event.do(command)
            if isinstance(command, commands.Redraw):
                state = event.state
                due = pair_round(without_open_round(state)).tables
                assert outdated(state) is None
                assert sorted(meeting(state, one) for one in event.round.tables) == sorted(
                    meeting(state, one) for one in due
                )
    assert event.replayed() == event.state
    seats = {}
    for fact in event.facts:
        for one in getattr(fact, "tables", ()):
            assert seats.setdefault(one.game, one) == one
