"""What an appeal does to the rulings before it.

A ruling with no remedy of its own acts through others: it lets one stand, or overturns one. So
to overturn it is to undo that, all the way down the chain.
"""

from typing import NamedTuple

from domain.events.director import RulingMade
from domain.game.commands import MakeRuling
from domain.state.game import Game, Ruling


class Reach(NamedTuple):
    superseded: list[Ruling]
    """The one that the new ruling names comes first."""
    restored: list[Ruling]


def appealed(game: Game, dispute: int | None, supersedes: int | None = None) -> Ruling | None:
    """The ruling that is under appeal in a dispute, or in a ruling with these fields."""
    disputed = next((one.event for one in game.disputes if one.seq == dispute), None)
    return next((one for one in game.rulings if one.seq == (supersedes or disputed)), None)


def reach(game: Game, command: MakeRuling) -> Reach:
    """The rulings that this one takes out of force, and those that it brings back."""
    rulings = {one.seq: one for one in game.rulings}
    if command.supersedes is None:
        return Reach([], [])
    named = rulings[command.supersedes]
    if not (command.follows_appeals and _goes_against(command, named)):
        return Reach([named], [])
    superseded, restored, to_undo = {named.seq: named}, [], [named]
    while to_undo:
        ruling = to_undo.pop()
        made = ruling.made
        if made.remedy:
            continue
        earlier = rulings.get(made.supersedes or 0)
        if earlier and not earlier.made.remedy and not _goes_against(made, earlier):
            to_undo.append(earlier)  # it only said that again
            continue
        restored += [one for one in game.rulings if one.superseded_by == ruling.seq]
        for seq in (*made.restores, *_let_stand(game, ruling, rulings)):
            if rulings[seq].superseded_by is None and seq not in superseded:
                superseded[seq] = rulings[seq]
                to_undo.append(rulings[seq])
    # A new remedy takes the place of whatever the chain began with.
    return Reach(list(superseded.values()), [] if command.remedy else restored)


def _goes_against(later: MakeRuling | RulingMade, earlier: Ruling) -> bool:
    """With no appeal of its own to uphold, its verdict is on the same dispute again."""
    if later.dispute in (None, earlier.made.dispute):
        return later.verdict != earlier.made.verdict or later.remedy is not None
    return later.verdict == "upheld"


def _let_stand(game: Game, ruling: Ruling, rulings: dict[int, Ruling]) -> list[int]:
    """If it dismissed an appeal: the ruling appealed from, or what had replaced that by then."""
    kept = appealed(game, ruling.made.dispute) if ruling.made.verdict == "dismissed" else None
    while kept and kept.superseded_by and kept.superseded_by < ruling.seq:
        kept = rulings[kept.superseded_by]
    return [kept.seq] if kept else []
