"""What the house does unasked: its bots' turns, the clock's, and ending games that stand still."""

import logging
import random
from collections.abc import Callable
from typing import NamedTuple

from msgspec import msgpack

from domain import bots
from domain.actions import Action
from domain.bots import expert
from domain.events.base import BOT, CLOCK
from domain.events.game import BotLevel
from domain.game.commands import Abandon, Act, CallOff, Command, SeatBots
from domain.rules.turn import to_act
from domain.state.clock import bots_due, deadline, deadline_of, due, leaving_times
from domain.state.game import Game
from domain.time import millis
from domain.view.game_view import View, view
from domain.view.redaction import seated
from service.runtime.clock import now_ms
from service.runtime.costly import run_costly
from triomphe import compiled

log = logging.getLogger(__name__)


class IdleLimits(NamedTuple):
    """How long a game may stand still: before it has filled, and in play without a clock."""

    unfilled_seconds: float
    abandoned_seconds: float


def bot_to_act(game: Game) -> int | None:
    for seat in game.seats:
        if seat.bot:
            return next((number for number in to_act(game) if game.seats[number].bot), None)
    return None


def bot_turn(game: Game, now: int) -> Act | None:
    """None too if the bot is an expert with something to think about: see `thought_out_turn`."""
    seat = bot_to_act(game)
    if seat is None or _question_for_expert(game):
        return None
    return Act(now, BOT, _choice(game, seat, game.seats[seat].bot), seat)


async def thought_out_turn(game: Game) -> Callable[[Game], Act | None]:
    """Has an expert think in a worker. The result gives its turn, unless the game has moved on."""
    question = _question_for_expert(game)
    if question is None or question.you is None:
        return lambda latest: bot_turn(latest, now_ms())
    seat = question.you
    try:
        action = question.legal[await run_costly(_think, msgpack.encode(question))]
    except Exception:
        log.exception("An expert failed in game %s at seq %d", game.id, game.seq)
        action = _choice(game, seat, "club")

    def turn(latest: Game) -> Act | None:
        is_still_asked = latest.deal == game.deal and bot_to_act(latest) == seat
        return Act(now_ms(), BOT, action, seat) if is_still_asked else None

    return turn


def _question_for_expert(game: Game) -> View | None:
    seat = bot_to_act(game)
    if seat is None or game.seats[seat].bot != "expert":
        return None
    seen = view(game, seated(seat), seat)
    return seen if expert.has_to_think(seen) else None


def _think(packed: bytes) -> int:
    seen = msgpack.decode(packed, type=View)
    return seen.legal.index(expert.choose(seen, compiled.kernel()))


def next_due(game: Game, idle_limits: IdleLimits) -> int | None:
    """When the house acts, unless somebody else does first."""
    if game.ended:
        return None
    if game.status == "waiting":
        return bots_due(game) or due(game, idle_limits.unfilled_seconds)
    if game.in_person:
        return None
    if bot_to_act(game) is not None:
        return millis(game.at)
    if game.away:
        return min(at for _, at in (*leaving_times(game), *_turns_due(game)))
    if game.created.transcript:  # a typed-in hand stands still while its director studies it
        return deadline(game)
    return deadline(game) or due(game, idle_limits.abandoned_seconds)


def overdue(game: Game, idle_limits: IdleLimits, as_of: int, now: int) -> Command | None:
    """What the house does `now`, if it was already due at `as_of`."""
    if bot_to_act(game) is not None:
        return bot_turn(game, now)
    due_at = next_due(game, idle_limits)
    if due_at is None or due_at > as_of:
        return None
    if game.status == "waiting":
        return SeatBots(now, CLOCK) if bots_due(game) else CallOff(now, CLOCK)
    if not game.created.turn_seconds or any(at <= as_of for _, at in leaving_times(game)):
        return Abandon(now, CLOCK)
    seat = next(seat for seat, at in _turns_due(game) if at <= as_of)
    return Act(now, CLOCK, _choice(game, seat), seat)


def _turns_due(game: Game) -> list[tuple[int, int]]:
    """Each seat to act in a game with a clock, and when its time is up."""
    return [(seat, at) for seat in to_act(game) if (at := deadline_of(game, seat)) is not None]


def _choice(game: Game, seat: int, level: BotLevel | None = None) -> Action:
    """A bot's, or else the clock's. A fault in it must not stop the game, nor the move before."""
    seen = view(game, seated(seat), seat)
    try:
        luck = random.getrandbits(32)
        action = bots.choose(level, seen, luck) if level else bots.choose_for_clock(seen)
        return seen.legal[seen.legal.index(action)]
    except Exception:
        log.exception("A house bot failed in game %s at seq %d", game.id, game.seq)
        return seen.legal[0]
