from sys import getsizeof

from service.access.feed import Readers
from service.features.feed.audiences import Audience
from service.features.feed.entries import Stretch
from service.runtime.ids import new_id


def test_a_stretch_counts_the_memory_of_a_private_tournaments_members():
    members = frozenset(new_id() for _ in range(1000))
    stretch = Stretch([], [Audience(Readers(members, is_tournament=True), "cup")])
    assert stretch.size >= getsizeof(members) + sum(map(getsizeof, members))
