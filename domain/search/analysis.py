"""What each card of a deal cost, against best play with all cards open."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from domain.cards.deck import Card, cards_of, mask_of
from domain.events import Event
from domain.events.deal import CardPlayed
from domain.game.aggregate import evolve
from domain.search.best_play import BestPlay, lawful_now, unit_of
from domain.search.tables import Unit
from domain.state.deal import PLAY
from domain.state.game import Game


class PlayCost(Struct):
    """The card played at `seq`. Its seat's side plays for it, and every other seat against."""

    seq: int
    seat: int
    card: Card
    cost: Annotated[
        int | None,
        Meta(description="What it gave up. Null when not solved, in a layout, or if unlawful."),
    ] = None
    best: Annotated[list[Card], Meta(description="The cards that cost 0.")] = []
    worth: Annotated[
        int | None, Meta(description="What the side could be sure of in the deal, before the card.")
    ] = None


class Analysis(Struct):
    """A deal's cards, in the order played."""

    deal: int
    unit: Annotated[Unit, Meta(description="Of `cost` and `worth`.")]
    plays: list[PlayCost]


def analyse(events: Sequence[Event], deal: int, search_with: Callable[[int], BestPlay]) -> Analysis:
    """`search_with(n)` gives a search that has one of n shares of the budget."""
    game, played = evolve(None, events[0]), []
    unit: Unit = "points"
    for event in events[1:]:
        if game.deal and game.deal.dealt.number == deal:
            unit = unit_of(game)
            if isinstance(data := event.data, CardPlayed):
                played.append((game, PlayCost(event.seq, data.seat, data.card)))
        game = evolve(game, event)
    sides = game.rules.sides
    for side in set(sides):
        search = search_with(len(set(sides)))
        # From the end: each search helps the next, and the budget runs out at the hardest.
        for before, play in reversed(played):
            now = before.current
            if sides[play.seat] == side and now.phase == PLAY and now.turn == play.seat:
                _price(play, before, search.values(before, play.seat, unit))
    return Analysis(deal, unit, [play for _, play in played])


def _price(play: PlayCost, game: Game, values: dict[Card, int] | None) -> None:
    if values:
        play.worth = most = max(values.values())
        play.best = cards_of(mask_of(card for card, value in values.items() if value == most))
        play.cost = most - values[play.card] if play.card in values else None
    elif lawful_now(game) == [play.card]:
        play.cost, play.best = 0, [play.card]
