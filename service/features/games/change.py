"""From a decision to everything that its append writes. Nothing here does I/O."""

from collections.abc import Sequence

from msgspec import json

from domain.events import Event
from domain.events.base import CLOCK
from domain.events.director import ForfeitMoved, ForfeitUndone, RulingMade
from domain.events.game import GameReleased, Seat
from domain.events.slips import SlipCounted
from domain.game.absence import seat_going_away
from domain.game.aggregate import decide_and_evolve, fold
from domain.game.chain import GENESIS, canonical, seal
from domain.game.commands import MarkAway
from domain.refusal import Refusal
from domain.state.game import Game
from domain.state.results import is_rated, official
from domain.time import millis
from service.access.feed import named_in
from service.eventlog import repository
from service.eventlog.aggregate import RetryKey
from service.eventlog.rows import (
    Append,
    DeadlineRow,
    EventRow,
    GameRow,
    Listing,
    OutboxRow,
    SeatRow,
)
from service.features.games import automatic
from service.features.games.automatic import IdleLimits
from service.features.games.news import news_of
from service.features.games.snapshot import Snapshot, snapshot_of

# A longer run of bots' turns goes on from a deadline, a slice at a time.
BOT_TURNS_AMONG_BOTS = 12
BOT_TURNS_FOR_A_PLAYER = 150  # enough to get back to one who is out of a layout, or of a deal


class Outcome(repository.Outcome[Snapshot, Event], frozen=True):
    @property
    def game(self) -> Game:
        return self.snapshot.game


type Change = repository.Change[Outcome]


def change(
    before: Snapshot | None,
    events: Sequence[Event],
    idle_limits: IdleLimits,
    retry: RetryKey | None = None,
    game: Game | None = None,
) -> Change:
    """`events`, and the house bots' turns that follow. `game` has `events` folded in."""
    old = before.game if before else None
    game, events = _with_away_marked(game or fold(events, old), list(events))
    game, events = _with_bot_turns(game, events)
    sealed = seal(before.hash if before else GENESIS, events)
    game_id, first = game.id, sealed[0]
    rows = [EventRow(game_id, one.event.seq, one.body, one.hash) for one in sealed]
    if retry:
        rows[0] = EventRow(game_id, first.event.seq, first.body, first.hash, *retry, game.seq)
    after = snapshot_of(game, before, rows, events)
    append = Append(
        rows,
        previous_hash=before.hash if before else None,
        outbox=_new_results(old, game, events),
        deadline=None
        if old and _deadline_can_stand(old, game)
        else deadline_row(game, idle_limits),
        clears_deadline=bool(old and game.ended and not old.ended),
        listing=None if old and _listed_alike(old, game) else listing(after),
        news=news_of(old, game, events),
    )
    return repository.Change(Outcome(after, sealed), append)


def deadline_row(game: Game, idle_limits: IdleLimits) -> DeadlineRow | None:
    due_at = automatic.next_due(game, idle_limits)
    if due_at is None:
        return None
    return DeadlineRow(
        game.id, game.seq, due_at, bot_turn=int(automatic.bot_to_act(game) is not None)
    )


def listing(snapshot: Snapshot) -> Listing:
    game, created, ended_at = snapshot.game, snapshot.game.created, snapshot.ended_at
    row = GameRow(
        id=game.id,
        ruleset=created.ruleset,
        status=game.status,
        visibility=created.visibility,
        rated=int(is_rated(game)),
        imported=int(created.imported),
        released=int(game.released),
        creator=game.creator,
        tournament=created.tournament,
        turn_seconds=created.turn_seconds,
        created_at=millis(game.created_at),
        ended_at=ended_at,
        official=json.encode(official(game)).decode() if game.ended else None,
        readers=canonical(named_in(game)).decode(),
    )
    # A leaver is free of the game while a bot plays on. Once it has a result, it is theirs again.
    leavers = dict(game.leavers) if game.ended else {}
    seats = (
        SeatRow(
            game.id,
            number,
            _kind(seat),
            seat.player or seat.reserved or leavers.get(number),
            seat.bot,
            ended_at,
            row.created_at,
        )
        for number, seat in enumerate(game.seats)
    )
    return Listing(row, tuple(seats))


def _kind(seat: Seat) -> str:
    if seat.filled:
        return "bot" if seat.bot else "player"
    return "reserved" if seat.reserved else "open"


def _with_away_marked(game: Game, events: list[Event]) -> tuple[Game, list[Event]]:
    if not game.timeouts or (seat := seat_going_away(game)) is None:
        return game, events
    marked = decide_and_evolve(game, MarkAway(millis(game.at), CLOCK, seat))
    assert not isinstance(marked, Refusal), marked
    return marked.game, events + marked.events


def _with_bot_turns(game: Game, events: list[Event]) -> tuple[Game, list[Event]]:
    if automatic.bot_to_act(game) is None:
        return game, events
    now = millis(game.at)
    is_awaited = any(seat.player for seat in game.seats)
    for _ in range(BOT_TURNS_FOR_A_PLAYER if is_awaited else BOT_TURNS_AMONG_BOTS):
        turn = automatic.bot_turn(game, now)
        if turn is None:
            break
        played = decide_and_evolve(game, turn)
        assert not isinstance(played, Refusal), played
        game = played.game
        events += played.events
    return game, events


def _new_results(old: Game | None, game: Game, events: list[Event]) -> tuple[OutboxRow, ...]:
    makes_public: tuple[type, ...] = (GameReleased,)
    if old and old.released and game.forfeits_undone > old.forfeits_undone:
        makes_public = (ForfeitUndone, GameReleased)
    elif not game.released or (game.status != "finished" and not game.rulings):
        return ()
    elif old and old.released:
        # One slip can change several deals, and the totals between those were never a result.
        kinds = (RulingMade, SlipCounted, ForfeitMoved)
        return tuple(OutboxRow(game.id, e.seq) for e in events if isinstance(e.data, kinds))[-1:]
    return tuple(OutboxRow(game.id, e.seq) for e in events if isinstance(e.data, makes_public))


def _deadline_can_stand(old: Game, game: Game) -> bool:
    """Most moves only put off abandonment. The row is then left early, which costs one look."""
    return (
        not game.created.turn_seconds
        and game.created.fill_after is None
        and (game.status, game.pauses) == (old.status, old.pauses)
        and game.clock >= old.clock
        and automatic.bot_to_act(game) is None
    )


def _listed_alike(old: Game, game: Game) -> bool:
    if game.ended and (game.ended, game.rulings) != (old.ended, old.rulings):
        return False
    return (game.seats, game.status, game.released) == (old.seats, old.status, old.released)
