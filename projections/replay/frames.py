"""A game's view after every event, so that the viewer can play it with no server behind it.

A frame is what changed since the one before, as in JSON Merge Patch, with two differences: null is
a value like any other, and an object may patch a list, by its indexes.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from domain.cards.deck import cards_of
from domain.events import Event
from domain.game.aggregate import evolve
from domain.state.game import Game
from domain.view.game_view import view
from domain.view.redaction import DIRECTOR, SPECTATOR, seated, visible_cards


def frames(events: Iterable[Event], after: int = 0) -> Iterator[dict[str, Any]]:
    """One for each event past `after`, with all the hands open, and no names or hashes."""
    game = None
    before: dict[str, Any] = {}
    for event in events:
        game = evolve(game, event)
        if event.seq >= after:
            now = _frame(game)
            if event.seq > after:
                yield _changes(before, now)
            before = now


def _frame(game: Game) -> dict[str, Any]:
    shown: dict[str, Any] = msgspec.to_builtins(view(game, DIRECTOR))
    shown["deadline"] = None
    # The cards of other hands that each seat can see, and last those that a spectator can.
    shown["sees"] = None
    if (deal := game.deal) and (deal.shown or deal.open_hands):
        seats = range(game.players)
        shown["sees"] = [
            cards_of(sum(visible_cards(deal, s, viewer) for s in seats if s not in viewer.seats))
            for viewer in (*map(seated, seats), SPECTATOR)
        ]
    return shown


def _changes(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        changed = {
            k: _changes(old.get(k), v) for k, v in new.items() if k not in old or old[k] != v
        }
        return changed | dict.fromkeys(old.keys() - new.keys())
    if isinstance(old, list | tuple) and isinstance(new, list | tuple) and 0 < len(old) <= len(new):
        return {
            str(n): _changes(old[n], item) if n < len(old) else item
            for n, item in enumerate(new)
            if n >= len(old) or old[n] != item
        }
    return new
