"""Playing tricks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.actions import Action, PlayCard, plays_of
from domain.cards.deck import BIT, Cards, cards_of, mask_of
from domain.language.words import Words, say
from domain.refusal import Refusal
from domain.rules.contracts import worth
from domain.rules.rules import Choice, Phase, rules_of
from domain.rules.tricks import broken_obligation, lawful_cards, play_card, winning
from domain.state.deal import PLAY, Deal, Play
from domain.state.draft import Draft
from domain.state.game import Game

_PLAY_THE_EXPOSED = say("Your exposed card can be played now, so play it.")


@dataclass(frozen=True)
class Tricks(Phase):
    """The declarer or eldest leads, and each trick's winner leads to the next."""

    name = PLAY
    declarer_leads: bool = False
    except_in: str | None = None
    """A contract that has no tricks."""
    until_taken: Callable[[Deal], Cards] | None = None
    """Play ends early with the trick that holds the last of these cards."""

    def open(self, draft: Draft) -> None:
        deal = draft.deal
        if self.except_in is None or deal.contract != self.except_in:
            leader = deal.declarer if self.declarer_leads else None
            self.ask(draft, deal.still_in[0] if leader is None else leader)

    def is_over(self, game: Game) -> bool:
        deal = game.current
        if deal.claimed:
            return True
        if deal.trick:
            return False
        wanted = self.until_taken(deal) if self.until_taken else 0
        return not (sum(deal.hands) & wanted if wanted else deal.hands[deal.turn])

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        lawful = lawful_cards(rules_of(game), game.current, seat)
        return plays_of(lawful & game.current.exposed or lawful)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, PlayCard)
        play_card(draft, seat, action.card)

    def objection(self, game: Game, seat: int, action: Action) -> Refusal | None:
        if not isinstance(action, PlayCard):
            return None
        deal = game.current
        exposed = lawful_cards(rules_of(game), deal, seat) & deal.exposed
        if exposed and not BIT[action.card] & exposed:
            return Refusal("illegal_action", _PLAY_THE_EXPOSED.english)
        broken = broken_obligation(rules_of(game), deal, seat, action.card)
        return Refusal(broken.code, broken.detail) if broken else None

    def question(self, game: Game, seat: int) -> Words:
        deal = game.current
        legal = mask_of(play.card for play in self.legal(game, seat) if isinstance(play, PlayCard))
        if barred := cards_of(deal.hands[seat] & ~legal):
            broken = broken_obligation(rules_of(game), deal, seat, barred[0])
            return Words(broken.detail) if broken else _PLAY_THE_EXPOSED
        if not deal.trick:
            return say("Lead any card.")
        follows = deal.hands[seat] & game.rules.order.under(deal.trump).suit[deal.trick[0].card]
        return say("Play a card.") if follows else say("You cannot follow suit, so play any card.")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, PlayCard)
        deal, card = game.current, action.card
        best = winning(game.rules.order.under(deal.trump), [*deal.trick, Play(seat, card)])
        if not deal.trick:
            outcome = say("The others must follow its suit if they can.")
        elif best.seat != seat:
            outcome = say("It does not beat the {card}.", card=best.card)
        elif len(deal.trick) + 1 == len(deal.still_in):
            outcome = say("It takes the trick.")
        else:
            outcome = say("It beats the trick so far.")
        if points := worth(BIT[card], rules_of(game).worth(deal.contract, deal.trump).cards):
            outcome = say(
                "{outcome} Whoever takes it scores {points}.", outcome=outcome, points=points
            )
        return Choice(say("Play the {card}", card=card), outcome)
