"""To overturn a ruling is to undo what it did, however long the chain of appeals."""

from msgspec.structs import replace

from domain.events.director import GivePenalty, TransferTricks
from domain.game.aggregate import decide, fold
from domain.game.commands import MakeRuling, OpenDispute
from domain.game.intent import command_behind
from domain.game.rescoring import seq_before_scoring
from domain.state.results import official
from tests.domain.table import DIRECTOR, given, player

PENALTY = GivePenalty(0, 3)


class Hearings:
    """Seat 0's side won all 13 tricks. Each method gives the seq of the ruling that it makes."""

    def __init__(self):
        self.table = given("trumps", trump="S").finish_deal()

    def command(self, verdict="upheld", remedy=None, **about):
        seq = seq_before_scoring(self.table.log, remedy)
        unscored = seq and fold(self.table.log[:seq])
        return MakeRuling(0, DIRECTOR, verdict, "digest", remedy=remedy, unscored=unscored, **about)

    def rule(self, verdict="upheld", remedy=None, **about):
        return self.table.must(self.command(verdict, remedy, **about))[0].seq

    def appeal(self, ruling):
        return self.table.must(OpenDispute(0, player(0), ruling, "digest"))[0].seq

    def let_stand(self, ruling):
        return self.rule("dismissed", dispute=self.appeal(ruling))

    def overturn(self, ruling, remedy=None):
        return self.rule(remedy=remedy, dispute=self.appeal(ruling), supersedes=ruling)

    @property
    def score(self):
        return official(self.table.game).scores[0]


def test_overturning_the_last_of_several_that_let_a_remedy_stand_ends_it():
    case = Hearings()
    case.overturn(case.let_stand(case.let_stand(case.rule(remedy=PENALTY))))
    assert case.score == 13


def test_ruling_again_with_no_appeal_does_so_too_unless_the_verdict_is_the_same():
    case = Hearings()
    again = case.rule("dismissed", supersedes=case.let_stand(case.rule(remedy=PENALTY)))
    assert case.score == 10
    case.rule(supersedes=again)
    assert case.score == 13


def test_replacing_a_ruling_that_let_a_remedy_stand_does_not_add_to_that_remedy():
    case = Hearings()
    case.overturn(case.let_stand(case.rule(remedy=PENALTY)), GivePenalty(0, 1))
    assert case.score == 12
    case = Hearings()
    stands = case.let_stand(case.rule(remedy=TransferTricks(1, 0, 1, 4)))
    case.overturn(stands, TransferTricks(1, 0, 1, 1))
    assert case.score == 12


def test_overturning_an_overturning_brings_the_remedy_back_and_so_on():
    case = Hearings()
    last = case.rule(remedy=PENALTY)
    for score in (13, 10, 13, 10):
        last = case.overturn(last)
        assert case.score == score
    case.overturn(case.let_stand(last))
    assert case.score == 13


def test_a_remedy_stays_overturned_where_a_new_one_is_given():
    case = Hearings()
    case.overturn(case.overturn(case.rule(remedy=PENALTY)), GivePenalty(0, 1))
    assert case.score == 12


def test_an_appeal_that_waited_is_against_the_ruling_that_has_replaced_its_own():
    case = Hearings()
    first = case.rule(remedy=PENALTY)
    appeal = case.appeal(first)
    case.rule(remedy=GivePenalty(0, 5), supersedes=first)
    case.overturn(case.rule("dismissed", dispute=appeal))
    assert case.score == 13


def test_a_remedy_that_another_builds_on_is_not_taken_out_from_under_it():
    case = Hearings()
    stands = case.let_stand(case.rule(remedy=TransferTricks(1, 0, 1, 4)))
    case.rule(remedy=TransferTricks(1, 0, 1, 1))
    assert case.table.attempt(case.command(supersedes=stands)).code == "illegal_action"


def test_an_overturning_that_an_older_release_stored_keeps_its_result_and_is_decided_alike():
    for follows_appeals, score in ((False, 10), (True, 13)):
        case = Hearings()
        stands = case.let_stand(case.rule(remedy=PENALTY))
        before = case.table.game
        command = replace(case.command(supersedes=stands), follows_appeals=follows_appeals)
        stored = case.table.must(command)
        assert (case.score, decide(before, command_behind(stored[0]))) == (score, stored)


def test_a_remedy_is_not_brought_back_under_one_that_scored_its_deal_without_it():
    case = Hearings()
    overturning = case.overturn(case.rule(remedy=TransferTricks(1, 0, 1, 4)))
    later = case.rule(remedy=TransferTricks(1, 0, 1, 1))
    back = {"dispute": case.appeal(overturning), "supersedes": overturning}
    assert f"Ruling {later} " in case.table.attempt(case.command(**back)).detail
    case.overturn(later)
    case.rule(**back)
    assert case.score == 9
