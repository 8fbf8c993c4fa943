"""The events of one command, while they are being decided."""

from domain.cards import shuffle
from domain.cards.deck import Card, Cards
from domain.events import Event, EventData
from domain.events.base import GAME, Actor
from domain.state.deal import Deal
from domain.state.folding import advance
from domain.state.game import Game
from domain.time import Stamp


class Draft:
    """Each event is folded in at once, so the next rule sees the game as it then stands."""

    __slots__ = ("at", "by", "events", "game")

    def __init__(self, game: Game, at: Stamp, by: Actor) -> None:
        self.game = game
        # Nodes' clocks differ a little, and a think time must not be negative.
        self.at = max(at, game.at)
        self.by = by
        self.events: list[Event] = []

    @property
    def deal(self) -> Deal:
        return self.game.current

    @property
    def secret(self) -> str:
        assert self.game.created.secret is not None
        return self.game.new_secret or self.game.created.secret

    def record_action(self, data: EventData) -> None:
        """Add what the command's author did."""
        self._add(self.by, data)

    def record(self, data: EventData) -> None:
        """Add what follows by the rules."""
        self._add(GAME, data)

    def salt(self) -> str:
        """The salt of the next event."""
        return shuffle.salt(self.secret, self.game.id, self.game.seq + 1)

    def shuffled(
        self, pack: Cards, purpose: shuffle.Purpose, board: int = 0, redeals: int = 0
    ) -> list[Card]:
        return shuffle.shuffled(pack, self.secret, self.game.entropy, purpose, board, redeals)

    def _add(self, by: Actor, data: EventData) -> None:
        event = Event(self.game.seq + 1, self.at, by, data)
        self.game = advance(self.game, event)
        self.events.append(event)
