"""What the house does unasked: its bots' turns, the clock's, and ending games that stand still."""

import logging
import random
from typing import NamedTuple

from domain import bots
from domain.actions import Action
from domain.events.base import BOT, CLOCK
from domain.events.game import BotLevel
from domain.game.commands import Abandon, Act, CallOff, Command, SeatBots
from domain.rules.turn import to_act
from domain.state.clock import bots_due, deadline, due
from domain.state.game import Game
from domain.time import millis
from domain.view.game_view import view
from domain.view.redaction import seated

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
    seat = bot_to_act(game)
    if seat is None:
        return None
    return Act(now, BOT, _choice(game, seat, game.seats[seat].bot), seat)


def next_due(game: Game, patience: IdleLimits) -> int | None:
    """When the house acts, unless somebody else does first."""
    if game.ended:
        return None
    if game.status == "waiting":
        return bots_due(game) or due(game, patience.unfilled_seconds)
    if game.in_person:
        return None
    if bot_to_act(game) is not None:
        return millis(game.at)
    return deadline(game) or due(game, patience.abandoned_seconds)


def overdue(game: Game, patience: IdleLimits, as_of: int, now: int) -> Command | None:
    """What the house does `now`, if it was already due at `as_of`."""
    if turn := bot_turn(game, now):
        return turn
    due_at = next_due(game, patience)
    if due_at is None or due_at > as_of:
        return None
    if game.status == "waiting":
        return SeatBots(now, CLOCK) if bots_due(game) else CallOff(now, CLOCK)
    if not game.created.turn_seconds:
        return Abandon(now, CLOCK)
    seat = to_act(game)[0]
    return Act(now, CLOCK, _choice(game, seat), seat)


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
