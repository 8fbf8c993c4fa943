"""The routes of a tournament's broadcast."""

from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from domain.state.results import GameEnding, Result
from domain.view.redaction import DIRECTOR
from projections.replay.deals import Replay, replay
from service.access.games import no_such_game
from service.features.accounts.accounts import Accounts
from service.features.games import replays
from service.features.games.games import Games
from service.features.games.history import from_rows
from service.features.games.routes import examples
from service.features.games.routes.common import GameQuery, Seq
from service.features.replays import note_routes, playbacks
from service.features.replays.broadcasts import Broadcasts, OnAir, Round
from service.features.replays.notes import Notes
from service.features.replays.playbacks import BroadcastPlayback, Footage
from service.features.tournaments.examples import NORTH
from service.features.tournaments.requests import InviteQuery, RoundNumber
from service.features.tournaments.serving import PATH
from service.features.tournaments.shapes import Participant
from service.http import Call, Reply, Rule, cached, route
from service.runtime.caches import Caches
from service.runtime.errors import Problem


class BroadcastQuery(InviteQuery):
    round: Annotated[RoundNumber | None, Meta(description="The latest, if left out.")] = None


class PlaybackQuery(GameQuery):
    after: Annotated[Seq, Meta(description="The last seq that you have.")] = 0


class BroadcastTable(Struct):
    """A table on the air."""

    number: int
    game: str
    players: Annotated[list[Participant | None], Meta(description="By seat; null for a house bot.")]
    deals: Annotated[int, Meta(description="How many of its deals are open.")]
    seq: Annotated[int, Meta(description="The last event of those.")]
    scores: Annotated[
        list[int], Meta(description="By seat: those deals' totals, after the rulings on them.")
    ]
    replaced: Annotated[list[Participant], Meta(description="Who sat here before a substitute.")]
    boards: Annotated[int, Meta(description="`deals`, less redeals in duplicate.")] = 0
    official_result: Annotated[Result | None, Meta(description="Once the end is open.")] = None
    ending: Annotated[
        GameEnding | None, Meta(description="Once the end is open, or the table is void.")
    ] = None


class Broadcast(Struct):
    """One round of a tournament's broadcast."""

    name: str
    ruleset: str
    duplicate: bool
    sides: list[int]
    delay: int
    round: Annotated[int, Meta(description="0 before the start.")]
    rounds: Annotated[int, Meta(description="How many have opened.")]
    tables: list[BroadcastTable]


_TABLE = BroadcastTable(1, examples.GAME, [NORTH, None, None, None], 1, 74, [8, 5, 8, 5], [], 1)
_BROADCAST = Broadcast("Spring pairs", "trumps", True, [0, 1, 0, 1], 60, 1, 1, [_TABLE])


async def _watch_round(call: Call, tournament_id: str, query: BroadcastQuery) -> Round:
    return await call.use(Broadcasts).round(tournament_id, query.round, call.caller, query.invite)


async def _watch_table(call: Call, game_id: str, query: GameQuery) -> OnAir:
    if on_air := await call.use(Broadcasts).table(game_id, call.caller, query.invite):
        return on_air
    raise no_such_game()  # which must not be told from a private one


@route("GET", f"{PATH}/broadcast", access=Rule(_watch_round), returns=Broadcast, example=_BROADCAST)
async def get_tournament_broadcast(
    call: Call, tournament_id: str, query: BroadcastQuery, allowed: Round
) -> Reply:
    """See what is on the air at each table of a round.

    Its scores are the official ones, and count only the deals that are open. 404 where there is
    no broadcast.
    """
    loaded, state = allowed.loaded, allowed.loaded.state
    conditions = state.conditions
    if not conditions.broadcast:
        raise Problem("not_found", "This tournament has no broadcast.")
    if allowed.number > len(state.rounds):
        raise Problem("not_found", "That round has not opened.")
    tables = state.rounds[allowed.number - 1].tables if allowed.number else ()
    on_air = [allowed.on_air(table.game) for table in tables]
    changes = state.rounds[allowed.number - 1].substitutions if allowed.number else ()
    players = {seat.player for table in tables for seat in table.seats if seat.player}
    names = await call.use(Accounts).names(players | {change.player for change in changes})

    async def make() -> bytes:
        listed = [
            BroadcastTable(
                table.number,
                table.game,
                [
                    Participant(s.player, names.get(s.player)) if s.player else None
                    for s in table.seats
                ],
                len(opened.deals),
                opened.last.seq,
                list(opened.official.scores),
                [
                    Participant(c.player, names.get(c.player))
                    for c in changes
                    if c.table == table.number
                ],
                opened.deals[-1].game.shown_number(len(opened.deals)) if opened.deals else 0,
                opened.official.result,
                opened.official.ending,
            )
            for table, opened in zip(tables, on_air, strict=True)
        ]
        about = loaded.name, conditions.ruleset, state.duplicate, list(conditions.sides)
        when = conditions.broadcast_delay, allowed.number, len(state.rounds)
        return msgspec.json.encode(Broadcast(*about, *when, listed))

    marks = tuple((opened.last, opened.official) for opened in on_air)
    key = "broadcast", loaded.head.hash, loaded.name, allowed.number
    return await cached(call, (*key, hash(marks), hash(frozenset(names.items()))), make)


@route(
    "GET",
    "/v1/games/{game_id}/broadcast",
    access=Rule(_watch_table),
    returns=Replay,
    example=replay(examples.EVENTS),
)
async def get_broadcast(call: Call, game_id: str, query: GameQuery, allowed: OnAir) -> Reply:
    """Read a table's broadcast: a replay with all hands open.

    It has just those deals that are over at every table that plays them, and have been for the
    tournament's `broadcast_delay`. A deal that was thrown in, and those after it, wait for the
    game's release. 404 where there is no broadcast.
    """
    seq, head = allowed.last
    if not seq:
        return Reply(msgspec.json.encode(Replay([], [])))
    make = partial(
        from_rows, call.use(Games).log, game_id, seq, replays.as_json, DIRECTOR, head=head
    )
    return await cached(call, ("replay", head, DIRECTOR), make)


@route(
    "GET",
    "/v1/games/{game_id}/broadcast/playback",
    access=Rule(_watch_table),
    returns=BroadcastPlayback,
    example=BroadcastPlayback(
        Footage(examples.EVENTS[-1:], [playbacks.EXAMPLE_FRAME]), [note_routes.NOTE]
    ),
)
async def get_broadcast_playback(
    call: Call, game_id: str, query: PlaybackQuery, allowed: OnAir
) -> Reply:
    """Follow a table's broadcast, view by view.

    It opens the same deals as `broadcast`, in the form that the site's viewer plays.
    """
    seq, head = allowed.last
    footage: Footage | Raw = Footage([], [])
    if query.after < seq:
        log, work = call.use(Games).log, playbacks.footage
        make = partial(from_rows, log, game_id, seq, work, query.after, head=head, is_slow=True)
        kept = call.use(Caches).of_bytes("footage", megabytes=32)
        footage = Raw(await kept.get_or_make((head, query.after), make))
    notes = await call.use(Notes).of(game_id, seq)
    return Reply(msgspec.json.encode({"footage": footage, "notes": notes}))
