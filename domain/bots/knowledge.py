"""What a seat can work out from its view: which cards are gone, and who may hold the rest."""

from domain.cards.deck import BIT, Card, Cards, Suit, cards_of, mask_of
from domain.rules.contracts import Contract
from domain.rulesets import find_ruleset
from domain.state.deal import Play
from domain.view.game_view import View


class SeatKnowledge:
    def __init__(self, view: View, *, trump: Suit | None = None) -> None:
        """`trump` supposes a suit that has yet to be called."""
        assert view.deal is not None
        assert view.you is not None
        self.view, self.deal, self.seat = view, view.deal, view.you
        self.rules = find_ruleset(view.ruleset, view.rules_version).rules_for(view.options)
        self.ranking = self.rules.order.under(trump or self.deal.trump)
        self.hand = mask_of(view.hand or ())
        self.shown = [mask_of(seat.shown) for seat in view.seats]
        self.void = [0] * len(view.seats)
        self.played = 0
        for plays in (*(trick.plays for trick in self.deal.history), self.deal.trick):
            self._note(plays)
        turned = BIT[self.deal.turned] if self.deal.turned and not self.deal.robbed else 0
        self.unseen = self.rules.pack & ~(self.hand | self.played | turned | sum(self.shown))
        self.outstanding = self.unseen | sum(self.shown)
        """Every card that another seat may still play."""
        held = sum(seat.cards for seat in view.seats) - self.hand.bit_count()
        self.share_in_play = min(1.0, held / (self.outstanding.bit_count() or 1))

    @property
    def contract(self) -> Contract:
        return self.rules.worth(self.deal.contract, self.deal.trump)

    def is_partner(self, seat: int) -> bool:
        return self.rules.sides[seat] == self.rules.sides[self.seat]

    def still_to_play(self) -> list[int]:
        """The seats that play to this trick after this one."""
        done = {self.seat, *self.deal.dropped, *(play.seat for play in self.deal.trick)}
        return [seat for seat in range(len(self.shown)) if seat not in done]

    def chance_of_holding(self, seat: int, cards: Cards) -> float:
        """That this other seat holds at least one of these cards."""
        if self.shown[seat] & cards:
            return 1.0
        possible = self.unseen & ~self.void[seat]
        hidden = self.view.seats[seat].cards - self.shown[seat].bit_count()
        missing = 1 - min(1.0, hidden / (possible.bit_count() or 1))
        return 1 - missing ** (possible & cards).bit_count()

    def above(self, card: Card) -> Cards:
        """The outstanding cards of its own suit that beat it."""
        return self.outstanding & self.ranking.suit[card] & self.ranking.beaters[card]

    def below(self, card: Card) -> Cards:
        return self.outstanding & self.ranking.suit[card] & ~self.ranking.beaters[card]

    def length(self, card: Card) -> int:
        return (self.hand & self.ranking.suit[card]).bit_count()

    def power(self, card: Card) -> float:
        """Roughly the chance that this card of the hand takes a trick, sooner or later."""
        return self._power(card, self.above(card).bit_count())

    def expected_tricks(self) -> float:
        """The hand's share of the tricks, by its power against all that is outstanding."""
        live, trumps = self.hand | self.outstanding, self.ranking.trumps
        own = sum(map(self.power, cards_of(self.hand & trumps)))
        own += self._total_power(self.hand & ~trumps, live)
        # The more of the trumps this hand has, the less the others' plain cards are worth.
        unruffed = 1 - ((self.hand & trumps).bit_count() / ((live & trumps).bit_count() or 1)) ** 2
        others = self._total_power(self.outstanding & trumps, live)
        others += unruffed * self._total_power(self.outstanding & ~trumps, live)
        return self.hand.bit_count() * own / (own + others * self.share_in_play)

    def _total_power(self, cards: Cards, live: Cards) -> float:
        suit, beaters = self.ranking.suit, self.ranking.beaters
        return sum(
            self._power(c, (live & suit[c] & beaters[c]).bit_count()) for c in cards_of(cards)
        )

    def _power(self, card: Card, higher: int) -> float:
        threats = higher * self.share_in_play
        if BIT[card] & self.ranking.trumps:
            return 0.3 + 0.7 * float(0.7**threats)
        return (0.5 if self.ranking.trumps else 1.0) * float(0.6**threats * self.share_in_play**0.5)

    def _note(self, plays: tuple[Play, ...]) -> None:
        for play in plays:
            led = self.ranking.suit[plays[0].card]
            self.played |= BIT[play.card]
            if not BIT[play.card] & led:
                self.void[play.seat] |= led
