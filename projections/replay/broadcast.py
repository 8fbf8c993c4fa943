"""How much of a table may be shown with all the hands open, while others play on."""

import math
from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple

from msgspec import Struct

from domain.events import Event
from domain.events.deal import Anted, DealScored, Dealt
from domain.events.director import ForfeitUndone
from domain.events.game import GameCreated, GameEnded, GameReleased, PoolShared
from domain.events.table import DealThrownIn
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
    scores: tuple[int, ...]


class Progress(Struct):
    """The deals that one table has behind it."""

    head: Mark = Mark(0, b"")
    past: list[PastDeal] = []
    playing: tuple[int, int] | None = None
    dealt: int = 0
    scores: tuple[int, ...] = ()
    ended_at: int | None = None
    thrown_in: set[tuple[int, int]] = set()
    released_at: float = math.inf

    def add(self, event: Event, event_hash: bytes) -> None:
        data, here = event.data, Mark(event.seq, event_hash)
        if isinstance(data, GameCreated):
            self.scores = (0,) * len(data.seats)
        elif isinstance(data, Anted | DealScored | PoolShared):
            self.scores = tuple(map(add, self.scores, data.points, strict=True))
        elif isinstance(data, DealThrownIn) and self.playing:
            self.thrown_in.add(self.playing)
        elif isinstance(data, GameReleased):
            self.released_at = millis(event.at)
        elif isinstance(data, ForfeitUndone):
            self.ended_at, self.released_at = None, math.inf
        if isinstance(data, Dealt | DealScored | GameEnded):
            at, last = millis(event.at), self.head if isinstance(data, Dealt) else here
            if self.playing:
                self.past.append(PastDeal(self.playing, last, at, self.scores))
            elif self.past and self.past[-1].over_at == at:
                self.past[-1] = self.past[-1]._replace(last=last, scores=self.scores)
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


def over_everywhere(tables: Sequence[Progress], cards: tuple[int, int]) -> float:
    return max(table.safe_from(cards) for table in tables)


def open_deals(past: Iterable[tuple[PastDeal, float]], until: int) -> list[PastDeal]:
    """Of deals with the time when each was over everywhere, those up to the first that is shut."""
    found = []
    for deal, over_at in past:
        if over_at > until:
            break
        found.append(deal)
    return found
