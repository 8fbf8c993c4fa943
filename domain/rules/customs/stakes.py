"""Playing for a stake: raising it, conceding the deal, and paying."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.actions import AcceptRaise, Action, Concede, Raise
from domain.events import deal as facts
from domain.language.words import Words, say
from domain.rules.rules import Choice, Custom
from domain.rules.turn import to_act
from domain.state.deal import PLAY
from domain.state.draft import Draft
from domain.state.game import Game


@dataclass(frozen=True)
class Stakes(Custom):
    most: int
    winner: Callable[[Game], int | None]
    """A seat of the side that won the deal, if any did."""

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if offer := deal.offer:
            if offer.kind != "raise":
                return ()
            return [AcceptRaise(), Concede(), *([Raise()] if offer.amount < self.most else [])]
        on_lead = deal.phase == PLAY and not deal.trick and deal.raised_in != deal.trick_number
        return (Raise(),) if on_lead and deal.stake < self.most else ()

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        offer = game.current.offer
        answering = offer and offer.kind == "raise" and seat in to_act(game)
        return () if answering else (Concede(),)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        offer = draft.deal.offer
        if isinstance(action, Concede):
            draft.record_action(facts.Conceded(seat))
            draft.record(facts.DealStopped("conceded"))
        elif isinstance(action, Raise):
            _raise(draft, seat)
        elif offer:
            draft.record_action(facts.RaiseAccepted(seat))
            if offer.waiting == (seat,):
                draft.record(facts.StakeAgreed(offer.amount))

    def after_deal(self, draft: Draft) -> None:
        if (winner := self.winner(draft.game)) is not None:
            sides, stake = draft.game.rules.sides, draft.deal.stake
            gain = stake * (len(set(sides)) - 1)
            counters = tuple(gain if side == sides[winner] else -stake for side in sides)
            draft.record(facts.StakePaid(counters))

    def question(self, game: Game, seat: int) -> Words:
        raised = game.current.offer
        assert raised is not None
        return say(
            "{seat} raises the stake to {stake}. What do you say?",
            seat=raised.seat,
            stake=raised.amount,
        )

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        deal = game.current
        offered = deal.offer.amount if deal.offer and deal.offer.kind == "raise" else deal.stake
        if isinstance(action, Raise):
            outcome = say(
                "The others must play for {stake} counters, or concede.", stake=offered + 1
            )
            return Choice(say("Raise the stake"), outcome)
        if isinstance(action, Concede):
            outcome = say(
                "Your side scores nothing, and pays the stake of {stake}.", stake=deal.stake
            )
            return Choice(say("Concede the deal"), outcome)
        return Choice(
            say("Accept the raise"), say("The deal is played for {stake} counters.", stake=offered)
        )


def concede_for(draft: Draft, seat: int) -> None:
    draft.record(facts.Conceded(seat))
    draft.record(facts.DealStopped("conceded"))


def _raise(draft: Draft, seat: int) -> None:
    deal, rules = draft.deal, draft.game.rules
    offered = deal.offer.amount if deal.offer else deal.stake
    # A raise accepts the offer before it, which stands if this was the last answer due.
    standing = offered if deal.offer and deal.offer.waiting == (seat,) else deal.stake
    first_of_side: dict[int, int] = {}
    for other in rules.opponents(seat):
        first_of_side.setdefault(rules.sides[other], other)
    draft.record_action(
        facts.StakeRaised(seat, offered + 1, standing, tuple(first_of_side.values()))
    )
