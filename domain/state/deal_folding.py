"""How an event changes the deal in play."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain.cards.deck import BIT, Card, Cards, mask_of
from domain.events import deal as facts
from domain.events import table
from domain.events.base import Fact
from domain.state.deal import LAYOUT, PLAY, Deal, Offer, Play, Trick

type _DealFold[F: Fact] = Callable[[Deal, F], Deal]
DEAL_FOLDS: dict[type[Fact], _DealFold[Any]] = {}


def _on[F: Fact](*kinds: type[Fact]) -> Callable[[_DealFold[F]], _DealFold[F]]:
    def register(fold: _DealFold[F]) -> _DealFold[F]:
        DEAL_FOLDS.update(dict.fromkeys(kinds, fold))
        return fold

    return register


def _with_hand(deal: Deal, seat: int, hand: Cards) -> tuple[Cards, ...]:
    hands = list(deal.hands)
    hands[seat] = hand
    return tuple(hands)


def _next_with_cards(hands: tuple[Cards, ...], seat: int) -> int:
    for _ in hands:
        seat = (seat + 1) % len(hands)
        if hands[seat]:
            break
    return seat


def _spoke(deal: Deal, seat: int, **changes: object) -> Deal:
    turn = _next_with_cards(deal.hands, seat)
    return replace(deal, spoken=(*deal.spoken, seat), turn=turn, **changes)


def _taken_from_stock(deal: Deal, seat: int, cards: tuple[Card, ...]) -> Deal:
    hands = _with_hand(deal, seat, deal.hands[seat] | mask_of(cards))
    return replace(deal, hands=hands, stock=tuple(c for c in deal.stock if c not in cards))


def _with_discards(deal: Deal, seat: int, cards: Cards) -> Deal:
    # Nobody can tell which cards went, so none of this hand counts as shown any more.
    return replace(
        deal,
        hands=_with_hand(deal, seat, deal.hands[seat] & ~cards),
        discards=deal.discards | cards,
        shown=deal.shown & ~deal.hands[seat],
    )


@_on(facts.PhaseOpened)
def _phase_opened(deal: Deal, data: facts.PhaseOpened) -> Deal:
    return replace(deal, phase=data.phase, turn=data.seat, spoken=())


@_on(facts.CardTurned)
def _card_turned(deal: Deal, data: facts.CardTurned) -> Deal:
    shown = deal.shown | BIT[data.card]
    return replace(deal, trump=data.trump, turned=(*deal.turned, data.card), shown=shown)


@_on(facts.TrumpSet)
def _trump_set(deal: Deal, data: facts.TrumpSet) -> Deal:
    return replace(deal, trump=data.trump)


@_on(facts.TrumpCalled)
def _trump_called(deal: Deal, data: facts.TrumpCalled) -> Deal:
    return _spoke(deal, data.seat, trump=data.suit)


@_on(facts.DeclarerNamed, facts.Declared)
def _declared(deal: Deal, data: facts.DeclarerNamed | facts.Declared) -> Deal:
    return replace(deal, declarer=data.seat)


@_on(facts.ContractChosen)
def _contract_chosen(deal: Deal, data: facts.ContractChosen) -> Deal:
    return _spoke(deal, data.seat, contract=data.contract)


@_on(facts.Doubled)
def _doubled(deal: Deal, data: facts.Doubled) -> Deal:
    doubled = (*deal.doubled, *(Play(data.seat, card) for card in data.cards))
    return _spoke(deal, data.seat, doubled=doubled, shown=deal.shown | mask_of(data.cards))


@_on(facts.BidMade)
def _bid_made(deal: Deal, data: facts.BidMade) -> Deal:
    return _spoke(deal, data.seat, bids=(*deal.bids, (data.seat, data.tricks)))


@_on(facts.Passed)
def _passed(deal: Deal, data: facts.Passed) -> Deal:
    return _spoke(deal, data.seat)


@_on(facts.Challenged)
def _challenged(deal: Deal, data: facts.Challenged) -> Deal:
    return replace(deal, challenger=data.seat)


@_on(facts.Robbed)
def _robbed(deal: Deal, data: facts.Robbed) -> Deal:
    deal = _taken_from_stock(deal, data.seat, data.cards)
    return replace(deal, robbed=data, shown=deal.shown | mask_of(data.cards))


@_on(facts.CardsDrawn)
def _cards_drawn(deal: Deal, data: facts.CardsDrawn) -> Deal:
    return _taken_from_stock(deal, data.seat, data.cards)


@_on(facts.Discarded)
def _discarded(deal: Deal, data: facts.Discarded) -> Deal:
    return _with_discards(deal, data.seat, BIT[data.card] if data.card else 0)


@_on(facts.Stayed)
def _stayed(deal: Deal, data: facts.Stayed) -> Deal:
    deal = _spoke(deal, data.seat, exchanged=(*deal.exchanged, (data.seat, data.count)))
    return _with_discards(deal, data.seat, mask_of(data.cards))


@_on(facts.Dropped)
def _dropped(deal: Deal, data: facts.Dropped) -> Deal:
    deal = _spoke(deal, data.seat, dropped=(*deal.dropped, data.seat))
    return _with_discards(deal, data.seat, deal.hands[data.seat])


@_on(facts.TrumpsAnnounced)
def _trumps_announced(deal: Deal, data: facts.TrumpsAnnounced) -> Deal:
    return replace(deal, announced=data.counts)


@_on(facts.CardsShown)
def _cards_shown(deal: Deal, data: facts.CardsShown) -> Deal:
    return replace(deal, shown=deal.shown | mask_of(data.cards))


@_on(facts.HandShown)
def _hand_shown(deal: Deal, data: facts.HandShown) -> Deal:
    return replace(deal, open_hands=(*deal.open_hands, *((data.seat, to) for to in data.to)))


@_on(facts.Signalled)
def _signalled(deal: Deal, data: facts.Signalled) -> Deal:
    return replace(deal, signal=data)


@_on(facts.CardPlayed)
def _card_played(deal: Deal, data: facts.CardPlayed) -> Deal:
    seat, bit = data.seat, BIT[data.card]
    hands = _with_hand(deal, seat, deal.hands[seat] & ~bit)
    turn = _next_with_cards(hands, seat)
    if deal.phase == LAYOUT:
        spoken = (*deal.spoken, seat)
        return replace(deal, hands=hands, turn=turn, spoken=spoken, laid=deal.laid | bit)
    trick, civil = (*deal.trick, Play(seat, data.card)), deal.civil or data.civil
    return replace(deal, hands=hands, turn=turn, trick=trick, civil=civil, signal=None)


@_on(facts.TrickWon)
def _trick_won(deal: Deal, data: facts.TrickWon) -> Deal:
    tricks = (*deal.tricks, Trick(deal.trick, data.seat))
    return replace(deal, tricks=tricks, trick=(), turn=data.seat, civil=False)


@_on(facts.WentOut)
def _went_out(deal: Deal, data: facts.WentOut) -> Deal:
    return replace(deal, out=(*deal.out, data.seat))


@_on(facts.StakeRaised)
def _stake_raised(deal: Deal, data: facts.StakeRaised) -> Deal:
    offer = Offer("raise", data.seat, data.stake, data.answering)
    return replace(deal, offer=offer, stake=data.standing, raised_in=deal.trick_number)


@_on(facts.StakeAgreed)
def _stake_agreed(deal: Deal, data: facts.StakeAgreed) -> Deal:
    return replace(deal, offer=None, stake=data.stake)


@_on(facts.Conceded)
def _conceded(deal: Deal, data: facts.Conceded) -> Deal:
    return replace(deal, conceder=data.seat)


@_on(facts.ClaimMade)
def _claim_made(deal: Deal, data: facts.ClaimMade) -> Deal:
    offer = Offer("claim", data.seat, data.tricks, data.answering)
    return replace(deal, offer=offer, claimers=(*deal.claimers, data.seat))


@_on(table.RedealAsked)
def _redeal_asked(deal: Deal, data: table.RedealAsked) -> Deal:
    offer = Offer("redeal", data.seat, 0, data.answering)
    return replace(deal, offer=offer, irregularities=(*deal.irregularities, data.seat))


@_on(facts.ClaimAccepted, facts.RaiseAccepted, table.RedealAccepted)
def _offer_accepted(
    deal: Deal, data: facts.ClaimAccepted | facts.RaiseAccepted | table.RedealAccepted
) -> Deal:
    assert deal.offer is not None
    waiting = tuple(seat for seat in deal.offer.waiting if seat != data.seat)
    return replace(deal, offer=replace(deal.offer, waiting=waiting))


@_on(facts.ClaimRejected, facts.ClaimWithdrawn, table.RedealRejected)
def _offer_dropped(deal: Deal, _: Fact) -> Deal:
    return replace(deal, offer=None)


@_on(facts.ClaimSettled)
def _claim_settled(deal: Deal, data: facts.ClaimSettled) -> Deal:
    return replace(deal, offer=None, claimed=data.winners)


@_on(facts.DealStopped)
def _deal_stopped(deal: Deal, data: facts.DealStopped) -> Deal:
    return replace(deal, offer=None, stopped=data.reason)


@_on(table.DealThrownIn)
def _deal_thrown_in(deal: Deal, _: table.DealThrownIn) -> Deal:
    return replace(deal, offer=None, stopped="thrown_in")


@_on(facts.DealScored)
def _deal_scored(deal: Deal, data: facts.DealScored) -> Deal:
    return replace(deal, phase="scored", points=data.points)


@_on(facts.DealerChosen)
def _dealer_chosen(deal: Deal, data: facts.DealerChosen) -> Deal:
    return _spoke(deal, data.seat, next_dealer=data.dealer)


@_on(table.LedOutOfTurn)
def _led_out_of_turn(deal: Deal, data: table.LedOutOfTurn) -> Deal:
    return replace(
        deal,
        irregularities=(*deal.irregularities, data.seat),
        shown=deal.shown | BIT[data.card],
        exposed=deal.exposed | (BIT[data.card] if data.exposed else 0),
    )


@_on(table.RevokeClaimed)
def _revoke_claimed(deal: Deal, data: table.RevokeClaimed) -> Deal:
    deal = replace(deal, revoke_claims=(*deal.revoke_claims, data))
    if not data.upheld:
        return deal
    if data.remedy == "correction":
        return replace(deal, irregularities=(*deal.irregularities, data.seat))
    # The score has changed, so those who had accepted it are asked again.
    return replace(deal, spoken=())


@_on(table.RevokeAdmitted)
def _revoke_admitted(deal: Deal, data: table.RevokeAdmitted) -> Deal:
    return replace(deal, irregularities=(*deal.irregularities, data.seat))


@_on(table.PlayRewound)
def _play_rewound(deal: Deal, data: table.PlayRewound) -> Deal:
    deal = deal.before(data.trick, data.seat)
    # A revoke whose card went back to the hand is no longer there to be paid for.
    standing = tuple(
        claim
        for claim in deal.revoke_claims
        if claim not in deal.penalised_revokes
        or claim.trick < data.trick
        or (claim.trick == data.trick and any(p.seat == claim.offender for p in deal.trick))
    )
    shown = deal.shown | mask_of(data.cards)
    return replace(deal, phase=PLAY, spoken=(), shown=shown, revoke_claims=standing)


@_on(table.PenaltyNoted)
def _penalty_noted(deal: Deal, data: table.PenaltyNoted) -> Deal:
    return replace(
        deal, penalties=(*deal.penalties, data.points), offences=(*deal.offences, data.offence)
    )


@_on(table.TrickCounted)
def _trick_counted(deal: Deal, data: table.TrickCounted) -> Deal:
    return replace(deal, counted=(*deal.counted, data.trick))


@_on(table.ScoreAccepted)
def _score_accepted(deal: Deal, data: table.ScoreAccepted) -> Deal:
    return _spoke(deal, data.seat, reviewed=(*deal.reviewed, data.seat))
