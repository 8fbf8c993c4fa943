"""When the time for the present choice runs out."""

from domain.state.game import Game
from domain.time import millis

AWAY_SECONDS = 300
"""A seat that stays away for so long has left."""


def deadline(game: Game) -> int | None:
    """In milliseconds; None unless a game with a clock is in play."""
    seconds = game.created.turn_seconds
    return due(game, seconds) if seconds and game.status == "playing" else None


def deadline_of(game: Game, seat: int) -> int | None:
    """A seat that is away gets no time, but a clock that is stopped holds its turn too."""
    return _after(game, millis(game.clock), 1) if game.is_away(seat) else deadline(game)


def leaving_times(game: Game) -> list[tuple[int, int]]:
    """Each seat that is away, and when it will have left."""
    return [(seat, _after(game, since, 1000 * AWAY_SECONDS)) for seat, since in game.away]


def due(game: Game, seconds: float) -> int:
    """When the present choice will have been open for so long, pauses left out."""
    return _after(game, millis(game.clock), round(seconds * 1000))


def _after(game: Game, now: int, left: int) -> int:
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
    since = dict(game.sat_down)
    waiting = (since.get(n, game.created_at) for n, seat in enumerate(game.seats) if seat.player)
    return min(map(millis, waiting)) + 1000 * seconds


def stopped_until(game: Game) -> int | None:
    """The end of the pauses that had not ended by the last event."""
    return max((p.end for p in game.pauses if p.dispute and p.end > millis(game.at)), default=None)
