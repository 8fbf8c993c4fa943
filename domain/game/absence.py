"""A seat that keeps running out of time is away. It then comes back, or else it has left."""

from domain.events.game import SeatAway, SeatBack
from domain.game.commands import MarkAway
from domain.refusal import RefusedError
from domain.rules.progression import resign
from domain.state.clock import leaving_times
from domain.state.draft import Draft
from domain.state.game import Game
from domain.time import millis

TIMEOUTS_UNTIL_AWAY = 3


def seat_going_away(game: Game) -> int | None:
    """A seat that has run out of time too often in a row, and is not yet marked as away."""
    if game.status != "playing":
        return None
    absent = (seat for seat in game.timeouts if game.timeouts.count(seat) >= TIMEOUTS_UNTIL_AWAY)
    return next(absent, None)


def mark_away(draft: Draft, command: MarkAway) -> None:
    if command.by.type != "clock" or command.seat != seat_going_away(draft.game):
        detail = f"The clock marks a seat as away after {TIMEOUTS_UNTIL_AWAY} timeouts in a row."
        raise RefusedError("illegal_action", detail)
    draft.record_action(SeatAway(command.seat))


def come_back(draft: Draft, seat: int) -> None:
    if draft.by.type != "player" or not draft.game.is_away(seat):
        raise RefusedError("illegal_action", "Only a player who is away can come back.")
    draft.record_action(SeatBack(seat))


def give_up_on_the_absent(draft: Draft) -> None:
    """Those who have been away for too long resign."""
    gone = [seat for seat, at in leaving_times(draft.game) if at <= millis(draft.at)]
    if not gone:
        raise RefusedError("illegal_action", "No seat has been away for long enough to have left.")
    resign(draft, gone)
