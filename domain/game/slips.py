"""Writing, confirming and correcting the slips of a table with real cards."""

from msgspec.structs import replace

from domain.events.base import Actor
from domain.events.slips import SLIP_VERSION, Slip, SlipConfirmed, SlipCounted, SlipWritten
from domain.game.commands import ConfirmSlip, WriteSlip
from domain.game.seating import own_seat
from domain.game.slip_checks import check_no_director_wrote, check_would_count, settled
from domain.game.slip_doubts import doubt_about
from domain.game.slip_sheet import last_deal_with, next_deal
from domain.refusal import RefusedError
from domain.rules.progression import finish
from domain.rules.slip_forms import declarer_of
from domain.rules.slip_scoring import points_of
from domain.state.draft import Draft
from domain.state.folding import with_slip
from domain.state.game import Game
from domain.state.results import averaged_deals, places

MOST_EVENTS = 2000
"""Or corrections could grow a log for ever. Past it, only a director writes slips."""


def write_slip(draft: Draft, command: WriteSlip) -> None:
    game = draft.game
    seat = _writer(game, command.by, command.seat)
    _check_takes_slips(game)
    if game.seq >= MOST_EVENTS and command.by.type != "director":
        raise RefusedError("forbidden", "This game has had too many slips. Ask a director.")
    slip = settled(game, command.slip)
    if command.by.type != "director":
        check_no_director_wrote(game, slip)
    points = points_of(game, slip)
    if command.version > 1:
        check_would_count(game, slip, points)
    if command.ask_first and (doubt := doubt_about(game, slip, points)):
        detail = f"{doubt.detail} If that is right, send the slip again without `ask_first`."
        raise RefusedError("doubtful_slip", detail, doubt.reason)
    waits = seat is not None and bool(confirming_seats(game, seat))
    unconfirmed = waits and command.is_official and _is_unopposed(game, slip, seat or 0)
    written = SlipWritten(slip, points, seat, command.version, unconfirmed)
    draft.record_action(written)
    if unconfirmed or not waits:
        _count(draft, written, command.version)


def confirm_slip(draft: Draft, command: ConfirmSlip) -> None:
    game = draft.game
    own_seat(game, command.by, command.seat)
    _check_takes_slips(game)
    if game.slip is None:
        raise RefusedError("illegal_action", "No slip is waiting to be confirmed.")
    if command.slip != game.slip.seq and (command.slip is not None or game.slip.replaced_another):
        detail = "That slip has been replaced. Look at the new one, and confirm it by its `seq`."
        raise RefusedError("stale_decision", detail, "slip_replaced")
    written = game.slip.written
    own = game.seats_of(command.by.id) if command.seat is None else [command.seat]
    seats = [seat for seat in confirming_seats(game, written.seat or 0) if seat in own]
    if not seats:
        raise RefusedError("forbidden", "A player of another side must confirm this slip.")
    check_still_fits(game, written, command.version)
    draft.record_action(SlipConfirmed(seats[0], game.slip.seq, command.version))
    _count(draft, written, command.version)


def check_still_fits(game: Game, waiting: SlipWritten, version: int = SLIP_VERSION) -> None:
    """A director may have written another slip, or ruled, since this one was written."""
    settled(game, waiting.slip)
    if version > 1:
        check_would_count(game, waiting.slip, waiting.points)
    check_no_director_wrote(game, waiting.slip)


def confirming_seats(game: Game, writer: int) -> list[int]:
    """The other sides' seats at which somebody else with an account sits."""
    nobody = (None, game.seats[writer].player)
    return [seat for seat in game.rules.opponents(writer) if game.seats[seat].player not in nobody]


def skip_averaged_deals(draft: Draft) -> None:
    """A board that gets an average is not played, so it needs no slip."""
    if next_deal(draft.game) in averaged_deals(draft.game):
        nothing = (0,) * draft.game.players
        _count(draft, SlipWritten(settled(draft.game, Slip(points=nothing)), nothing), SLIP_VERSION)


def _writer(game: Game, by: Actor, named: int | None) -> int | None:
    """None for a director, and for whoever set a table of guests alone."""
    if by.type == "director" and by.id and not game.has_played(by.id):
        return None
    if by.type == "player" and by.id == game.creator and all(seat.guest for seat in game.seats):
        return None
    return own_seat(game, by, named)


def _check_takes_slips(game: Game) -> None:
    if not game.in_person:
        raise RefusedError("illegal_action", "Slips are for a table with real cards.")
    if game.status == "waiting":
        raise RefusedError("illegal_action", "The game starts when its last seat is taken.")
    if game.ended and game.ended.reason != "completed":
        raise RefusedError("game_over", f"The game was {game.ended.reason}, so it takes no slips.")


def _is_unopposed(game: Game, slip: Slip, writer: int) -> bool:
    """An official's word must not undo an opponent's. Totals would undo that on any deal."""
    opponents = game.rules.opponents(writer)
    theirs = {deal for deal, seat in game.players_slips if seat in opponents}
    overlaps = theirs and (slip.deal is None or None in theirs or slip.deals & theirs)
    return game.created.tournament is not None and not overlaps


def _count(draft: Draft, written: SlipWritten, version: int) -> None:
    before, slip, trump = draft.game, written.slip, written.slip.trump
    counted = SlipCounted(
        slip.deal, written.points, slip.declarer, slip.contract, None if trump == "none" else trump
    )
    _record(
        draft, replace(counted, last_deal=_new_end(before, written)) if version > 1 else counted
    )
    if slip.deal and slip.swap_with:
        old, declarer = before.sheet[slip.deal - 1], declarer_of(draft.game, slip.swap_with)
        _record(draft, SlipCounted(slip.swap_with, old.points, declarer, old.contract, old.trump))
    for row in draft.game.sheet:
        # A correction of who chose first moves every later declarer round.
        if (declarer := declarer_of(draft.game, row.number)) not in (None, row.declarer):
            _record(draft, SlipCounted(row.number, row.points, declarer, row.contract, row.trump))
    if not draft.game.ended and (slip.deal is None or next_deal(draft.game) is None):
        finish(draft, "completed")
    skip_averaged_deals(draft)


def _new_end(game: Game, written: SlipWritten) -> int | None:
    """The last deal that counts, if this correction changes which deals do."""
    deal, deals = written.slip.deal, len(game.sheet)
    if deal is None or deal > deals or game.totals_given:
        return None
    last = last_deal_with(game, deal, written.points) or deals + len(game.set_aside)
    return None if last == deals else last


def _record(draft: Draft, counted: SlipCounted) -> None:
    if (game := draft.game).ended:
        scores = with_slip(game, counted).scores
        counted = replace(counted, places=places(game.rules.sides, scores, ()))
    draft.record(counted)
