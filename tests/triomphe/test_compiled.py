from itertools import islice
from random import Random

import pytest

from domain.cards.deck import ALL_CARDS
from domain.search import solver
from domain.search.best_play import BestPlay, Stage, new_memo
from domain.search.kernel import slots as at
from domain.search.kernel.moves import lawful
from domain.search.tables import Tables, zeros
from tests.domain.positions import endings
from triomphe import compiled

pytestmark = pytest.mark.skipif(not compiled.is_installed(), reason="numba is not installed")
RULESETS = ["trumps", "trumps-individual", "trumps-bid", "trix", "trix-complex", "king"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_compiled_search_finds_what_the_reference_finds(ruleset):
    for game in islice(endings(ruleset, Random(4), 4), 0, 14, 7):
        assert BestPlay([Stage(compiled.kernel, 10**6)]).worth(game, 1) == solver.worth(game, 1)


@pytest.mark.parametrize("ruleset", [*RULESETS, "english-triumph", "trumpfspiel"])
def test_shortcuts_and_classes_of_positions_change_no_answer(ruleset):
    def solved(tables, game):
        state = zeros(at.STATE_SIZE)
        tables.set_position(state, game)
        state[at.BUDGET], first = 10**9, lawful(tables.words, state, at.ROOT)
        return compiled.kernel().solve(tables.words, state, new_memo(20_000), first, 0)

    luck = Random(6)
    for game in islice(endings(ruleset, luck, 6), 0, 75, 3):
        tables = Tables(game, luck.randrange(4), "points")
        quickly, t = solved(tables, game), tables.words
        t[at.RANKED], t[at.CAN_CASH], t[at.CAN_DUCK_OUT] = ALL_CARDS, False, False
        assert solved(tables, game) == quickly
