"""Taking and leaving seats before the start."""

from domain.events.base import Actor
from domain.events.game import (
    BotsSeated,
    RematchOffered,
    Seat,
    SeatDeclined,
    SeatGivenToBot,
    SeatLeft,
    SeatMoved,
    SeatTaken,
)
from domain.game.commands import (
    GiveSeatToBot,
    LeaveSeat,
    MoveSeat,
    OfferRematch,
    SeatBots,
    TakeSeat,
)
from domain.refusal import RefusedError
from domain.rules.turn import refusal_to_seat_bots, usual_seat
from domain.state.clock import bots_due
from domain.state.draft import Draft
from domain.state.game import Game
from domain.time import millis

MOST_EVENTS_WAITING = 200
"""Or anyone could grow a game's log for ever, by sitting down and standing up."""
MOST_REMATCHES = 20
"""Of one game, each offered because the one before came to nothing."""


def take_seat(draft: Draft, command: TakeSeat) -> None:
    game, player = draft.game, command.by.id
    if command.by.type != "player" or player is None:
        raise RefusedError("forbidden", "Only a player can take a seat.")
    check_not_director(game, player)
    check_not_over(game)
    if command.entropy and game.created.secret_given:
        raise RefusedError("invalid_request", "This game's deals are fixed: leave `entropy` out.")
    free = [
        number
        for reserved in (player, None)
        for number, seat in enumerate(game.seats)
        if not seat.filled and seat.reserved == reserved
    ]
    if command.seat is not None:
        check_seat_exists(game, command.seat)
        if command.seat not in free:
            state = "taken" if game.seats[command.seat].filled else "reserved for another player"
            raise RefusedError("seat_taken", f"Seat {command.seat} is {state}.")
    elif not free:
        raise RefusedError("seat_taken", "No seat is free. Find another game, or create one.")
    _check_room_in_log(game)
    draft.record_action(
        SeatTaken(free[0] if command.seat is None else command.seat, player, command.entropy)
    )


def leave_seat(draft: Draft, command: LeaveSeat) -> None:
    game = draft.game
    reserved = [n for n, seat in enumerate(game.seats) if seat.reserved == (command.by.id or "")]
    if command.seat is not None and command.seat in reserved and not game.created.tournament:
        check_not_over(game)
        draft.record_action(SeatDeclined(command.seat))
        return
    bots = [number for number, seat in enumerate(game.seats) if seat.bot]
    if command.seat is not None and command.seat in bots and _may_seat_bots(game, command.by):
        draft.record_action(SeatLeft(command.seat))
        return
    seat = own_seat(draft.game, command.by, command.seat)
    check_not_over(draft.game)
    if draft.game.status != "waiting":
        raise RefusedError("illegal_action", "The game has started. To leave it, `resign`.")
    draft.record_action(SeatLeft(seat))


def move_seat(draft: Draft, command: MoveSeat) -> None:
    game = draft.game
    if command.by.type != "game" or not game.in_matchmaking:
        raise RefusedError("forbidden", "Only matchmaking moves a player, from its own tables.")
    check_seat_exists(game, command.seat)
    if not game.seats[command.seat].player:
        raise RefusedError("illegal_action", f"No player sits at seat {command.seat}.")
    draft.record_action(SeatMoved(command.seat, command.game))


def give_seat_to_bot(draft: Draft, command: GiveSeatToBot) -> None:
    """A reserved seat is given away only if it is named."""
    game, seat = draft.game, command.seat
    if refusal := refusal_to_seat_bots(game, _player(command.by)):
        raise RefusedError(refusal.code, refusal.detail, refusal.reason)
    if seat is None:
        seat = next((n for n, one in enumerate(game.seats) if one == Seat()), None)
        if seat is None:
            raise RefusedError("seat_taken", "No seat is open. To give a reserved one, name it.")
    check_seat_exists(game, seat)
    if game.seats[seat].filled:
        raise RefusedError("seat_taken", f"Seat {seat} is taken.")
    _check_room_in_log(game)
    draft.record_action(SeatGivenToBot(seat, command.level))


def _may_seat_bots(game: Game, by: Actor) -> bool:
    return refusal_to_seat_bots(game, _player(by)) is None


def _player(by: Actor) -> str | None:
    return by.id if by.type == "player" else None


def _check_room_in_log(game: Game) -> None:
    if game.seq >= MOST_EVENTS_WAITING:
        raise RefusedError("forbidden", "Seats have changed hands too often. Create a new game.")


def seat_bots(draft: Draft, command: SeatBots) -> None:
    game = draft.game
    # Older logs counted the wait from the table's creation, so that is all that can be demanded.
    earliest = millis(game.created_at) + 1000 * (game.created.fill_after or 0)
    if command.by.type != "clock" or bots_due(game) is None or command.at < earliest:
        raise RefusedError("illegal_action", "House bots are not due at this table.")
    draft.record_action(BotsSeated(command.level))


def offer_rematch(draft: Draft, command: OfferRematch) -> None:
    check_rematch(draft.game, command.by)
    if command.game not in draft.game.rematches:
        check_room_for_rematch(draft.game)
        draft.record_action(RematchOffered(command.game))


def check_room_for_rematch(game: Game) -> None:
    if len(game.rematches) >= MOST_REMATCHES:
        detail = f"This game has had {MOST_REMATCHES} rematches. Create a new game."
        raise RefusedError("illegal_action", detail, "too_many_rematches")


def check_rematch(game: Game, by: Actor) -> None:
    if by.id != game.creator or not all(seat.guest for seat in game.seats):
        own_seat(game, by, None)
    if game.status != "finished":
        raise RefusedError("illegal_action", "A rematch follows a game that has finished.")
    if game.created.tournament or game.created.imported:
        raise RefusedError("illegal_action", "A tournament's table or an import has no rematch.")


def own_seat(game: Game, by: Actor, named: int | None) -> int:
    """The seat for which a player speaks."""
    seats = game.seats_of(by.id) if by.type == "player" else []
    if not seats:
        raise RefusedError("forbidden", "You have no seat in this game.")
    if named is None:
        return usual_seat(game, seats)
    if named not in seats:
        raise RefusedError("forbidden", f"Seat {named} is not yours.")
    return named


def check_seat_exists(game: Game, seat: int) -> None:
    if not 0 <= seat < game.players:
        last = game.players - 1
        raise RefusedError("invalid_request", f"`seat` is {seat}, but the seats are 0 to {last}.")


def check_not_over(game: Game) -> None:
    if game.ended:
        raise RefusedError("game_over", f"The game is {game.status}.")


def check_not_director(game: Game, player: str) -> None:
    if player in game.created.directors or player in game.onlookers:
        raise RefusedError("forbidden", "A director of this game cannot play in it.")
