"""How much of a table may be shown with all the hands open, while others play on."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.events import Event
from domain.events.deal import DealScored, Dealt
from domain.events.director import ForfeitUndone
from domain.events.game import GameEnded, GameReleased
from domain.events.table import DealThrownIn
from domain.game.aggregate import evolve
from domain.state.game import Game
from domain.state.results import Official, official, with_later_rulings
from domain.time import millis


class Mark(NamedTuple):
    """A point of a log."""

    seq: int
    hash: bytes


class PastDeal(NamedTuple):
    cards: tuple[int, int]
    """Its board and redeals. In duplicate, deals that agree in both have the same cards."""
    last: Mark
    over_at: int
    game: Game
    """As it was at `last`, less the cards."""


class Progress(Struct):
    """The deals that one table has behind it."""

    head: Mark = Mark(0, b"")
    past: list[PastDeal] = []
    playing: tuple[int, int] | None = None
    dealt: int = 0
    game: Game | None = None
    ended_at: int | None = None
    thrown_in: set[tuple[int, int]] = set()
    released_at: float = math.inf

    def add(self, event: Event, event_hash: bytes) -> None:
        data, here = event.data, Mark(event.seq, event_hash)
        self.game = evolve(self.game, event)
        if isinstance(data, DealThrownIn) and self.playing:
            self.thrown_in.add(self.playing)
        elif isinstance(data, GameReleased):
            self.released_at = millis(event.at)
        elif isinstance(data, ForfeitUndone):
            self.ended_at, self.released_at = None, math.inf
        if isinstance(data, Dealt | DealScored | GameEnded):
            at, last = millis(event.at), self.head if isinstance(data, Dealt) else here
            # A new deal changes no score, so this serves for the event before it too.
            game = replace(self.game, deal=None)
            if self.playing:
                self.past.append(PastDeal(self.playing, last, at, game))
            elif self.past and self.past[-1].over_at == at:
                self.past[-1] = self.past[-1]._replace(last=last, game=game)
            self.playing = None
            if isinstance(data, Dealt):
                self.playing, self.dealt = (data.board, data.redeals), data.number
            elif isinstance(data, GameEnded):
                self.ended_at = at
        self.head = here

    def open_from(self, deal: PastDeal) -> float:
        """Hands that were thrown in stay hidden until the game is released."""
        return self.released_at if deal.cards in self.thrown_in else deal.over_at

    def safe_from(self, cards: tuple[int, int]) -> float:
        """Since when this table can no longer be dealt those cards, be playing or hiding them."""
        for place, deal in enumerate(self.past):
            if deal.cards == cards:
                return self.open_from(deal)
            if deal.cards > cards:
                return self.past[place - 1].over_at
        if self.playing and self.playing > cards:
            return self.past[-1].over_at
        return math.inf if self.ended_at is None else self.ended_at


def official_on_air(now: Game, deals: Sequence[PastDeal], *, shows_end: bool) -> Official:
    """The scores of the open deals. A ruling on one of those waits for no delay."""
    if shows_end:
        return official(now)
    if deals:
        return official(with_later_rulings(deals[-1].game, now))
    unplayed = replace(now, scores=(0,) * now.players, sheet=(), ended=None)
    return official(with_later_rulings(unplayed, now))


def safe_at_every_table(tables: Sequence[Progress], cards: tuple[int, int]) -> float:
    return max(table.safe_from(cards) for table in tables)


def open_deals(past: Iterable[tuple[PastDeal, float]], until: int) -> list[PastDeal]:
    """Of deals with the time when each was over everywhere, those up to the first that is shut."""
    found = []
    for deal, over_at in past:
        if over_at > until:
            break
        found.append(deal)
    return found
