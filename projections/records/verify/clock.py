"""What the clock may do. `decide` trusts the server in this, and a reader of a record must not."""

from domain.actions import AcceptClaim
from domain.game.commands import Abandon, Act, CallOff, Command, GiveTimeBack, Release
from domain.rules.turn import legal, to_act
from domain.state.clock import deadline_of
from domain.state.game import Game
from domain.time import stamp


def fault_of_clock(game: Game, command: Command) -> str | None:
    """For a command that the rules accept.

    How long a game with no clock may stand still is a setting of the server, which no log holds.
    """
    by = command.by.type
    match command:
        case Act(seat=int(seat)) if by == "clock":
            if (limit := deadline_of(game, seat)) and command.at < limit:
                return f"The clock acted for a seat whose time ran until {stamp(limit)}."
            if command.action not in legal(game, seat) or command.action == AcceptClaim():
                return "The clock only makes a choice that is due, and never accepts a claim."
        case Abandon() if not game.away:
            if game.created.turn_seconds:
                return "A game with a clock is abandoned only by a seat that is away."
            if any(game.seats[seat].bot for seat in to_act(game)):
                return "A house bot never walks away."
        case GiveTimeBack() if by != "game" or command.since >= command.until:
            return "Only the service gives time back, for a span in which it was down."
        case CallOff() | Release() if by not in ("clock", "game"):
            return "Only the service calls a game off unasked, or releases it."
    return None
