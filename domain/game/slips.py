"""Writing, confirming and correcting the slips of a table with real cards."""

from msgspec.structs import replace

from domain.events.base import Actor
from domain.events.slips import Slip, SlipConfirmed, SlipCounted, SlipWritten
from domain.game.commands import ConfirmSlip, WriteSlip
from domain.game.seating import check_seat_exists, own_seat
from domain.refusal import RefusedError
from domain.rules.phases.contracts import ChoosingContract
from domain.rules.progression import finish, is_decided
from domain.rules.slip_forms import all_contracts, contracts_left, declarer_of, phase_of
from domain.rules.slip_scoring import FACTS, impossible, points_of
from domain.state.draft import Draft
from domain.state.folding import with_slip
from domain.state.game import Game, SheetRow
from domain.state.results import averaged_deals, places

MOST_EVENTS = 2000
"""Or corrections could grow a log for ever. Past it, only a director writes slips."""


def write_slip(draft: Draft, command: WriteSlip) -> None:
    game = draft.game
    seat = _writer(game, command.by, command.seat)
    _check_takes_slips(game)
    if game.seq >= MOST_EVENTS and command.by.type != "director":
        raise RefusedError("forbidden", "This game has had too many slips. Ask a director.")
    slip = _settled(game, command.slip)
    if command.by.type != "director":
        _check_no_director_wrote(game, slip)
    written = SlipWritten(slip, points_of(game, slip), seat)
    draft.say(written)
    if seat is None or not confirming_seats(game, seat):
        _count(draft, written)


def confirm_slip(draft: Draft, command: ConfirmSlip) -> None:
    game = draft.game
    own_seat(game, command.by, command.seat)
    _check_takes_slips(game)
    if game.slip is None:
        raise RefusedError("illegal_action", "No slip is waiting to be confirmed.")
    if command.slip not in (None, game.slip.seq):
        raise RefusedError("stale_decision", "That slip has been replaced. Look at the new one.")
    written = game.slip.written
    own = game.seats_of(command.by.id) if command.seat is None else [command.seat]
    seats = [seat for seat in confirming_seats(game, written.seat or 0) if seat in own]
    if not seats:
        raise RefusedError("forbidden", "A player of another side must confirm this slip.")
    _settled(game, written.slip)  # a director may have corrected another deal since
    _check_no_director_wrote(game, written.slip)
    draft.say(SlipConfirmed(seats[0], game.slip.seq))
    _count(draft, written)


def confirming_seats(game: Game, writer: int) -> list[int]:
    """The other sides' seats at which somebody else with an account sits."""
    nobody = (None, game.seats[writer].player)
    return [seat for seat in game.rules.opponents(writer) if game.seats[seat].player not in nobody]


def next_deal(game: Game) -> int | None:
    """None once the sheet is full. A correction can leave an ended game short of its target."""
    deals = len(game.sheet)
    return None if deals and is_decided(game, deals, deals) else deals + 1


def skip_averaged_deals(draft: Draft) -> None:
    """A board that gets an average is not played, so it needs no slip."""
    if next_deal(draft.game) in averaged_deals(draft.game):
        nothing = (0,) * draft.game.players
        _count(draft, SlipWritten(_settled(draft.game, Slip(points=nothing)), nothing))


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


def _check_no_director_wrote(game: Game, slip: Slip) -> None:
    """Totals may end a game in which a director wrote a deal, but not be corrected around it."""
    theirs = game.directors_slips
    if slip.deal in theirs or None in theirs or (theirs and game.ended and slip.deal is None):
        raise RefusedError("forbidden", "Only a director can change what a director wrote.")


def _settled(game: Game, slip: Slip) -> Slip:
    """With its deal and its declarer filled in."""
    if slip.scores is not None:
        if slip != Slip(scores=slip.scores):
            raise RefusedError("invalid_request", "A slip with `scores` has nothing else.")
        if game.created.fixed_deals:
            raise impossible("In duplicate each deal is compared, so each needs its own slip.")
        return slip
    if slip.points is not None and any(getattr(slip, name) for name in FACTS):
        raise RefusedError("invalid_request", "Give either `points` or what happened, not both.")
    number, last = slip.deal or len(game.sheet) + 1, next_deal(game)
    if number > (last or len(game.sheet)):
        raise impossible(
            f"Deal {last} has not been counted yet, so it comes before deal {number}."
            if last
            else f"The game ended with deal {len(game.sheet)}."
        )
    return _with_declarer(game, replace(slip, deal=number), number)


def _with_declarer(game: Game, slip: Slip, number: int) -> Slip:
    known = all_contracts(game)
    if slip.declarer is not None:
        check_seat_exists(game, slip.declarer)
    if not known:
        if slip.contract:
            raise impossible("This game has no contracts.")
        return slip
    if slip.contract not in known and (slip.contract or slip.points is None):
        raise impossible(f"The contract must be one of: {', '.join(known)}.")
    due = declarer_of(game, number) or 0
    if number > 1 and slip.declarer not in (None, due):
        raise impossible(f"Another player chooses the contract of deal {number}: seat {due}.")
    slip = replace(slip, declarer=due if slip.declarer is None else slip.declarer)
    _check_contracts(game, slip, number)
    return slip


def _check_contracts(game: Game, slip: Slip, number: int) -> None:
    """A correction must also leave the contracts after it lawful."""
    named = [row.contract for row in game.sheet]
    named[number - 1 : number] = [slip.contract]
    first = slip.declarer if number == 1 else game.sheet[0].declarer
    choosing = phase_of(game, ChoosingContract)
    assert choosing is not None
    rows = [
        SheetRow(n + 1, n + 1, 0, choosing.declarer(first or 0, n, game.players), one, None, ())
        for n, one in enumerate(named)
    ]
    corrected = replace(game, sheet=tuple(rows))
    for row in rows[number - 1 :]:
        left = contracts_left(corrected, row.number, row.declarer or 0)
        if row.contract and row.contract not in left:
            name, others = row.contract.replace("_", " "), ", ".join(left).replace("_", " ")
            raise impossible(
                f"The contract of deal {row.number} cannot be {name}: its chooser has already "
                f"used that, or may not yet. What is left: {others}."
            )


def _count(draft: Draft, written: SlipWritten) -> None:
    slip, trump = written.slip, written.slip.trump
    counted = SlipCounted(
        slip.deal, written.points, slip.declarer, slip.contract, None if trump == "none" else trump
    )
    _record(draft, counted)
    for row in draft.game.sheet:
        # A correction of who chose first moves every later declarer round.
        if (declarer := declarer_of(draft.game, row.number)) not in (None, row.declarer):
            _record(draft, SlipCounted(row.number, row.points, declarer, row.contract, row.trump))
    if not draft.game.ended and (slip.deal is None or next_deal(draft.game) is None):
        finish(draft, "completed")
    skip_averaged_deals(draft)


def _record(draft: Draft, counted: SlipCounted) -> None:
    if (game := draft.game).ended:
        scores = with_slip(game, counted).scores
        counted = replace(counted, places=places(game.rules.sides, scores, ()))
    draft.record(counted)
