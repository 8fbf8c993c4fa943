"""A director forfeits a game, moves the forfeit to another side, or undoes it."""

from domain.cards import shuffle
from domain.events.director import Forfeited, ForfeitMoved, ForfeitUndone
from domain.events.table import DealThrownIn
from domain.game.commands import Forfeit, MoveForfeit, UndoForfeit
from domain.game.seating import check_seat_exists
from domain.game.slips import skip_averaged_deals
from domain.refusal import RefusedError
from domain.rules.progression import finish
from domain.state.draft import Draft
from domain.state.game import Game
from domain.state.results import is_void, places, result_was_set, sides_at_the_end


def forfeit(draft: Draft, command: Forfeit) -> None:
    seats = _settled(draft.game, command.seats)
    draft.record_action(Forfeited(seats))
    finish(draft, "forfeited", seats)


def move(draft: Draft, command: MoveForfeit) -> None:
    game = draft.game
    check_forfeit_counts(game)
    seats = _settled(game, command.seats)
    if game.ended and seats != game.ended.losers:
        draft.record_action(ForfeitMoved(seats, places(sides_at_the_end(game), game.scores, seats)))


def undo(draft: Draft, command: UndoForfeit) -> None:
    """Deals that were scored stay. Cards that were released are never played on with."""
    game, secret = draft.game, command.secret
    check_forfeit_counts(game)
    if game.in_person:
        draft.record_action(ForfeitUndone())
        skip_averaged_deals(draft)
    elif not game.released:
        draft.record_action(ForfeitUndone())
    elif game.created.fixed_deals or game.created.deals or secret in (None, draft.secret):
        raise cards_shown()
    else:
        draft.record_action(ForfeitUndone(shuffle.commitment(secret or ""), secret))
        if draft.deal.points is None:
            draft.record(DealThrownIn())


def cards_shown() -> RefusedError:
    detail = (
        "The cards that this table has still to play may have been seen, so it cannot play on. "
        "To forfeit another side instead, send the forfeit again with `move`."
    )
    return RefusedError("game_over", detail, "cards_shown")


def check_forfeit_counts(game: Game) -> None:
    if not (game.created.tournament and game.ended and game.ended.reason == "forfeited"):
        raise RefusedError("illegal_action", "That table is not forfeited.", "not_forfeited")
    if is_void(game) or result_was_set(game):
        detail = "A ruling has taken the place of this forfeit. Supersede that ruling first."
        raise RefusedError("illegal_action", detail, "forfeit_overruled")


def _settled(game: Game, seats: tuple[int, ...]) -> tuple[int, ...]:
    if not seats:
        raise RefusedError("invalid_request", "`seats` must name at least one seat.")
    for seat in seats:
        check_seat_exists(game, seat)
    return tuple(sorted(set(seats)))
