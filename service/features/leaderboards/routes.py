"""Leaderboards, the results feed, players' ratings and exclusions."""

from typing import Annotated

from msgspec import Meta

from domain.rulesets import RULESETS
from domain.state.results import Result
from projections.ratings.leaderboard import ALL_TIME, Board
from service.eventlog.watchers import Watchers
from service.features.games.routes.common import who
from service.features.games.routes.reading import Wait
from service.features.leaderboards import exclusions, feed, pages, profiles
from service.features.leaderboards.exclusions import Exclusion
from service.features.leaderboards.leaderboards import Leaderboards
from service.features.leaderboards.pages import TOP, LeaderboardPage, LeaderboardRow, Ranking
from service.features.leaderboards.profiles import HeadToHead, Profile, RatedGame, RulesetRating
from service.features.leaderboards.public_feed import FeedEntry, publish
from service.features.leaderboards.tallies import Bots, Measure
from service.http import ADMINS, ANYONE, Body, Call, Page, PageQuery, route
from service.runtime import shares
from service.runtime.errors import Problem

Month = Annotated[
    str,
    Meta(
        pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$",
        max_length=7,
        description="Only the games that ended in this month (UTC), such as 2030-01.",
    ),
]

RESULTS_A_SLICE = 128

_ANN, _BOB = "k5xw2ztbmfzgk3lq", "d3w6r2hs5nz7ye4m"
_GAME = "g5c7j2bf6ya3uoqe"
_AT = "2030-01-15T19:30:00.000Z"
_FIGURES = (18.5, 31.1, 4.2, 40, 27, False)
_EXCLUSION = Exclusion(_BOB, "Bob", "Plays with a second account.", _ANN, _AT)


class LeaderboardQuery(PageQuery):
    by: Annotated[Measure, Meta(description="What players are ranked by.")] = "rating"
    month: Month | None = None
    established: Annotated[bool, Meta(description="Leave out provisional ratings.")] = False
    around: (
        Annotated[str, Meta(max_length=64, description="A player to put in mid-page.")] | None
    ) = None
    bots: Annotated[Bots | None, Meta(description="Only bot accounts, or none of them.")] = None


class ResultsQuery(PageQuery):
    after: Annotated[int, Meta(ge=0, description="The last position you have.")] = 0
    wait: Wait = 0


class HistoryQuery(PageQuery):
    month: Month | None = None


class Exclude(Body):
    reason: Annotated[str, Meta(max_length=1000, description="Seen by admins only.")] | None = None


@route(
    "GET",
    "/v1/leaderboards/{ruleset}",
    access=ANYONE,
    returns=LeaderboardPage,
    example=LeaderboardPage([LeaderboardRow(*_FIGURES, 1, _ANN, "Ann")], None, 1),
)
async def get_leaderboard(call: Call, ruleset: str, query: LeaderboardQuery) -> bytes:
    """Read a ruleset's leaderboard.

    Players with the same rating (or wins) share a rank. A month is a competition of its own, in
    which everyone starts afresh. A rating is provisional until ten different opponents. `around`
    gives `not_found` for a player who is not on this leaderboard; a `cursor` takes its place.
    """
    ranking = Ranking(_board(ruleset, query.month), query.by, query.established, query.bots)
    after = query.position(tuple[int, str])
    if after is None and query.around is not None:
        after = await pages.start_around(call.node.db, ranking, query.around, query.limit)
        if after is None:
            raise Problem("not_found", "That player is not on this leaderboard. Leave out around.")
    return await call.use(Leaderboards).page(ranking, after or TOP, query.limit)


@route(
    "GET",
    "/v1/results",
    access=ANYONE,
    example=Page(
        [
            FeedEntry(
                position=1,
                game=_GAME,
                seq=212,
                corrects=None,
                ruleset="triomphe",
                rated=True,
                tournament=None,
                ended_at=_AT,
                players=(_ANN, _BOB),
                sides=(0, 1),
                result=Result((5, 3), (1, 2)),
            ),
            FeedEntry(position=2),
        ],
        None,
    ),
)
async def list_results(call: Call, query: ResultsQuery) -> Page[FeedEntry]:
    """List finished and corrected games.

    Positions count from 1 with no gaps, and an entry never changes. To follow the feed, keep the
    last position and ask for what came `after` it, with `wait`. A game enters when it is released,
    and again whenever a ruling changes its result.
    """
    after = max(query.position(int) or 0, query.after)
    if query.wait:
        tail, watchers = call.use(Leaderboards).results, call.use(Watchers)
        async with watchers.long_poll(who(call), query.wait) as watcher:
            with tail.waking(watcher):
                while (await tail.recent()).position <= after and watchers.goes_on(watcher):
                    await watcher.wait()
    published: list[FeedEntry] = []
    async with shares.in_slices():  # a long poll has none yet
        async for done in shares.sliced(range(0, query.limit + 1, RESULTS_A_SLICE)):
            size = min(RESULTS_A_SLICE, query.limit + 1 - done)
            entries = await feed.read(call.node.db, after, size)
            published += map(publish, entries)
            if len(entries) < size:
                break
            after = entries[-1].position
    return query.page(published, lambda entry: entry.position)


@route(
    "GET",
    "/v1/players/{player_id}",
    access=ANYONE,
    example=Profile(_ANN, "Ann", _AT, False, [RulesetRating(*_FIGURES, "trumps", 1)]),
)
async def get_player(call: Call, player_id: str) -> Profile:
    """Read a player's profile.

    It has their rating and rank in every ruleset in which they have played a rated game.
    """
    profile = await profiles.profile(call.node.db, player_id)
    if profile is None:
        raise _no_such_player()
    return profile


@route(
    "GET",
    "/v1/players/{player_id}/ratings/{ruleset}",
    access=ANYONE,
    example=Page([RatedGame(*_FIGURES, 310, _GAME, _AT, 1, 0.42)], None),
)
async def list_rating_history(
    call: Call, player_id: str, ruleset: str, query: HistoryQuery
) -> Page[RatedGame]:
    """List a player's rated games, newest first.

    Each has the rating after it, and the change. A ruling rewrites the history from its game on.
    """
    board = _board(ruleset, query.month)
    await _require_players(call, player_id)
    before = query.position(int) or 2**53
    games = await profiles.rated_games(call.node.db, player_id, board, before, query.limit + 1)
    return query.page(games, lambda game: game.position)


@route(
    "GET",
    "/v1/players/{player_id}/head-to-head/{other_id}",
    access=ANYONE,
    example=Page([HeadToHead("trumps", 12, 7, 5, 0, 3)], None),
)
async def list_head_to_head(
    call: Call, player_id: str, other_id: str, query: PageQuery
) -> Page[HeadToHead]:
    """List a player's record against another.

    There is one item for each ruleset in which they have shared a rated game. Wins and losses
    are the first player's.
    """
    if player_id == other_id:
        raise Problem("invalid_request", "`other_id` must be a different player from `player_id`.")
    await _require_players(call, player_id, other_id)
    after = query.position(str) or ""
    records = await profiles.head_to_head(call.node.db, player_id, other_id, after, query.limit + 1)
    return query.page(records, lambda record: record.ruleset)


@route(
    "PUT",
    "/v1/players/{player_id}/exclusion",
    access=ADMINS,
    scope="organize",
    body_example=Exclude(_EXCLUSION.reason),
    example=_EXCLUSION,
)
async def exclude_player(call: Call, player_id: str, body: Exclude) -> Exclusion:
    """Take an account off every leaderboard.

    It can still play, and its games still count for the others in them. To undo a game's effect
    on ratings, void it with a ruling.
    """
    exclusion = await exclusions.exclude(call.node.db, player_id, call.player.id, body.reason)
    if exclusion is None:
        raise _no_such_player()
    return exclusion


@route(
    "DELETE",
    "/v1/players/{player_id}/exclusion",
    access=ADMINS,
    status=204,
    scope="organize",
)
async def readmit_player(call: Call, player_id: str) -> None:
    """Put an excluded account back on the leaderboards.

    Its ratings include the games that it played meanwhile.
    """
    await _require_players(call, player_id)
    await exclusions.readmit(call.node.db, player_id)


@route("GET", "/v1/exclusions", access=ADMINS, scope="organize", example=Page([_EXCLUSION], None))
async def list_exclusions(call: Call, query: PageQuery) -> Page[Exclusion]:
    """List the accounts that are kept off the leaderboards.

    Each has the reason, and the admin who excluded it.
    """
    found = await exclusions.read(call.node.db, query.position(str) or "", query.limit + 1)
    return query.page(found, lambda exclusion: exclusion.player)


def _board(ruleset: str, month: str | None) -> Board:
    if ruleset not in RULESETS:
        raise Problem("not_found", f"There is no ruleset {ruleset!r}. See /v1/rulesets.")
    return Board(ruleset, month or ALL_TIME)


async def _require_players(call: Call, *players: str) -> None:
    if not await profiles.all_exist(call.node.db, players):
        raise _no_such_player()


def _no_such_player() -> Problem:
    return Problem("not_found", "There is no such player. Check the id.")
