"""A hand that is copied from a real table must be able to go as wrong as it did there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from domain.actions import Action, Pass, PlayCard, plays_of
from domain.events.deal import Passed
from domain.language.words import say
from domain.rules.customs.table import LeadsOutOfTurn
from domain.rules.phases.layout import layable
from domain.rules.rules import Choice, Custom, Rules, rules_of
from domain.rules.tricks import lawful_cards, play_card
from domain.state.deal import LAYOUT, PLAY
from domain.state.draft import Draft
from domain.state.game import Game


@lru_cache(maxsize=256)
def with_mistakes(rules: Rules) -> Rules:
    if rules.at_table:
        return rules
    leads = LeadsOutOfTurn(stands=True, exposed_card=False, fine=0)
    return replace(rules, customs=(*rules.customs, Mistakes(), leads), at_table=True)


class Mistakes(Custom):
    """A revoke, or a pass with a card to lay, stands and costs nothing. The audit finds it."""

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if deal.offer or seat != deal.turn:
            return ()
        if deal.phase == PLAY:
            return plays_of(deal.hands[seat] & ~lawful_cards(rules_of(game), deal, seat))
        return (Pass(),) if deal.phase == LAYOUT and deal.hands[seat] & layable(deal.laid) else ()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        if isinstance(action, PlayCard):
            play_card(draft, seat, action.card)
        else:
            draft.record_action(Passed(seat))

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        label = (
            say("Revoke with the {card}", card=action.card)
            if isinstance(action, PlayCard)
            else say("Pass")
        )
        return Choice(label, say("It breaks the rules, and the audit will say so."))
