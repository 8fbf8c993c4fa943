"""Whose cards fit the hands that they could not see better than honest play does.

Each choice near the end of a deal is judged with open cards: in the real deal, and in others that
the player could not have told from it. An honest choice is best in the real one no more often.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean, pvariance
from typing import Final, NamedTuple

import msgspec

from domain.bots.guessing import Guess
from domain.cards.deck import Card
from domain.events import Event
from domain.events.deal import CardPlayed
from domain.game.aggregate import evolve
from domain.search.best_play import lawful_now, new_memo, unit_of
from domain.search.kernel import Kernel
from domain.search.kernel import slots as at
from domain.search.tables import Tables
from domain.state.deal import PLAY
from domain.state.game import Game
from domain.view.game_view import view
from domain.view.redaction import seated
from projections.records.export_check import verified_games

MOST_TRICKS: Final = 6
OTHER_DEALS: Final = 9
SHUFFLES: Final = 4
"""One round of swaps would leave a deal too like the last."""
CARDS_A_CHOICE: Final = 2_000_000
FLAGGED_FROM: Final = 3.0
LEAST_DECISIONS: Final = 30
"""With fewer, the score is too far from normally distributed to flag anyone."""


class Screened(NamedTuple):
    player: str
    name: str | None
    decisions: int
    """Those in which the hidden cards mattered."""
    score: float
    """In standard deviations above chance."""
    flagged: bool


@dataclass
class Evidence:
    decisions: int = 0
    surplus: float = 0.0
    variance: float = 0.0

    def add(self, found: list[float]) -> None:
        """In the real deal first. For an honest player, any of them might as well be it."""
        if len(set(found)) > 1:
            self.decisions += 1
            self.surplus += found[0] - fmean(found)
            self.variance += pvariance(found)

    @property
    def score(self) -> float:
        return round(self.surplus / self.variance**0.5, 2) if self.decisions else 0.0

    @property
    def is_flagged(self) -> bool:
        return self.decisions >= LEAST_DECISIONS and self.score >= FLAGGED_FROM


def screen(export: Iterable[bytes], kernel: Kernel) -> list[Screened]:
    """The highest score first. Raises Unreadable."""
    evidence: dict[str, Evidence] = {}
    names: dict[str, str] = {}
    for record, its_names in verified_games(export):
        names |= its_names
        for game, player, card in _plays(msgspec.convert(record.events, list[Event])):
            evidence.setdefault(player, Evidence()).add(
                fits(game, card, kernel, game.seats_of(player))
            )
    rows = (
        Screened(player, names.get(player), its.decisions, its.score, its.is_flagged)
        for player, its in evidence.items()
    )
    return sorted(rows, key=lambda row: (-row.score, row.player))


def fits(game: Game, card: Card, kernel: Kernel, held: Iterable[int] = ()) -> list[float]:
    """Whether the card is best, less the chance that any card is: in the real deal, then in others.

    Empty if the choice is not judged. `held` are the player's other seats.
    """
    deal, seat = game.current, game.current.turn
    if deal.phase != PLAY or deal.tricks_left > MOST_TRICKS:
        return []
    cards = lawful_now(game)
    if len(cards) < 2 or card not in cards:
        return []
    guess = Guess(view(game, seated(seat, *held), seat))
    tables, memo = Tables(game, seat, unit_of(game)), new_memo(2048)
    real, other = guess.state(tables.bits), guess.state(tables.bits)
    tables.set_position(real, game)
    tables.set_position(other, guess.game)
    real[at.BUDGET] = other[at.BUDGET] = CARDS_A_CHOICE
    found, gain = [], 0
    for state in (real, *[other] * OTHER_DEALS):
        for _ in range(SHUFFLES if state is other else 0):
            kernel.redeal(state)
        gains = {}
        for one in cards:
            first = 1 << tables.bits.of[one]
            gains[one] = gain = kernel.solve(tables.words, state, memo, first, gain)
        best = [one for one in cards if gains[one] == max(gains.values())]
        found.append((card in best) - len(best) / len(cards))
    return found if min(real[at.BUDGET], other[at.BUDGET]) >= 0 else []


def _plays(events: list[Event]) -> Iterator[tuple[Game, str, Card]]:
    """Those that a player chose, in turn: not a bot's, nor the clock's."""
    game = evolve(None, events[0])
    for event in events[1:]:
        data, by = event.data, event.by
        if isinstance(data, CardPlayed) and by.type == "player" and data.seat == game.current.turn:
            yield game, by.id or "", data.card
        game = evolve(game, event)
