"""Playing tricks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.actions import Action, PlayCard, plays_of
from domain.cards.deck import BIT, Cards
from domain.refusal import Refusal
from domain.rules.rules import Phase, rules_of
from domain.rules.tricks import broken_obligation, lawful_cards, play_card
from domain.state.deal import PLAY, Deal
from domain.state.draft import Draft
from domain.state.game import Game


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
            return Refusal("illegal_action", "Your exposed card can be played now, so play it.")
        broken = broken_obligation(rules_of(game), deal, seat, action.card)
        return Refusal(broken.code, broken.detail) if broken else None
