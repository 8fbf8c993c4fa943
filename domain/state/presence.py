"""What the events show of whether each seat's player is there."""

from msgspec.structs import replace

from domain.events import Event
from domain.events.game import SeatAway, SeatBack
from domain.state.game import Game
from domain.time import millis


def after(game: Game, event: Event) -> Game:
    data, by = event.data, event.by.type
    seat: int | None = getattr(data, "seat", None)
    if seat is None:
        return game
    if isinstance(data, SeatAway):
        return replace(
            with_absence_cleared(game, seat), away=(*game.away, (seat, millis(event.at)))
        )
    if by == "clock" and not game.is_away(seat):
        return replace(game, timeouts=(*game.timeouts, seat))
    if by == "player":
        if seat not in game.has_acted:
            game = replace(game, has_acted=game.has_acted | {seat})
        if seat in game.timeouts or isinstance(data, SeatBack):
            return with_absence_cleared(game, seat)
    return game


def with_absence_cleared(game: Game, seat: int) -> Game:
    """With no timeout and no absence held against the seat."""
    return replace(
        game,
        timeouts=tuple(other for other in game.timeouts if other != seat),
        away=tuple((other, since) for other, since in game.away if other != seat),
    )
