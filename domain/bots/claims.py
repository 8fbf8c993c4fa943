"""Answering a claim, with the claimer's hand in view."""

from domain.bots.knowledge import SeatKnowledge
from domain.cards.deck import BIT, Cards, cards_of
from domain.rules.tricks import winning


def is_sound(knowledge: SeatKnowledge) -> bool:
    """Only if the cards shown win those tricks, wherever the unseen ones lie."""
    claim = knowledge.deal.claim
    assert claim is not None
    left = max(seat.cards for seat in knowledge.view.seats)
    # After a bid, winning too many is as false a claim as winning too few.
    needed = left if knowledge.deal.bids else claim.tricks
    return claim.tricks >= needed and _sure_tricks(knowledge, claim.seat) >= needed


def _sure_tricks(knowledge: SeatKnowledge, claimer: int) -> int:
    ranking, trick, hand = knowledge.ranking, knowledge.deal.trick, knowledge.shown[claimer]
    against = (knowledge.hand | knowledge.outstanding) & ~hand
    on_table = sum(BIT[play.card] for play in trick)

    def masters(cards: Cards, rivals: Cards) -> int:
        return sum(not ranking.beaters[card] & rivals for card in cards_of(cards))

    if not trick:
        taken, on_lead = 0, knowledge.deal.turn == claimer
    else:
        best = winning(ranking, trick)
        on_lead = best.seat == claimer and not ranking.beaters[best.card] & against
        taken = int(on_lead)
        if all(play.seat != claimer for play in trick):
            against |= on_table & ranking.trumps
    top_trumps = masters(hand & ranking.trumps, against)
    if not on_lead or top_trumps < (against & ranking.trumps).bit_count():
        return taken + top_trumps
    return taken + masters(hand, against & ~ranking.trumps)
