"""Claiming the rest of the tricks."""

from collections.abc import Sequence

from domain.actions import AcceptClaim, Action, Claim, RejectClaim, WithdrawClaim
from domain.cards.deck import DECK, cards_of
from domain.events import deal as facts
from domain.language.words import Words, say, say_count
from domain.rules.rules import Choice, Custom
from domain.state.deal import PLAY
from domain.state.draft import Draft
from domain.state.game import Game

_CLAIMS = tuple(Claim(tricks) for tricks in range(len(DECK)))


class Claiming(Custom):
    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        offer = game.current.offer
        # The refusal comes first, so that a client that knows no rules gives nothing away.
        return (RejectClaim(), AcceptClaim()) if offer and offer.kind == "claim" else ()

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if offer := deal.offer:
            return (WithdrawClaim(),) if offer.kind == "claim" and offer.seat == seat else ()
        if deal.phase != PLAY or seat in deal.claimers or seat in deal.dropped:
            return ()
        left = deal.tricks_left
        return _CLAIMS[0 if game.rules.any_number_claimable else left : left + 1]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        match action:
            case Claim(tricks=tricks):
                _claim(draft, seat, tricks)
            case AcceptClaim():
                draft.record_action(facts.ClaimAccepted(seat))
                _settle_if_agreed(draft)
            case RejectClaim():
                draft.record_action(facts.ClaimRejected(seat))
            case _:
                draft.record_action(facts.ClaimWithdrawn(seat))

    def question(self, game: Game, seat: int) -> Words:
        claim = game.current.offer
        assert claim is not None
        return say(
            "{seat} claims {tricks} of the tricks left. Do you agree?",
            seat=claim.seat,
            tricks=claim.amount,
        )

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        shown = say("Your opponents see your hand. If one of them refuses, play goes on.")
        match action:
            case Claim(tricks=0):
                return Choice(say("Concede the rest"), shown)
            case Claim(tricks=tricks):
                return Choice(say_count("Claim {n} trick", "Claim {n} tricks", tricks), shown)
            case AcceptClaim():
                return Choice(
                    say("Accept the claim"), say("If all agree, the deal is scored as claimed.")
                )
            case RejectClaim():
                return Choice(
                    say("Play on"), say("The claim is refused, and the deal is played out.")
                )
        return Choice(say("Withdraw the claim"), say("Play goes on. Your hand has been seen."))


def _claim(draft: Draft, seat: int, tricks: int) -> None:
    deal, opponents = draft.deal, sorted(draft.game.rules.opponents(seat))
    answering = tuple(other for other in opponents if other not in deal.dropped)
    draft.record_action(facts.ClaimMade(seat, tricks, answering))
    hand = tuple(cards_of(deal.hands[seat]))
    draft.record(facts.HandShown(seat, tuple(opponents), hand, draft.salt()))


def _settle_if_agreed(draft: Draft) -> None:
    claim = draft.deal.offer
    if claim and not claim.waiting:
        other = draft.game.rules.opponents(claim.seat)[0]
        conceded = draft.deal.tricks_left - claim.amount
        draft.record(facts.ClaimSettled((claim.seat,) * claim.amount + (other,) * conceded))
