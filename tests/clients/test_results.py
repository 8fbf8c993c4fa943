"""The reader of results over runs of private games that are too long to play in a test."""

from itertools import islice

import pytest

from triomphe import Refused
from triomphe.client.paging import Fetch
from triomphe.client.results import results_after


def follow(games, asked):
    """Follows a feed of `games`, with None for a private one. `asked` gets each page's length."""
    for step in results_after(0, follow=True):
        if isinstance(step, Fetch):
            after, limit = step.request.query["after"], step.request.query.get("limit", 100)
            items = [
                {"position": position} | ({"game": game} if game else {})
                for position, game in enumerate(games[after : after + limit], after + 1)
            ]
            asked.append(len(items))
            step.page = {"items": items}
        else:
            yield step


def test_a_long_run_of_private_results_is_not_read_again_for_each_page():
    games, asked = ["first", *[None] * 5000, "last"], []
    read = list(islice(follow(games, asked), len(games)))
    assert [entry["position"] for entry in read] == list(range(1, len(games) + 1))
    assert sum(asked) <= 3 * len(games)


def test_a_game_far_back_in_such_a_run_is_noticed_before_the_next_public_one_is_given():
    games = ["first", *[None] * 2500]
    follower = follow(games, [])
    assert len(list(islice(follower, len(games)))) == len(games)
    games[1200] = "played after the restore"
    games.append("next")
    with pytest.raises(Refused, match="position 1201"):
        next(follower)
