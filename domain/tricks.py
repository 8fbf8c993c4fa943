"""The one trick engine: what may be played, and who wins."""

from collections.abc import Sequence

from domain.cards import BIT, Card, Cards
from domain.deal import Deal, Play
from domain.draft import Draft
from domain.duty import Obligation, Spot
from domain.events.deal import CardPlayed, TrickWon
from domain.order import Ranking
from domain.rules import Rules


def winning(ranking: Ranking, plays: Sequence[Play]) -> Play:
    best = plays[0]
    for play in plays:
        if BIT[play.card] & ranking.beaters[best.card]:
            best = play
    return best


def lawful_cards(rules: Rules, deal: Deal, seat: int) -> Cards:
    spot = _spot(rules, deal, seat)
    cards = spot.hand
    for obligation in rules.duty:
        cards = cards & obligation.cards(spot) or cards
    return cards


def broken_obligation(rules: Rules, deal: Deal, seat: int, card: Card) -> Obligation | None:
    """For a card that the seat holds. If it is played all the same, that is a revoke."""
    spot = _spot(rules, deal, seat)
    cards = spot.hand
    for obligation in rules.duty:
        cards = cards & obligation.cards(spot) or cards
        if not cards & BIT[card]:
            return obligation
    return None


def play_card(draft: Draft, seat: int, card: Card, *, civil: bool = False) -> None:
    draft.say(CardPlayed(seat, card, civil))
    deal = draft.deal
    if len(deal.trick) == len(deal.hands) - len(deal.dropped):
        ranking = draft.game.rules.order.under(deal.trump)
        draft.record(TrickWon(winning(ranking, deal.trick).seat))


def _spot(rules: Rules, deal: Deal, seat: int) -> Spot:
    ranking = rules.order.under(deal.trump)
    if not deal.trick:
        return Spot(deal, deal.hands[seat], ranking.trumps, 0, 0)
    led = ranking.suit[deal.trick[0].card]
    beaters = ranking.beaters[winning(ranking, deal.trick).card]
    return Spot(deal, deal.hands[seat], ranking.trumps, led, beaters)
