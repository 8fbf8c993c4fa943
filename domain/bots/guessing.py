"""Deals that fit what a seat has seen, made from its view and from nothing else."""

from msgspec.structs import replace

from domain.bots.knowledge import SeatKnowledge
from domain.cards.deck import ALL_CARDS, BIT, Card, Cards, cards_of, mask_of
from domain.events import Event
from domain.events.base import GAME
from domain.events.deal import Dealt
from domain.events.game import GameCreated, Seat
from domain.game.creation import new_game
from domain.rules.duty import TurnToPlay
from domain.rules.rules import rules_of
from domain.rules.tricks import winning
from domain.search.kernel import slots as at
from domain.search.kernel.slots import Numbers
from domain.search.tables import Bits, zeros
from domain.state.deal import Deal
from domain.state.game import Game
from domain.time import stamp
from domain.view.game_view import View

_OUT_OF_PLAY = at.MOST_SEATS


class Guess:
    """One such deal, as `game`, and what the kernel needs to draw others."""

    def __init__(self, view: View) -> None:
        knowledge = SeatKnowledge(view)
        known = [
            knowledge.hand if n == view.you else shown for n, shown in enumerate(knowledge.shown)
        ]
        laid = mask_of(card for row in knowledge.deal.rows or () for card in row)
        unseen = cards_of(knowledge.rules.pack & ~(sum(known) | knowledge.played | laid))
        room = {n: seat.cards - known[n].bit_count() for n, seat in enumerate(view.seats)}
        room[_OUT_OF_PLAY] = len(unseen) - sum(room.values())
        anywhere = dict.fromkeys(room, ALL_CARDS)
        holders = _placed(unseen, room, anywhere)
        assert holders is not None
        game = _game(view, _hands(known, holders), laid)
        may_hold = anywhere | {
            n: ~lacks & ALL_CARDS for n, lacks in enumerate(_cards_not_held(game))
        }
        for seat in range(game.players):
            may_hold[seat] &= knowledge.unseen  # a turned card that nobody took is in no hand
        # After a revoke, there may be no deal in which everyone kept the rules.
        fitting = _placed(unseen, room, may_hold)
        self._holders, self._may_hold = (fitting, may_hold) if fitting else (holders, anywhere)
        self.game = replace(game, deal=replace(game.current, hands=_hands(known, self._holders)))
        self.is_certain = len(set(holders.values())) < 2
        # Not the log's hash, which depends on the hidden cards.
        self._luck = hash((knowledge.hand, knowledge.played, laid)) % 2**32

    def state(self, bits: Bits) -> Numbers:
        """With the unseen cards in it, but no position yet."""
        state = zeros(at.STATE_SIZE)
        state[at.SEED], state[at.UNSEEN_COUNT] = self._luck, len(self._holders)
        for number, (card, holder) in enumerate(self._holders.items()):
            state[at.UNSEEN + number], state[at.HOLDER + number] = 1 << bits.of[card], holder
        for holder, cards in self._may_hold.items():
            state[at.MAY_HOLD + holder] = bits.mask(cards)
        return state


def _hands(known: list[Cards], holders: dict[Card, int]) -> tuple[Cards, ...]:
    return tuple(
        cards | mask_of(card for card, holder in holders.items() if holder == seat)
        for seat, cards in enumerate(known)
    )


def _placed(
    cards: list[Card], room: dict[int, int], may_hold: dict[int, Cards]
) -> dict[Card, int] | None:
    """A holder for each card. One that finds no room takes the place of another, which moves on."""
    held: dict[int, list[Card]] = {holder: [] for holder in room}

    def place(card: Card, tried: set[int]) -> bool:
        able = [one for one in room if may_hold[one] & BIT[card] and one not in tried]
        for holder in able:
            if len(held[holder]) < room[holder]:
                held[holder].append(card)
                return True
        tried.update(able)
        for holder in able:
            for index, other in enumerate(held[holder]):
                if place(other, tried):
                    held[holder][index] = card
                    return True
        return False

    if not all(place(card, set()) for card in cards):
        return None
    return {card: holder for holder, its in held.items() for card in its}


def _cards_not_held(game: Game) -> list[Cards]:
    """For each seat, the cards that a duty would have made it play in place of one that it did."""
    deal, lacking = game.current, [0] * game.players
    ranking = game.rules.order.under(deal.trump)
    for number in range(1, deal.trick_number + 1):
        plays = deal.plays_of_trick(number)
        then = deal.before(number, plays[0].seat) if plays else deal
        for place, play in enumerate(plays):
            led = ranking.suit[plays[0].card] if place else 0
            beaters = ranking.beaters[winning(ranking, plays[:place]).card] if place else 0
            turn, choice = TurnToPlay(then, BIT[play.card], ranking.trumps, led, beaters), ALL_CARDS
            for obligation in rules_of(game).duty:
                demanded = obligation.cards(turn) & choice
                if demanded & turn.hand:
                    choice = demanded
                else:
                    lacking[play.seat] |= demanded
    return lacking


def _game(view: View, hands: tuple[Cards, ...], laid: Cards) -> Game:
    seen, seats = view.deal, (Seat(),) * len(hands)
    assert seen is not None
    created = GameCreated(
        "", view.ruleset, view.rules_version, view.options, seats, "private", False, False, ""
    )
    deal = Deal(
        Dealt(seen.number, seen.board, 0, seen.dealer, (None,) * len(hands)),
        hands,
        stock=(),
        turn=seen.turn,
        phase=seen.phase,
        trump=seen.trump,
        contract=seen.contract,
        declarer=seen.declarer,
        bids=tuple((seat, bid) for seat, bid in enumerate(seen.bids or ()) if bid is not None),
        doubled=seen.doubled,
        dropped=seen.dropped,
        trick=seen.trick,
        tricks=seen.history,
        laid=laid,
        out=seen.out,
        exposed=mask_of(seen.exposed),
    )
    return replace(new_game(Event(1, stamp(0), GAME, created)), deal=deal)
