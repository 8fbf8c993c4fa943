"""What a table with real cards needs to write its next slip."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from domain.events.base import PerSeat
from domain.events.slips import Slip
from domain.game.slips import confirming_seats, next_deal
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


class ScorePad(Struct, gc=False):
    """The next deal, and the forms of slip that the ruleset can score."""

    deal: Annotated[int | None, Meta(description="Null when the sheet is full.")]
    declarer: Annotated[int | None, Meta(description="Null until a slip says who was first.")]
    contracts: Annotated[list[str], Meta(description="Those that are left to the declarer.")]
    forms: Annotated[
        list[slip_forms.SlipForm], Meta(description="If there is none, a slip gives `points`.")
    ]


def waiting_slip(game: Game) -> WaitingSlip | None:
    if game.slip is None or (game.ended and game.ended.reason != "completed"):
        return None
    written = game.slip.written
    seat, slip = written.seat or 0, written.slip
    confirming = confirming_seats(game, seat)
    return WaitingSlip(game.slip.seq, seat, slip.deal, slip, written.points, confirming)


def score_pad(game: Game) -> ScorePad:
    deal = next_deal(game)
    declarer = slip_forms.declarer_of(game, deal) if deal else None
    left = slip_forms.contracts_left(game, deal, declarer or 0) if deal else []
    contracts: Sequence[str | None] = slip_forms.all_contracts(game) or (None,)
    forms = [slip_forms.form_for(game, one) for one in contracts if slip_forms.takes_facts(game)]
    return ScorePad(deal, declarer, left, forms)
