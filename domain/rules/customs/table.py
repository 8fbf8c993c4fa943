"""Table enforcement: as at a real table, a fault stands unless somebody speaks up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.actions import (
    AcceptRedeal,
    AcceptScore,
    Action,
    PlayCard,
    Redeal,
    RejectRedeal,
    plays_of,
)
from domain.events import table
from domain.language.words import Words, say
from domain.rules.customs.revokes import RevokeLaw, Revokes, has_irregularities_left, note_penalty
from domain.rules.options import TableOptions
from domain.rules.rules import Choice, Custom, Phase, Rules
from domain.rules.tricks import play_card
from domain.state.deal import PLAY, REVIEW
from domain.state.draft import Draft
from domain.state.game import Game


def enforced(
    rules: Rules,
    options: TableOptions,
    *,
    revoke: RevokeLaw,
    redeals: bool = True,
    exposed_card: bool = False,
    fine: int = 0,
    also: tuple[Custom, ...] = (),
) -> Rules:
    """These rules as the options enforce them. A misdeal or a lead out of turn costs `fine`."""
    if options.enforcement == "strict":
        return rules
    customs = (
        *also,
        Revokes(revoke),
        LeadsOutOfTurn(options.lead_out_of_turn == "stands", exposed_card, fine),
        *([Redeals(fine)] if redeals else []),
    )
    return replace(
        rules, phases=(*rules.phases, Review()), customs=rules.customs + customs, at_table=True
    )


class Review(Phase):
    """The last chance to claim a revoke. The seats answer in any order."""

    name = REVIEW

    def open(self, draft: Draft) -> None:
        self.ask(draft, draft.deal.eldest)

    def to_act(self, game: Game) -> tuple[int, ...]:
        return tuple(seat for seat in range(game.players) if seat not in game.current.spoken)

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return (AcceptScore(),)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.record_action(table.ScoreAccepted(seat))

    def question(self, game: Game, seat: int) -> Words:
        return say("The deal is over. This is the last chance to claim a revoke.")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        return Choice(say("Accept the score"), say("The deal is scored once all have accepted."))


@dataclass(frozen=True)
class LeadsOutOfTurn(Custom):
    stands: bool
    exposed_card: bool
    fine: int

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if deal.phase != PLAY or deal.offer or deal.trick or seat == deal.turn:
            return ()
        return plays_of(deal.hands[seat]) if has_irregularities_left(deal, seat) else ()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, PlayCard)
        exposed = self.exposed_card and not self.stands
        draft.record_action(table.LedOutOfTurn(seat, action.card, self.stands, exposed))
        if draft.deal.tricks_left > 1:
            note_penalty(draft, seat, "out_of_turn", self.fine)
        if self.stands:
            play_card(draft, seat, action.card)

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, PlayCard)
        outcome = (
            say("The lead stands.") if self.stands else say("All see the card, and it comes back.")
        )
        if self.fine:
            outcome = say(
                "{outcome} The other side scores {points}.", outcome=outcome, points=self.fine
            )
        return Choice(say("Lead the {card} out of turn", card=action.card), outcome)


@dataclass(frozen=True)
class Redeals(Custom):
    fine: int

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        offer = game.current.offer
        return (RejectRedeal(), AcceptRedeal()) if offer and offer.kind == "redeal" else ()

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if deal.offer or deal.trick or deal.tricks or deal.claimed:
            return ()
        return (Redeal(),) if has_irregularities_left(deal, seat) else ()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        if isinstance(action, Redeal):
            others = tuple(other for other in range(draft.game.players) if other != seat)
            draft.record_action(table.RedealAsked(seat, others))
        elif isinstance(action, RejectRedeal):
            draft.record_action(table.RedealRejected(seat))
        else:
            draft.record_action(table.RedealAccepted(seat))
            if draft.deal.offer and not draft.deal.offer.waiting:
                note_penalty(draft, draft.deal.dealer, "misdeal", self.fine)
                draft.record(table.DealThrownIn())

    def question(self, game: Game, seat: int) -> Words:
        return say("Do you agree that the cards are dealt again?")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if isinstance(action, RejectRedeal):
            return Choice(say("Refuse"), say("The deal is played as it is."))
        outcome = say("If all agree, the cards are dealt again.")
        if self.fine:
            outcome = say(
                "{outcome} The dealer's opponents score {points}.",
                outcome=outcome,
                points=self.fine,
            )
        return Choice(
            say("Ask for a redeal") if isinstance(action, Redeal) else say("Agree"), outcome
        )
