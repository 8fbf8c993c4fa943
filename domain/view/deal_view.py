"""What lies on the table in the deal in play."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.cards.deck import SUITS, Card, Suit, cards_of, of_suit
from domain.events.base import PerSeat
from domain.events.deal import Robbed, Signalled
from domain.events.table import RevokeClaimed
from domain.rules.progression import deal_points
from domain.state.deal import REVIEW, Deal, Play, Trick
from domain.state.game import Game
from domain.view.redaction import Viewer, seen

_ROWS = [of_suit(suit) for suit in SUITS]


class ClaimView(Struct, gc=False):
    """A claim that the seats `waiting` have yet to answer."""

    seat: int
    tricks: int
    waiting: tuple[int, ...]


class RaiseView(Struct, gc=False):
    """A higher stake that the seats `waiting` have yet to answer, in that order."""

    seat: int
    stake: int
    waiting: tuple[int, ...]


class RedealView(Struct, gc=False):
    """A request for a redeal that the seats `waiting` have yet to answer."""

    seat: int
    waiting: tuple[int, ...]


class DealView(Struct, gc=False):
    """The deal in play, or the last one. What a game does not have is null or empty."""

    number: int
    board: Annotated[int, Meta(description="As `number`, but a redeal does not add to it.")]
    dealer: int
    phase: Annotated[
        str,
        Meta(
            description="What is being asked: `choose_contract`, `demand_redeal`, `call_trump`, "
            "`double`, `bid`, "
            "`rob`, `discard`, `declare`, `contre`, `exchange`, `play`, `layout`, `review` or "
            "`choose_dealer`. Before the first of them it is `deal`, and afterwards `scored`."
        ),
    ]
    turn: Annotated[int, Meta(description="Whose turn it is, or will be once a claim is refused.")]
    contract: str | None
    trump: Suit | None
    turned: Card | None
    claim: ClaimView | None
    trick: tuple[Play, ...]
    tricks: Annotated[list[int], Meta(description="How many each seat has won itself.")]
    history: Annotated[tuple[Trick, ...], Meta(description="The complete tricks, in order.")]
    stock: Annotated[int, Meta(description="How many cards it holds, a turned one included.")]
    declarer: Annotated[int | None, Meta(description="The king, the declarer or the Man.")]
    challenger: int | None
    bids: list[int | None] | None
    doubled: tuple[Play, ...]
    rows: Annotated[list[list[Card]] | None, Meta(description="The layout, a row for each suit.")]
    out: Annotated[tuple[int, ...], Meta(description="The seats that have laid all, in order.")]
    robbed: Robbed | None
    trumps_held: PerSeat | None
    exchanged: list[int | None] | None
    dropped: tuple[int, ...]
    civil: bool
    signal: Signalled | None
    stake: int | None
    raised: RaiseView | None
    redeal: RedealView | None
    exposed: list[Card]
    revoke_claims: tuple[RevokeClaimed, ...]
    counted: Annotated[tuple[int, ...], Meta(description="The tricks counted aloud, in Triunfo.")]
    points: Annotated[PerSeat | None, Meta(description="In the review, and once scored.")]


def deal_view(game: Game, viewer: Viewer) -> DealView:
    deal = game.current
    claim = raised = redeal = None
    if (offer := deal.offer) and not game.ended:
        if offer.kind == "claim":
            claim = ClaimView(offer.seat, offer.amount, offer.waiting)
        elif offer.kind == "raise":
            raised = RaiseView(offer.seat, offer.amount, offer.waiting)
        else:
            redeal = RedealView(offer.seat, offer.waiting)
    signal = deal.signal and seen(deal.signal, viewer)
    assert signal is None or isinstance(signal, Signalled)
    return DealView(
        number=deal.dealt.number,
        board=deal.dealt.board,
        dealer=deal.dealer,
        phase=deal.phase,
        turn=deal.turn,
        contract=deal.contract,
        trump=deal.trump,
        turned=deal.turned[-1] if deal.turned else None,
        claim=claim,
        trick=deal.trick,
        tricks=deal.won,
        history=deal.tricks,
        stock=len(deal.stock),
        declarer=deal.declarer,
        challenger=deal.challenger,
        bids=_per_seat(deal, deal.bids),
        doubled=deal.doubled,
        rows=[cards_of(deal.laid & row) for row in _ROWS] if deal.laid else None,
        out=deal.out,
        robbed=deal.robbed,
        trumps_held=deal.announced,
        exchanged=_per_seat(deal, deal.exchanged),
        dropped=deal.dropped,
        civil=deal.civil,
        signal=signal,
        stake=deal.stake if game.rules.has_stakes else None,
        raised=raised,
        redeal=redeal,
        exposed=cards_of(deal.exposed & sum(deal.hands)),
        revoke_claims=deal.revoke_claims,
        counted=deal.counted,
        points=deal_points(game) if deal.phase == REVIEW else deal.points,
    )


def _per_seat(deal: Deal, said: tuple[tuple[int, int], ...]) -> list[int | None] | None:
    return list(map(dict(said).get, range(len(deal.hands)))) if said else None
