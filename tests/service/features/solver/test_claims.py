import os
import signal
from itertools import islice
from random import Random

import pytest

from domain.search import solver
from service.features.solver import dds
from service.features.solver.claims import Quickest
from service.runtime.costly import run_costly
from tests.domain.positions import endings


@pytest.mark.deep
@pytest.mark.parametrize("tricks_left", [1, 2, 3, 4, 5])
def test_our_search_agrees_with_dds_at_any_point_of_a_trick(tricks_left):
    luck = Random(tricks_left)
    options = {"hands": 3, "no_trump_hand": 2}
    for game in islice(endings("trumps", luck, tricks_left, options), 36):
        seat = luck.randrange(4)
        assert dds.can_solve(game)
        assert dds.sure_tricks(game, seat) == solver.sure_tricks(game, seat)


@pytest.mark.parametrize("ruleset", ["trumps-individual", "triomphe", "king"])
def test_dds_is_not_asked_about_a_game_that_is_not_played_as_bridge(ruleset):
    assert not dds.can_solve(next(endings(ruleset, Random(1), 3)))


@pytest.mark.deep
def test_without_the_extra_trumps_is_solved_by_our_search(monkeypatch):
    game = next(endings("trumps", Random(1), 4))
    with_dds = Quickest().value(game, 0, "tricks")
    monkeypatch.setattr(dds, "is_installed", lambda: False)
    monkeypatch.delattr(dds, "sure_tricks")
    assert Quickest().value(game, 0, "tricks") == with_dds


async def test_work_is_done_in_another_process_even_after_that_was_killed():
    worker = await run_costly(os.getpid)
    assert worker != os.getpid()
    os.kill(worker, signal.SIGKILL)
    assert await run_costly(os.getpid) not in (worker, os.getpid())
