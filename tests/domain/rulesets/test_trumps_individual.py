"""Individual Trumps: two to four, each alone."""

import pytest

from tests.domain.deals import first_deal, pack, shuffled, won_by

KEY = "trumps-individual"


@pytest.mark.parametrize(
    ("players", "each", "dropped"), [(4, 13, set()), (3, 17, {"2C"}), (2, 26, set())]
)
def test_all_cards_are_dealt_but_three_players_drop_the_two_of_clubs(players, each, dropped):
    assert first_deal(KEY, players=players) == (pack("AKQJT98765432") - dropped, [each] * players)


def test_each_seat_scores_its_own_tricks_and_equal_scores_share_a_place():
    table = won_by(KEY, "0000011122233", hands=1).play_as_listed()
    assert (table.scores, table.places) == ([5, 3, 3, 2], [1, 2, 2, 4])


def test_three_players_play_seventeen_tricks():
    table = won_by(KEY, "00000000111111222", players=3).play_as_listed()
    assert table.points == [8, 6, 3]


def test_the_game_lasts_eight_deals():
    table = shuffled(KEY)
    while not table.game.ended:
        table.claim(1, 13)
    assert table.scores == [0, 8 * 13, 0, 0]


def test_a_target_replaces_the_eight_deals():
    table = shuffled(KEY, target=14).claim(1, 13)
    assert table.places is None
    assert table.claim(1, 13).places == [2, 1, 2, 2]


def test_a_shared_lead_is_played_off():
    table = won_by(KEY, "0000011111223", hands=1).play_as_listed()
    assert table.places is None
    assert table.claim(3, 13).places == [2, 2, 4, 1]
