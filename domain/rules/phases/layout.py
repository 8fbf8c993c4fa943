"""The layout of Trix: a row for each suit, built up and down from its jack."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.actions import Action, Pass, PlayCard, plays_of
from domain.cards.deck import BIT, Cards, cards_of, of_rank
from domain.events.deal import CardPlayed, CardsShown, Passed, WentOut
from domain.language.words import Words, say
from domain.refusal import Refusal
from domain.rules.rules import Choice, Phase
from domain.state.deal import LAYOUT
from domain.state.draft import Draft
from domain.state.game import Game

_JACKS, _ACES, _TWOS = of_rank("J"), of_rank("A"), of_rank("2")


def layable(laid: Cards) -> Cards:
    # A suit's bits run from ace to two, so a card's neighbours are one shift away.
    return (_JACKS | (laid & ~_ACES) >> 1 | (laid & ~_TWOS) << 1) & ~laid


@dataclass(frozen=True)
class Layout(Phase):
    name = LAYOUT
    contract: str
    show_twos: bool

    def open(self, draft: Draft) -> None:
        if draft.deal.contract == self.contract and draft.deal.declarer is not None:
            self.ask(draft, draft.deal.declarer)

    def is_over(self, game: Game) -> bool:
        return len(game.current.out) == game.players - 1

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return plays_of(game.current.hands[seat] & layable(game.current.laid)) or [Pass()]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.record_action(
            CardPlayed(seat, action.card) if isinstance(action, PlayCard) else Passed(seat)
        )
        if not draft.deal.hands[seat]:
            draft.record(WentOut(seat))
        if self.show_twos and len(draft.deal.spoken) == draft.game.players:
            for holder, hand in enumerate(draft.deal.hands):
                if hand & _TWOS:
                    draft.record(CardsShown(holder, tuple(cards_of(hand & _TWOS))))

    def objection(self, game: Game, seat: int, action: Action) -> Refusal | None:
        if isinstance(action, Pass):
            return Refusal("illegal_action", "You can lay a card, so you may not pass.")
        if isinstance(action, PlayCard):
            return Refusal("illegal_action", "Lay a jack, or a card next to the end of its row.")
        return None

    def question(self, game: Game, seat: int) -> Words:
        if self.legal(game, seat) == [Pass()]:
            return say("None of your cards fits a row, so you must pass.")
        return say("Lay a jack, or a card next to the end of its row.")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if isinstance(action, PlayCard):
            opens = BIT[action.card] & _JACKS
            outcome = (
                say("It opens its suit's row.") if opens else say("It extends its suit's row.")
            )
            return Choice(say("Lay the {card}", card=action.card), outcome)
        return Choice(say("Pass"), say("You lay nothing this turn."))
