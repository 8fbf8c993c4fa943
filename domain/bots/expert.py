"""The expert: it tries each choice on many deals that fit what its seat has seen."""

from collections.abc import Iterable
from dataclasses import replace as with_changes
from math import ceil
from typing import Any, Final

from msgspec.structs import replace

from domain import actions
from domain.actions import Action
from domain.bots import club
from domain.bots.guessing import Guess
from domain.cards.deck import SUITS, Card, Suit, mask_of
from domain.cards.ranking import ACE_HIGH
from domain.rules.contracts import worth
from domain.rules.phases.layout import Layout
from domain.rules.phases.play import Tricks
from domain.rules.rules import rules_of
from domain.search.best_play import new_memo, unit_of
from domain.search.kernel import Kernel
from domain.search.kernel import slots as at
from domain.search.kernel.slots import Numbers
from domain.search.tables import Tables, bits_for, can_express, zeros
from domain.state.deal import LAYOUT, PLAY, Play
from domain.state.game import Game
from domain.view.game_view import View

# Its strength is a count of cards, never a time, so that every machine makes the same choice.
CARDS_IN_PLAYOUTS: Final = 250_000
CARDS_IN_SEARCHES: Final = 200_000
MOST_PLAYOUTS: Final = 1500
MOST_SEARCHES: Final = 60
MOST_TRICKS_SEARCHED: Final = 9
_ENOUGH_SEARCHES: Final = 30
_FOR_MOST_TRICKS: Final = 2
_EDGE_OF_NAMING_TRUMPS: Final = 1.5
_THOUGHT_ABOUT = (
    actions.PlayCard | actions.ChooseContract | actions.CallTrump | actions.Double | actions.Bid
)


def has_to_think(view: View) -> bool:
    """Otherwise it does as `club` does."""
    return len(view.legal) > 1 and isinstance(view.legal[0], _THOUGHT_ABOUT)


def choose(view: View, kernel: Kernel, effort: float = 1.0) -> Action:
    """`effort` scales the cards that it tries."""
    usual = club.choose(view)
    if not has_to_think(view) or not isinstance(usual, _THOUGHT_ABOUT):
        return usual
    assert view.you is not None
    trials = _Trials(Guess(view), view.you, kernel, effort)
    match usual:
        case actions.PlayCard():
            plays = {play.card: play for play in _offered(view, actions.PlayCard)}
            merits = trials.of_cards(list(plays))
            return plays[max(plays, key=lambda card: (merits[card], card == usual.card))]
        case actions.ChooseContract():
            offered = _offered(view, actions.ChooseContract)
            return max(offered, key=lambda choice: trials.of_contract(choice.contract))
        case actions.CallTrump():
            return max(_offered(view, actions.CallTrump), key=lambda c: trials.of_trump(c.suit))
        case actions.Double():
            plain, held = trials.of_doubling(()), _offered(view, actions.Double)[-1].cards
            return actions.Double(tuple(c for c in held if trials.of_doubling([c]) > plain))
    near = [
        b for b in _offered(view, actions.Bid) if not b.tricks or abs(b.tricks - usual.tricks) < 3
    ]
    return max(near, key=lambda bid: trials.of_bid(bid.tricks))


def _offered[A](view: View, kind: type[A]) -> list[A]:
    return [action for action in view.legal if isinstance(action, kind)]


class _Trials:
    """What each choice gains the seat's side, on average. All meet the same deals."""

    def __init__(self, guess: Guess, seat: int, kernel: Kernel, effort: float) -> None:
        self._effort = effort
        self._guess, self._seat, self._kernel = guess, seat, kernel
        self._rules, self._deal = rules_of(guess.game), guess.game.current
        self._ours = self._rules.side_of(seat)
        is_race = self._rules.any_number_claimable and self._rules.ending.target
        self._decider = self._rules.hand_size // 2 if is_race and not self._deal.bids else None
        """How many tricks a side has before the one that gives it most."""

    def of_cards(self, cards: list[Card]) -> dict[Card, float]:
        game = self._guess.game
        if self._deal.phase == LAYOUT:
            return dict(zip(cards, self._laid_out(game, cards), strict=True))
        merits = self._played_out(game, cards)
        # Searching supposes that all the others play as one, which is true only of two sides.
        is_duel = len({self._rules.sides[seat] for seat in self._deal.still_in}) == 2
        is_near_the_end = self._deal.tricks_left <= MOST_TRICKS_SEARCHED
        if is_duel and is_near_the_end and can_express(game, "tricks"):
            merits = [a + b for a, b in zip(merits, self._searched(game, cards), strict=True)]
        return dict(zip(cards, merits, strict=True))

    def of_contract(self, name: str) -> float:
        """Beyond an even share, since each contract has to be played some time."""
        rules, share = self._rules, len(self._ours) / len(self._rules.sides)
        if any(isinstance(phase, Layout) and phase.contract == name for phase in rules.phases):
            game = self._game_with(contract=name, turn=self._seat)
            return self._laid_out(game, [])[0] - share * sum(self._prizes(game))
        contract = rules.worth(name, None)
        tricks = rules.hand_size + 1 - contract.from_trick
        even = share * (worth(rules.pack, contract.cards) + contract.trick * tricks)
        if contract.trick <= 0:
            return self._from_the_lead(contract=name) - even
        best = max(self._from_the_lead(contract=name, trump=suit) for suit in SUITS)
        return best - even - _EDGE_OF_NAMING_TRUMPS * contract.trick

    def of_trump(self, suit: Suit | None) -> float:
        return self._from_the_lead(trump=suit)

    def of_doubling(self, cards: Iterable[Card]) -> float:
        return self._from_the_lead(doubled=tuple(Play(self._seat, card) for card in cards))

    def of_bid(self, tricks: int) -> float:
        players = len(self._rules.sides)
        usual = (self._rules.hand_size - tricks + 1) // (players - 1)
        bids = dict.fromkeys(range(players), usual) | dict(self._deal.bids) | {self._seat: tricks}
        return self._from_the_lead(bids=tuple(bids.items())) - tricks  # as if it had failed

    def _game_with(self, **changes: Any) -> Game:
        return replace(self._guess.game, deal=replace(self._deal, **changes))

    def _from_the_lead(self, **changes: Any) -> float:
        phase = self._rules.phase_named[PLAY]
        assert isinstance(phase, Tricks)
        leader = self._deal.declarer if phase.declarer_leads else self._deal.still_in[0]
        return self._played_out(self._game_with(turn=leader, **changes), [])[0]

    def _set_up(self, game: Game) -> tuple[Tables, Numbers]:
        rules, deal = self._rules, game.current
        tables = Tables(game, self._seat, unit_of(game))
        state = self._guess.state(tables.bits)
        tables.set_position(state, game)
        wanted = 0 if tables.words[at.DUCKING] else rules.hand_size
        for seat, won in enumerate(deal.won):
            state[at.WANTED + seat] = dict(deal.bids).get(seat, wanted) - won
        return tables, state

    def _deals(self, choices: int) -> int:
        cards = sum(self._deal.hands).bit_count() * (choices or len(SUITS))
        return ceil(self._effort * min(CARDS_IN_PLAYOUTS / cards, MOST_PLAYOUTS))

    def _played_out(self, game: Game, cards: list[Card]) -> list[float]:
        (tables, state), totals, deals = (
            self._set_up(game),
            zeros(at.CARDS),
            self._deals(len(cards)),
        )
        if self._decider is not None:
            tables.words[at.STEP + self._decider] += _FOR_MOST_TRICKS
        firsts = tables.bits.mask(mask_of(cards))
        self._kernel.play_tricks(tables.words, state, firsts, deals, totals)
        return [totals[slot] / deals for slot in [tables.bits.of[card] for card in cards] or [0]]

    def _searched(self, game: Game, cards: list[Card]) -> list[float]:
        (tables, state), memo, gain = self._set_up(game), new_memo(8192), 0
        state[at.BUDGET] = ceil(self._effort * CARDS_IN_SEARCHES)
        rows: list[list[int]] = []
        for _ in range(1 if self._guess.is_certain else ceil(self._effort * MOST_SEARCHES)):
            self._kernel.redeal(state)
            row = [
                gain := self._kernel.solve(
                    tables.words, state, memo, 1 << tables.bits.of[card], gain
                )
                for card in cards
            ]
            if state[at.BUDGET] < 0:
                break
            rows.append(row)
        if self._decider is not None:
            short = self._decider - state[at.ROOT + at.WON]
            rows = [[more + _FOR_MOST_TRICKS * (more > short) for more in row] for row in rows]
        # A few searches count for less than the playouts, and many for twice as much.
        weight = 2 / (1 if self._guess.is_certain else max(len(rows), _ENOUGH_SEARCHES))
        return [weight * sum(row[n] for row in rows) for n in range(len(cards))]

    def _laid_out(self, game: Game, cards: list[Card]) -> list[float]:
        deal, bits = game.current, bits_for(ACE_HIGH, None)
        state, totals, deals = self._guess.state(bits), zeros(at.CARDS), self._deals(len(cards))
        for seat, hand in enumerate(deal.hands):
            state[at.HANDS + seat], state[at.WANTED + seat] = hand, seat in self._ours
        for place, prize in enumerate(self._prizes(game)[len(deal.out) :]):
            state[at.PRIZES + place] = prize
        state[at.ROOT + at.TURN], state[at.ROOT + at.TABLE] = deal.turn, deal.laid
        self._kernel.play_layout(state, mask_of(cards), deals, totals)
        return [totals[slot] / deals for slot in [bits.of[card] for card in cards] or [0]]

    def _prizes(self, game: Game) -> list[int]:
        """By place, as the ruleset scores a layout in which each plays alone."""
        seats = tuple(range(game.players))
        deal, rules = replace(game.current, out=seats[:-1]), with_changes(self._rules, sides=seats)
        return list(rules.score(replace(game, deal=deal, rules=rules)))
