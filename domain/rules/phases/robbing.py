"""Robbing: taking the turned card, and discarding as many cards as were taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from domain.actions import Action, Discard, Pass, Rob
from domain.cards.deck import BIT, Card, cards_of
from domain.events.deal import CardsDrawn, CardsShown, Discarded, Passed, Robbed
from domain.language.words import Words, say, say_count
from domain.rules.rules import Choice, Phase
from domain.state.deal import Deal
from domain.state.draft import Draft
from domain.state.game import Game


def robbing(
    *, turned: str = "A", holder: bool = False, run: bool = False, unseen: int = 0
) -> tuple[Phase, ...]:
    return Robbing(turned, holder, run, unseen), Discarding()


@dataclass(frozen=True)
class Robbing(Phase):
    name = "rob"
    turned: str
    """The ranks that give the dealer the right, when one is turned."""
    holder: bool
    """Otherwise the holder of the ace of trumps has it."""
    run: bool
    """The trumps that lie next in the stock come too."""
    unseen: int
    """So many cards under the turned one come too, face down."""

    def open(self, draft: Draft) -> None:
        if self._is_dealers(draft.deal):
            self.ask(draft, draft.deal.dealer)
        elif self.holder:
            # Everyone is asked, or the question itself would tell who holds the ace.
            self.ask(draft, draft.deal.eldest)

    def is_over(self, game: Game) -> bool:
        deal = game.current
        asked = 1 if self._is_dealers(deal) else game.players
        return deal.robbed is not None or len(deal.spoken) == asked

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        entitled = self._is_dealers(deal) or deal.hands[seat] & BIT[_ace(deal)]
        return (Rob(), Pass()) if entitled else (Pass(),)

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        if isinstance(action, Pass):
            draft.record_action(Passed(seat))
            return
        deal = draft.deal
        turned, *under = deal.stock
        run, left = [], None
        if self.run:
            trumps = draft.game.rules.order.under(deal.trump).trumps
            run = list(takewhile(lambda card: BIT[card] & trumps, under))
            left = under[len(run)] if len(run) < len(under) else None
        draft.record_action(Robbed(seat, (turned, *run), left))
        if not self._is_dealers(deal):
            draft.record(CardsShown(seat, (_ace(deal),)))
        if drawn := tuple(under[: self.unseen]):
            draft.record(CardsDrawn(seat, len(drawn), drawn, draft.salt()))

    def _is_dealers(self, deal: Deal) -> bool:
        return deal.turned[0][0] in self.turned

    def question(self, game: Game, seat: int) -> Words:
        if Rob() in self.legal(game, seat):
            return say(
                "You may rob the turned card, the {card}. Will you?", card=game.current.turned[0]
            )
        return say(
            "Only the ace of trumps may rob. All are asked, so that the asking tells nothing."
        )

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if isinstance(action, Pass):
            return Choice(say("Pass"), say("You play the cards that you have."))
        outcome = say("You take the turned card and any that come with it, and discard as many.")
        return Choice(say("Rob"), outcome)


class Discarding(Phase):
    name = "discard"

    def open(self, draft: Draft) -> None:
        if draft.deal.robbed:
            self.ask(draft, draft.deal.robbed.seat)

    def is_over(self, game: Game) -> bool:
        return game.current.hands[game.current.turn].bit_count() == game.rules.hand_size

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return [Discard(card) for card in cards_of(game.current.hands[seat])]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, Discard)
        draft.record_action(Discarded(seat, action.card, draft.salt()))

    def question(self, game: Game, seat: int) -> Words:
        surplus = game.current.hands[seat].bit_count() - game.rules.hand_size
        return say_count("Discard {n} card.", "Discard {n} cards.", surplus)

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, Discard)
        label = say("Discard the {card}", card=action.card)
        return Choice(label, say("It goes face down, and is out of the deal."))


def _ace(deal: Deal) -> Card:
    return f"A{deal.trump}"
