"""Why each side is placed as it is."""

from domain.events.base import CLOCK, GAME
from domain.events.director import SetResult, VoidGame
from domain.events.game import Seat
from domain.game.commands import Abandon, CallOff, Forfeit, MakeRuling
from domain.rules.progression import finish
from domain.state.draft import Draft
from domain.state.results import GameEnding, Official, official
from tests.domain.table import DIRECTOR, Table, creation, given


def ending(table):
    return official(table.game).ending


def rule(table, remedy=None, **about):
    return table.must(MakeRuling(0, DIRECTOR, "upheld", "digest", remedy=remedy, **about))[0].seq


def test_a_game_in_play_or_called_off_has_no_ending():
    assert ending(Table(creation("trumps"))) is None
    table = Table(creation("trumps", seats=(Seat("p0"), Seat(), Seat(), Seat())))
    table.must(CallOff(0, GAME))
    assert ending(table) is None


def test_a_game_that_was_played_out_places_nobody_last_for_another_reason():
    assert ending(given("trumps", trump="S").finish_deal()) == GameEnding("played_out", ())


def test_a_player_resigns_but_one_whom_the_clock_resigns_has_left():
    table = Table(creation("trumps"))
    table.act(2, "resign")
    assert ending(table) == GameEnding("resigned", (2,))
    table = Table(creation("trumps"))
    absent = table.turn
    table.must(Abandon(0, CLOCK))
    assert ending(table) == GameEnding("left", (absent,))


def test_a_seat_that_a_bot_took_over_has_left_however_the_game_ends():
    def with_a_leaver():
        table = Table(creation("trix", on_leave="bot"))
        table.act(1, "resign")
        return table

    table = with_a_leaver()
    table.must(Forfeit(0, DIRECTOR, (3,)))
    assert ending(table) == GameEnding("forfeit", (3,), also_left=(1,))
    table = with_a_leaver()
    for seat in (0, 2, 3):
        table.act(seat, "resign")
    assert ending(table) == GameEnding("resigned", (3,), also_left=(0, 1, 2))


def test_a_seat_that_is_placed_last_in_a_completed_game_has_left():
    game = Table(creation("trix")).game
    draft = Draft(game, game.at, GAME)
    finish(draft, "completed", [2])
    assert official(draft.game).ending == GameEnding("left", (2,))
    assert official(draft.game).result.places == (1, 1, 4, 1)


def test_a_revoke_that_loses_the_game_names_its_seat():
    game = Table(creation("trumps")).game
    draft = Draft(game, game.at, GAME)
    finish(draft, "revoke", [1])
    assert official(draft.game).ending == GameEnding("revoke", (1,))


def test_a_result_that_was_set_ends_a_forfeit():
    table = Table(creation("trumps"))
    table.must(Forfeit(0, DIRECTOR, (0,)))
    rule(table, SetResult((5, 1, 5, 1)))
    assert ending(table) == GameEnding("set_by_director", ())
    assert official(table.game).result.places == (1, 2, 1, 2)


def test_a_game_that_was_voided_in_play_has_no_points_even_once_that_is_overturned():
    table = given("trumps", trump="S", options={"hands": 2}, deals=2).finish_deal()
    rule(table, supersedes=rule(table, VoidGame()))
    assert official(table.game) == Official((0,) * 4, None, GameEnding("void", ()))
