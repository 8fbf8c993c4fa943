"""When the time for the present choice runs out."""

from domain.state.game import Game
from domain.time import millis


def deadline(game: Game) -> int | None:
    """In milliseconds; None unless a game with a clock is in play."""
    seconds = game.created.turn_seconds
    return due(game, seconds) if seconds and game.status == "playing" else None


def due(game: Game, seconds: float) -> int:
    """When the present choice will have been open for so long, pauses left out."""
    now, left = millis(game.clock), round(seconds * 1000)
    for pause in sorted(game.pauses, key=lambda pause: pause.start):
        if pause.end <= now:
            continue
        running = max(0, pause.start - now)
        if running >= left:
            break
        now, left = pause.end, left - running
    return now + left


def bots_due(game: Game) -> int | None:
    """When house bots take the empty seats of a table at which somebody waits, if they ever do."""
    seconds = game.created.fill_after
    if seconds is None or game.status != "waiting" or not any(s.player for s in game.seats):
        return None
    return millis(game.created_at) + 1000 * seconds


def stopped_until(game: Game) -> int | None:
    """The end of the pauses that had not ended by the last event."""
    return max((p.end for p in game.pauses if p.dispute and p.end > millis(game.at)), default=None)
