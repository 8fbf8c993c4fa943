"""The steps of games for a pool: anteing, staying or dropping, and flushes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.actions import Action, Drop, Stay
from domain.cards.deck import SUITS, Cards, Suit, cards_of, mask_of, of_suit, subsets
from domain.events.deal import Anted, CardsDrawn, CardsShown, DealStopped, Dropped, Stayed
from domain.language.words import Words, say
from domain.rules.rules import Choice, Phase, rules_of
from domain.state.draft import Draft
from domain.state.game import Game


@dataclass(frozen=True)
class Ante(Phase):
    amount: int
    due: Callable[[Game, int], bool] = lambda game, seat: True

    def open(self, draft: Draft) -> None:
        game = draft.game
        points = tuple(-self.amount * self.due(game, seat) for seat in range(game.players))
        if any(points) and not draft.deal.dealt.redeals:
            draft.record(Anted(points, game.pool - sum(points)))


class Exchanging(Phase):
    name = "exchange"

    def open(self, draft: Draft) -> None:
        self.ask(draft, draft.deal.eldest)

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        stays = [Stay(cards) for cards in subsets(deal.hands[seat], most=len(deal.stock) - 1)]
        return stays if len(deal.still_in) == 1 else [*stays, Drop()]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        if isinstance(action, Stay):
            count = len(action.cards)
            draft.record_action(Stayed(seat, count, action.cards, draft.salt() if count else None))
            if count:
                draft.record(CardsDrawn(seat, count, draft.deal.stock[1 : 1 + count], draft.salt()))
        else:
            draft.record_action(Dropped(seat))
        if self.is_over(draft.game) and len(draft.deal.still_in) == 1:
            draft.record(DealStopped("unopposed"))

    def question(self, game: Game, seat: int) -> Words:
        if len(game.current.still_in) == 1:
            return say("All the others have dropped, so the pool is yours if you stay.")
        return say(
            "Will you stay in for the pool of {pool}, and change any cards, or drop?",
            pool=game.pool,
        )

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if not isinstance(action, Stay):
            return Choice(
                say("Drop"), say("You sit this deal out, and neither win nor pay any more.")
            )
        if len(game.current.still_in) == 1:
            outcome = say("You take the pool, and no card is played.")
        else:
            # Nobody has a trick yet, so the deal as it stands scores the forfeit.
            forfeit = -rules_of(game).score(game)[seat]
            outcome = say("Tricks win the pool. If you take none, you pay {cost}.", cost=forfeit)
        if action.cards:
            return Choice(say("Stay, and change {cards}", cards=action.cards), outcome)
        return Choice(say("Stay with these cards"), outcome)


def flush_suit(game: Game, hand: Cards) -> Suit | None:
    """The suit of a hand that has only one. A top trump, such as Pamphile, goes with any."""
    rest = hand & ~mask_of(game.rules.order.top_trumps)
    return next((suit for suit in SUITS if rest and not rest & ~of_suit(suit)), None)


class JudgingFlushes(Phase):
    """A flush wins before any card is played."""

    def open(self, draft: Draft) -> None:
        if _show_flushes(draft, draft.deal.hands):
            draft.record(DealStopped("flush"))


class ShowingFlushes(Phase):
    """After the play, whoever was dealt a flush shows it."""

    def open(self, draft: Draft) -> None:
        _show_flushes(draft, [draft.deal.hand_as_dealt(n) for n in range(draft.game.players)])


def _show_flushes(draft: Draft, hands: Sequence[Cards]) -> bool:
    holders = [seat for seat in draft.deal.still_in if flush_suit(draft.game, hands[seat])]
    for seat in holders:
        draft.record(CardsShown(seat, tuple(cards_of(hands[seat]))))
    return bool(holders)
