"""The one trick engine: what may be played, and who wins."""

from collections.abc import Sequence

from domain.cards.deck import BIT, Card, Cards
from domain.cards.ranking import Ranking
from domain.events.deal import CardPlayed, TrickWon
from domain.rules.duty import Obligation, TurnToPlay
from domain.rules.rules import Rules
from domain.state.deal import Deal, Play
from domain.state.draft import Draft


def winning(ranking: Ranking, plays: Sequence[Play]) -> Play:
    best = plays[0]
    for play in plays:
        if BIT[play.card] & ranking.beaters[best.card]:
            best = play
    return best


def lawful_cards(rules: Rules, deal: Deal, seat: int) -> Cards:
    turn = _turn_to_play(rules, deal, seat)
    cards = turn.hand
    for obligation in rules.duty:
        cards = cards & obligation.cards(turn) or cards
    return cards


def broken_obligation(rules: Rules, deal: Deal, seat: int, card: Card) -> Obligation | None:
    """For a card that the seat holds. If it is played all the same, that is a revoke."""
    turn = _turn_to_play(rules, deal, seat)
    cards = turn.hand
    for obligation in rules.duty:
        cards = cards & obligation.cards(turn) or cards
        if not cards & BIT[card]:
            return obligation
    return None


def play_card(draft: Draft, seat: int, card: Card, *, civil: bool = False) -> None:
    draft.record_action(CardPlayed(seat, card, civil))
    deal = draft.deal
    if len(deal.trick) == len(deal.hands) - len(deal.dropped):
        ranking = draft.game.rules.order.under(deal.trump)
        draft.record(TrickWon(winning(ranking, deal.trick).seat))


def _turn_to_play(rules: Rules, deal: Deal, seat: int) -> TurnToPlay:
    ranking = rules.order.under(deal.trump)
    if not deal.trick:
        return TurnToPlay(deal, deal.hands[seat], ranking.trumps, 0, 0)
    led = ranking.suit[deal.trick[0].card]
    beaters = ranking.beaters[winning(ranking, deal.trick).card]
    return TurnToPlay(deal, deal.hands[seat], ranking.trumps, led, beaters)
