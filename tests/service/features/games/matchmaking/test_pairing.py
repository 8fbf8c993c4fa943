import random
import string

import pytest

from service.features.games.matchmaking.pairing import Seeker, Table, gather, place

PAIRS, TWO = (0, 1, 0, 1), (0, 1)


def seeker(name, rating=0, partner=None, at=0, *, program=False, mixed=False):
    return Seeker(name, partner, rating, program, mixed, 1000 * at)


def table(name, *seated, sides=PAIRS, fill_after=None):
    return Table(name, sides, fill_after, (*seated, *[None] * (len(sides) - len(seated))))


def pair(name, one, other, **more):
    return table(name, seeker(one, partner=other, **more), None, seeker(other, partner=one, **more))


def who(found):
    return found and (found.id, "".join(one.player if one else "-" for one in found.seats))


def placed(one, *tables, **more):
    return who(place(one, table("new", **more), tables))


def test_a_newcomer_joins_the_oldest_table_within_their_range():
    tables = [table(n, seeker(n, rating, at=at)) for n, rating, at in [("a", 30, 0), ("b", 4, 1)]]
    assert placed(seeker("x", at=2), table("c", seeker("c", at=2)), *tables) == ("b", "bx--")
    assert placed(seeker("x", 17, at=2), *tables) == ("new", "x---")


@pytest.mark.parametrize(("gap", "seconds"), [(6, 1), (20, 15), (1000, 25)])
def test_the_range_widens_until_anyone_will_do(gap, seconds):
    tables = table("a", seeker("a")), table("b", seeker("b", gap, at=0.5))
    assert gather(tables, 1000 * seconds - 1) is None
    assert who(gather(tables, 1000 * seconds)) == ("a", "ab--")


@pytest.mark.parametrize("mixed", [(False, False), (True, False), (False, True), (True, True)])
def test_a_program_meets_a_person_only_if_both_allow_it(mixed):
    person, program = seeker("a", mixed=mixed[0]), seeker("p", program=True, mixed=mixed[1])
    met = gather([table("a", person), table("p", program)], 10**9)
    assert bool(met) == all(mixed) == (placed(program, table("a", person))[0] == "a")


def test_programs_meet_at_once_whatever_their_ratings():
    waiting = table("p", seeker("p", 40, program=True))
    assert placed(seeker("q", program=True), waiting) == ("p", "pq--")


def test_everyone_at_a_table_must_allow_a_program():
    people = table("a", seeker("a", mixed=True), seeker("b"))
    assert placed(seeker("p", program=True, mixed=True), people)[0] == "new"


def test_whoever_names_a_partner_waits_alone_until_named_in_return():
    waiting = table("a", seeker("a", partner="b"))
    assert placed(seeker("b"), waiting) == ("new", "b---")
    assert placed(seeker("c", partner="a"), waiting) == ("new", "c---")
    assert gather([waiting, table("c", seeker("c"))], 10**9) is None
    assert placed(seeker("b", 99, partner="a"), waiting) == ("a", "a-b-")
    assert placed(seeker("b", partner="a"), waiting._replace(sides=(0, 0, 1, 1))) == ("a", "ab--")


def test_the_wait_for_a_partner_does_not_widen_a_pairs_range():
    late = table("a", seeker("a", 20, "b"), None, seeker("b", 40, "a", at=100))
    assert gather([late, table("c", seeker("c", at=100))], 101_000) is None


def test_singles_who_sit_on_both_sides_move_to_a_pair():
    singles = table("s", seeker("x"), seeker("y"), seeker("z"))
    assert who(gather([singles, pair("p", "a", "b", at=1)], 1000)) == ("p", "axby")


def test_a_table_gives_up_a_player_only_to_start_a_game():
    three = table("a", seeker("a"), seeker("b"), seeker("c"))
    assert who(gather([three, table("x", seeker("x"), seeker("y"))], 0)) == ("a", "abcx")
    assert gather([three, pair("p", "x", "y", program=True)], 0) is None


def test_nobody_is_moved_to_a_longer_wait_or_to_bots_that_they_did_not_ask_for():
    def tables(one, other, **more):
        first = table("a", seeker("a"), fill_after=one, **more)
        return first, table("b", seeker("b", at=1), fill_after=other, **more)

    assert who(gather(tables(60, 30), 1000)) == ("b", "ba--")
    assert gather(tables(None, 30), 10**9) is None
    assert who(gather(tables(None, 30, sides=TWO), 1000)) == ("a", "ab")


@pytest.mark.parametrize(("partner", "seats"), [("a", "b-a-"), (None, "a---")])
@pytest.mark.parametrize("longer", [None, 60])
def test_neither_a_partners_table_nor_ones_own_makes_the_wait_longer(partner, seats, longer):
    waiting = table("a", seeker("a", partner="b"), fill_after=longer)
    asker = seeker("b" if partner else "a", partner=partner)
    assert placed(asker, waiting, fill_after=30) == ("new", seats)
    assert placed(asker, waiting, fill_after=longer)[0] == "a"


def test_a_changed_request_leaves_the_strangers_and_brings_the_partner():
    shared = table("s", seeker("x"), seeker("a", partner="b"))
    assert placed(seeker("x", partner="y"), shared) == ("new", "x---")
    assert placed(seeker("b", partner="a"), shared) == ("new", "b-a-")


def test_in_the_end_too_few_are_left_for_a_game_and_no_pair_was_split():
    for seed in range(500):
        check_a_crowd(random.Random(seed))


def check_a_crowd(luck):
    tables, names = [], iter(string.ascii_letters)
    for number in range(6):
        singles = [seeker(next(names), luck.uniform(0, 40)) for _ in range(luck.randint(1, 3))]
        paired = pair(number, next(names), next(names)) if luck.random() < 0.4 else None
        tables.append(paired or table(number, *singles))
    while host := gather(tables, 25_000):
        seats = {one.player: seat for seat, one in enumerate(host.seats) if one}
        assert all(seats[x.partner] % 2 == seats[x.player] % 2 for x in host.seekers if x.partner)
        tables = [one.without(*seats) for one in tables if one.id != host.id]
        tables += [] if host.is_full else [host]
    assert sum(len(one.seekers) for one in tables) < 4
