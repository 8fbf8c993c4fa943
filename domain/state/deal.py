"""The state of one deal."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.deck import BIT, SUIT_OF, Card, Cards, Suit, mask_of
from domain.events.deal import Dealt, Robbed, Signalled, StopReason
from domain.events.table import RevokeClaimed

PLAY = "play"
LAYOUT = "layout"
REVIEW = "review"


class Play(Struct, frozen=True, gc=False):
    """A seat, and one of its cards."""

    seat: int
    card: Card


class Trick(Struct, frozen=True, gc=False):
    """A complete trick."""

    plays: tuple[Play, ...]
    winner: int

    @property
    def suit_led(self) -> Suit:
        """As it is printed on the card."""
        return SUIT_OF[self.plays[0].card]


class Offer(Struct, frozen=True, gc=False):
    """A proposal that holds the deal up until the seats `waiting` have answered."""

    kind: Literal["claim", "redeal", "raise"]
    seat: int
    amount: int
    waiting: tuple[int, ...]


class Capture(Struct, frozen=True, gc=False):
    winner: int
    leader: int
    cards: Cards


class Deal(Struct, frozen=True, gc=False):
    dealt: Dealt
    hands: tuple[Cards, ...]
    stock: tuple[Card, ...]
    """Top first. A turned card stays here until it is robbed."""
    turn: int
    phase: str = "deal"
    spoken: tuple[int, ...] = ()
    """The seats that have had their say in this phase, in order."""

    trump: Suit | None = None
    turned: tuple[Card, ...] = ()
    contract: str | None = None
    declarer: int | None = None
    challenger: int | None = None
    bids: tuple[tuple[int, int], ...] = ()
    doubled: tuple[Play, ...] = ()
    robbed: Robbed | None = None
    exchanged: tuple[tuple[int, int], ...] = ()
    dropped: tuple[int, ...] = ()
    announced: tuple[int, ...] | None = None
    discards: Cards = 0

    shown: Cards = 0
    """Cards that all have seen, and whose holder all still know."""
    open_hands: tuple[tuple[int, int], ...] = ()
    """Pairs of a seat and another seat that sees its hand."""
    signal: Signalled | None = None

    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    civil: bool = False
    laid: Cards = 0
    out: tuple[int, ...] = ()

    offer: Offer | None = None
    claimers: tuple[int, ...] = ()
    claimed: tuple[int, ...] = ()
    """The winner of each trick that a claim settled. Their cards stay in the hands."""
    stake: int = 1
    raised_in: int = 0
    """The number of the last trick before which the stake was raised."""
    conceder: int | None = None

    irregularities: tuple[int, ...] = ()
    """A seat for each lead out of turn, correction and request for a redeal."""
    exposed: Cards = 0
    revoke_claims: tuple[RevokeClaimed, ...] = ()
    counted: tuple[int, ...] = ()
    reviewed: tuple[int, ...] = ()
    """The seats that have accepted a score, even one that a claim has changed since."""
    penalties: tuple[tuple[int, ...], ...] = ()

    stopped: StopReason | Literal["thrown_in"] | None = None
    points: tuple[int, ...] | None = None
    next_dealer: int | None = None
    offences: tuple[str, ...] = ()
    """One for each of `penalties`."""

    @property
    def dealer(self) -> int:
        return self.dealt.dealer

    @property
    def eldest(self) -> int:
        return (self.dealer + 1) % len(self.hands)

    @property
    def trick_number(self) -> int:
        """Of the trick in progress, from 1."""
        return len(self.tricks) + 1

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in self.round_from(self.eldest) if seat not in self.dropped]

    @property
    def tricks_left(self) -> int:
        return 0 if self.claimed else max(map(int.bit_count, self.hands))

    @property
    def winners(self) -> list[int]:
        """The winner of each trick so far, claimed ones too."""
        return [*[trick.winner for trick in self.tricks], *self.claimed]

    @property
    def won(self) -> list[int]:
        return list(map(self.winners.count, range(len(self.hands))))

    @property
    def unplayed(self) -> Cards:
        """The cards in the hands and in the trick in progress."""
        return sum(self.hands) | mask_of(play.card for play in self.trick)

    @property
    def penalised_revokes(self) -> list[RevokeClaimed]:
        return [claim for claim in self.revoke_claims if claim.upheld and claim.remedy == "penalty"]

    def hand_as_dealt(self, seat: int) -> Cards:
        return mask_of(self.dealt.hands[seat] or ())

    def was_dealt(self, seat: int, card: Card) -> bool:
        return card in (self.dealt.hands[seat] or ())

    def none_taken(self, cards: Cards) -> bool:
        """Whether all of these are still in the hands or in the trick in progress."""
        return self.unplayed & cards == cards

    def round_from(self, first: int) -> list[int]:
        players = len(self.hands)
        return [(first + step) % players for step in range(players)]

    def plays_of_trick(self, number: int) -> tuple[Play, ...]:
        return self.tricks[number - 1].plays if number <= len(self.tricks) else self.trick

    def captures(self) -> Iterator[Capture]:
        """Who took which cards. A claimer takes all the rest, and would have led from then on."""
        for trick in self.tricks:
            yield Capture(trick.winner, trick.plays[0].seat, mask_of(p.card for p in trick.plays))
        if self.claimed:
            claimer = self.claimed[0]
            if self.trick:
                yield Capture(claimer, self.trick[0].seat, mask_of(p.card for p in self.trick))
            yield Capture(claimer, claimer, sum(self.hands))

    def before(self, trick: int, seat: int) -> Deal:
        """The position just before this seat played to that trick."""
        plays = self.plays_of_trick(trick)
        kept = plays[: [play.seat for play in plays].index(seat)]
        since = [play for done in self.tricks[trick - 1 :] for play in done.plays]
        hands = list(self.hands)
        for play in [*since, *self.trick][len(kept) :]:
            hands[play.seat] |= BIT[play.card]
        tricks = self.tricks[: trick - 1]
        return replace(self, hands=tuple(hands), trick=kept, tricks=tricks, claimed=(), turn=seat)
