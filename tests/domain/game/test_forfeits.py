"""A tournament's table plays on after its forfeit is undone."""

from random import Random

import msgspec
import pytest

from domain.events.base import GAME, Actor
from domain.events.deal import Dealt
from domain.events.director import SetResult, VoidGame
from domain.game.chain import GENESIS, seal
from domain.game.commands import Act, Forfeit, MakeRuling, MoveForfeit, ReplaceTable, UndoForfeit
from domain.rules.turn import legal, to_act
from domain.rulesets import RULESETS
from domain.state.results import official_result
from projections.records.record import with_hash
from projections.records.verify import verify_events
from tests.domain.table import Table, creation, player

DIRECTOR = Actor("director", "director")
NEW_SECRET = "ab" * 32


def play(table, moves):
    luck = Random(moves)
    for _ in range(moves):
        if not table.game.ended:
            seat = to_act(table.game)[0]
            table.must(Act(0, player(seat), luck.choice(legal(table.game, seat))))


def assert_verifies(table):
    events = [msgspec.json.decode(with_hash(one)) for one in seal(GENESIS, table.log)]
    assert verify_events(events).fault is None


@pytest.mark.parametrize("moves", [0, 3])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_game_goes_on_with_cards_from_a_new_secret(ruleset, moves):
    table = Table(creation(ruleset, tournament="cup"))
    play(table, moves)
    before = table.game
    table.must(Forfeit(0, DIRECTOR, (0,)))
    table.must(UndoForfeit(0, DIRECTOR, NEW_SECRET))
    game = table.game
    assert (game.status, game.released, game.sheet) == ("playing", False, before.sheet)
    assert game.current.dealt.hands != before.current.dealt.hands
    assert len(table.facts(Dealt)) > before.current.dealt.number
    assert game.scores == before.scores
    play(table, 100_000)
    assert table.log[-1].data.secret == NEW_SECRET
    assert_verifies(table)


def test_the_deal_that_is_dealt_again_uses_up_none_of_the_games_deals():
    options = {"players": 2, "hands": 3, "no_trump_hand": 2}
    table = Table(creation("trumps-individual", options, tournament="cup"))
    table.must(Forfeit(0, DIRECTOR, (0,)))
    table.must(UndoForfeit(0, DIRECTOR, NEW_SECRET))
    play(table, 100_000)
    assert [row.trump is None for row in table.game.sheet] == [False, True, False]


@pytest.mark.parametrize("same", [True, False], ids=["the_old_secret", "no_secret"])
def test_released_cards_are_never_played_on_with(same):
    table = Table(creation("trumps", tournament="cup"))
    table.must(Forfeit(0, DIRECTOR, (0,)))
    undo = UndoForfeit(0, DIRECTOR, table.game.created.secret if same else None)
    assert table.attempt(undo).reason == "cards_shown"


def test_a_moved_forfeit_changes_the_places_and_no_score():
    table = Table(creation("trumps", tournament="cup"))
    table.must(Forfeit(0, DIRECTOR, (0,)))
    table.must(MoveForfeit(0, DIRECTOR, (1,)))
    result = official_result(table.game)
    assert (result.scores, result.places) == ((0, 0, 0, 0), (1, 2, 1, 2))
    assert_verifies(table)


def test_only_a_table_at_which_nobody_has_moved_is_replaced():
    untouched, begun = (Table(creation("trumps", tournament="cup")) for _ in range(2))
    untouched.must(ReplaceTable(0, GAME))
    assert_verifies(untouched)
    play(begun, 1)
    assert begun.attempt(ReplaceTable(0, GAME)).code == "already_begun"


def reopened_after_an_appeal(remedy):
    """The table, and the ruling that would bring back the remedy of its forfeited game."""
    table = Table(creation("trumps", tournament="cup"))
    table.must(Forfeit(0, DIRECTOR, (0,)))
    first = table.must(MakeRuling(0, DIRECTOR, "upheld", "digest", remedy=remedy))[0].seq
    second = table.must(MakeRuling(0, DIRECTOR, "dismissed", "digest", supersedes=first))[0].seq
    table.must(UndoForfeit(0, DIRECTOR, NEW_SECRET))
    return table, MakeRuling(0, DIRECTOR, "upheld", "digest", supersedes=second)


def test_a_void_that_counts_again_ends_the_game_that_had_gone_on():
    table, restoring = reopened_after_an_appeal(VoidGame())
    table.must(restoring)
    assert table.game.status == "aborted"
    assert_verifies(table)


def test_a_result_that_was_set_does_not_count_again_while_the_game_goes_on():
    table, restoring = reopened_after_an_appeal(SetResult((7, 0, 7, 0)))
    assert table.attempt(restoring).code == "illegal_action"
