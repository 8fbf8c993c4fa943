"""What a table with real cards needs to write its next slip."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from domain.events.base import PerSeat
from domain.events.slips import Slip
from domain.game.slip_checks import Closure, closure_of
from domain.game.slip_doubts import DoubtReason, doubt_about
from domain.game.slip_sheet import next_deal
from domain.game.slips import check_still_fits, confirming_seats
from domain.refusal import RefusedError
from domain.rules import slip_forms
from domain.state.game import Game


class WaitingSlip(Struct, gc=False):
    """A player's slip. It counts once one of the seats in `confirming` has confirmed it."""

    seq: int
    seat: int
    deal: int | None
    slip: Slip
    points: PerSeat
    confirming: list[int]
    doubt: Annotated[DoubtReason | None, Meta(description="Why it looks like a mistake.")]


class UnconfirmedDeal(Struct, gc=False):
    """It counts on the word of the player at `seat`, who also runs the tournament."""

    deal: Annotated[int | None, Meta(description="Null for the final totals.")]
    seat: int


class ScorePad(Struct, gc=False):
    """The next deal, and the forms of slip that the ruleset can score."""

    deal: Annotated[int | None, Meta(description="Null when the sheet is full.")]
    declarer: Annotated[int | None, Meta(description="Null until a slip says who was first.")]
    contracts: Annotated[list[str], Meta(description="Those that are left to the declarer.")]
    forms: Annotated[
        list[slip_forms.SlipForm], Meta(description="If there is none, a slip gives `points`.")
    ]
    closed: Annotated[Closure | None, Meta(description="Why `deal` cannot be written.")]
    set_aside: Annotated[
        list[int], Meta(description="The deals that were played after the game was decided.")
    ]
    unconfirmed: list[UnconfirmedDeal]


def waiting_slip(game: Game) -> WaitingSlip | None:
    if game.slip is None or (game.ended and game.ended.reason != "completed"):
        return None
    written = game.slip.written
    try:
        check_still_fits(game, written)
    except RefusedError:
        return None
    seat, slip, points = written.seat or 0, written.slip, written.points
    confirming, doubt = confirming_seats(game, seat), doubt_about(game, slip, points)
    reason = doubt.reason if doubt else None
    return WaitingSlip(game.slip.seq, seat, slip.deal, slip, points, confirming, reason)


def score_pad(game: Game) -> ScorePad:
    deal = next_deal(game)
    declarer = slip_forms.declarer_of(game, deal) if deal else None
    left = slip_forms.contracts_left(game, deal, declarer or 0) if deal else []
    contracts: Sequence[str | None] = slip_forms.all_contracts(game) or (None,)
    forms = [slip_forms.form_for(game, one) for one in contracts if slip_forms.takes_facts(game)]
    set_aside = [row.number for row in game.set_aside]
    unconfirmed = [UnconfirmedDeal(*one) for one in game.unconfirmed if one[0] not in set_aside]
    return ScorePad(deal, declarer, left, forms, closure_of(game), set_aside, unconfirmed)
