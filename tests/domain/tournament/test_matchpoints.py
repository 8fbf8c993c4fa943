from fractions import Fraction

from domain.tournament.matchpoints import matchpoints, score_deal
from tests.domain.tournament.given import PARTNERS, result


def table(tricks, **how):
    points = (tricks, 13 - tricks) * 2
    return result(points, [points], **how)


def test_a_worked_table_with_ties():
    # Tricks of seats 0 and 2, the tables beaten and tied, and each side's matchpoints.
    worked = [
        (9, 6, 0, 12, 0),
        (8, 4, 1, 9, 3),
        (8, 4, 1, 9, 3),
        (7, 1, 2, 4, 8),
        (7, 1, 2, 4, 8),
        (7, 1, 2, 4, 8),
        (5, 0, 0, 0, 12),
    ]
    earned = score_deal([table(tricks) for tricks, *_ in worked], 1, PARTNERS)
    assert earned == [[ours, theirs] * 2 for *_, ours, theirs in worked]
    assert [seats[0] for seats in earned] == [2 * beaten + tied for _, beaten, tied, *_ in worked]


def test_the_smaller_loss_is_the_better_score():
    assert matchpoints([-75, 0, -150, -75], 4) == [3, 6, 0, 3]


def test_a_deal_with_a_missing_score_is_scaled_to_the_full_top():
    assert matchpoints([9, 8, 7], 4) == [Fraction(17, 3), 3, Fraction(1, 3)]


def test_a_forfeit_earns_nothing_for_unplayed_deals_and_gives_the_others_sixty_per_cent():
    forfeited = result((0, 0, 0, 0), defaulted=(1,))
    earned = score_deal([table(9), forfeited, table(7)], 1, PARTNERS)
    assert earned[1] == [Fraction(12, 5), 0] * 2
    assert [earned[0][0], earned[2][0]] == [Fraction(7, 2), Fraction(1, 2)]


def test_a_void_table_gets_the_average_and_is_compared_with_nobody():
    earned = score_deal([table(13, void=True), table(7)], 1, PARTNERS)
    assert earned == [[1] * 4] * 2
