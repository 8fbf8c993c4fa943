"""Whether a slip fits the sheet, and whether it would count."""

from typing import Literal

from msgspec.structs import replace

from domain.events.director import AdjustScore
from domain.events.slips import Slip
from domain.game.seating import check_seat_exists
from domain.game.slip_sheet import deciding_deal, last_deal_with, next_deal
from domain.refusal import RefusedError
from domain.rules.phases.contracts import ChoosingContract
from domain.rules.slip_forms import all_contracts, contracts_left, declarer_of, phase_of
from domain.rules.slip_scoring import FACTS, impossible
from domain.state.game import Game, SheetRow
from domain.state.results import averaged_deals, is_void, result_was_set

type Closure = Literal["game_is_void", "result_was_set", "totals_given"]

_CLOSURES: dict[Closure, str] = {
    "game_is_void": "The game is void, so a slip would not count. Supersede that ruling first.",
    "result_was_set": "A director has set the result, so a slip would not count. Supersede that "
    "ruling first.",
    "totals_given": "The game has ended with its final totals. Correct those instead.",
}


def closure_of(game: Game) -> Closure | None:
    """Why no further deal can be written, although the sheet may have room."""
    if is_void(game):
        return "game_is_void"
    if result_was_set(game):
        return "result_was_set"
    return "totals_given" if game.totals_given else None


def check_would_count(game: Game, slip: Slip, points: tuple[int, ...]) -> None:
    """For a slip that is settled."""
    closure = closure_of(game)
    if closure and (closure != "totals_given" or _goes_against_totals(game, slip, points)):
        raise RefusedError("game_over", _CLOSURES[closure], closure)
    if ruled := slip.deals & _ruled_deals(game):
        detail = (
            f"A director has set the score of deal {min(filter(None, ruled))}, so a slip for it "
            "would not count. Supersede that ruling first."
        )
        raise RefusedError("illegal_action", detail, "deal_was_ruled")


def _goes_against_totals(game: Game, slip: Slip, points: tuple[int, ...]) -> bool:
    """Totals take in every deal, so none can be added, and the game cannot end before them."""
    if slip.deal is None:
        return False
    if slip.deal > len(game.sheet):
        return True
    last = last_deal_with(game, slip.deal, points)
    return last is not None and last != deciding_deal(game, [row.points for row in game.sheet])


def _ruled_deals(game: Game) -> set[int]:
    in_force = (one.made.remedy for one in game.rulings if one.superseded_by is None)
    adjusted = {remedy.deal for remedy in in_force if isinstance(remedy, AdjustScore)}
    return {deal for deal in adjusted | averaged_deals(game) if deal <= len(game.sheet)}


def check_no_director_wrote(game: Game, slip: Slip) -> None:
    """Totals may end a game in which a director wrote a deal, but not be corrected around it."""
    theirs = game.directors_slips
    if slip.deals & theirs or None in theirs or (theirs and game.ended and slip.deal is None):
        raise RefusedError("forbidden", "Only a director can change what a director wrote.")


def settled(game: Game, slip: Slip) -> Slip:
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
        if slip.contract or slip.swap_with:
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
    other = slip.swap_with or number
    if slip.swap_with:
        if other == number or max(other, number) > len(named):
            raise impossible("A swap needs two different deals that are both on the sheet.")
        named[other - 1] = named[number - 1]
    named[number - 1 : number] = [slip.contract]
    first = slip.declarer if number == 1 else game.sheet[0].declarer
    choosing = phase_of(game, ChoosingContract)
    assert choosing is not None
    rows = [
        SheetRow(n + 1, n + 1, 0, choosing.declarer(first or 0, n, game.players), one, None, ())
        for n, one in enumerate(named)
    ]
    corrected = replace(game, sheet=tuple(rows))
    for row in rows[min(number, other) - 1 :]:
        left = contracts_left(corrected, row.number, row.declarer or 0)
        if row.contract and row.contract not in left:
            name, others = row.contract.replace("_", " "), ", ".join(left).replace("_", " ")
            detail = (
                f"The contract of deal {row.number} cannot be {name}: its chooser has already "
                f"used that, or may not yet. What is left: {others}."
            )
            if number > len(game.sheet) or slip.swap_with:
                raise impossible(detail)
            hint = "If two deals were mixed up, name the other in `swap_with`."
            raise RefusedError("impossible_slip", f"{detail} {hint}", "contract_used")
