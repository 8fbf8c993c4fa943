"""Our search beside DDS on boards from real matches: two of them, or 200 with EXHAUSTIVE=1."""

from itertools import islice

import pytest

from domain.search.analysis import analyse
from domain.search.best_play import BestPlay, Stage
from projections.bridge.judge import Origin, judge
from projections.bridge.reader import read_file
from service.features.solver.claims import Quickest
from tests.harness import EXHAUSTIVE
from tests.harness.records import records_folder
from triomphe import compiled

pytestmark = pytest.mark.deep


def faultless_games():
    for file in sorted(records_folder().glob("lin/[esuw]*/*.lin")):
        for board in read_file(file.read_bytes()).boards:
            judged = judge(board, Origin())
            if judged.report.trick_winners and not judged.report.findings:
                yield judged.events


@pytest.mark.timeout(3600)
def test_the_cost_of_every_card_is_what_dds_says():
    boards, cards, costly = 200 if EXHAUSTIVE else 2, 0, 0
    games = list(islice(faultless_games(), boards))
    for events in games:
        ours = analyse(events, 1, lambda _: BestPlay([Stage(compiled.kernel, 10**9)]))
        assert ours == analyse(events, 1, Quickest)
        cards, costly = cards + len(ours.plays), costly + sum(p.cost > 0 for p in ours.plays)
    print(f"{len(games)} boards, {cards} cards, {costly} of them costly")
    assert len(games) == boards
