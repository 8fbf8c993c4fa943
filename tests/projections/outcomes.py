"""Outcomes made up for tests of what follows from them."""

from datetime import UTC, datetime
from itertools import count

from msgspec.structs import replace

from domain.state.results import Result
from projections.ratings.results import Outcome

_games = count(1)


def outcome(players, places, *, sides=None, on="2030-01-15", **fields):
    players = tuple(players.split() if isinstance(players, str) else players)
    made = Outcome(
        game=f"game{next(_games):06}",
        seq=100,
        ruleset="trumps",
        public=True,
        rated=True,
        tournament=None,
        ended_at=int(datetime.fromisoformat(on).replace(tzinfo=UTC).timestamp() * 1000),
        players=players,
        sides=tuple(sides or range(len(players))),
        result=result_with(places),
    )
    return replace(made, **fields)


def result_with(places):
    return places and Result(tuple(-place for place in places), tuple(places))


def ruled(game, places):
    """The same game after a ruling: new places, or None when it is void."""
    return replace(game, seq=game.seq + 1, result=result_with(places))
