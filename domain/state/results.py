"""Places, and the official result: the table's, as the rulings in force change it.

Whatever shows a score takes it from `official`.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.events.base import PerSeat
from domain.events.director import (
    AdjustScore,
    AverageDeal,
    GivePenalty,
    Remedy,
    SetResult,
    VoidGame,
)
from domain.state.game import Game, SheetRow

type EndingReason = Literal[
    "played_out", "resigned", "left", "forfeit", "revoke", "void", "set_by_director"
]


class Result(Struct, frozen=True):
    """Partners each show their side's score and place. Equal scores share a place."""

    scores: PerSeat
    places: PerSeat


class GameEnding(Struct, frozen=True, omit_defaults=True):
    """Why the sides are placed as they are."""

    reason: EndingReason
    seats: Annotated[
        tuple[int, ...],
        Meta(description="Those placed last for that reason, whatever they scored."),
    ]
    also_left: Annotated[
        tuple[int, ...], Meta(description="With another `reason`: those placed last for leaving.")
    ] = ()


class Official(Struct, frozen=True):
    """The lobby stores this shape, so it may only grow."""

    scores: tuple[int, ...]
    """The running totals. In a void game nobody has any points."""
    result: Result | None
    """None for a game that is unfinished, called off or void."""
    ending: GameEnding | None
    """None for a game that is unfinished or called off."""


def official(game: Game) -> Official:
    """The scores after the rulings in force, and at the end the places and the reason for them."""
    scores, ending = _ruled_scores(game), _ending(game)
    if ending is None:
        return Official(scores, None, None)
    if ending.reason == "void":
        return Official((0,) * game.players, None, ending)
    placed = places(sides_at_the_end(game), scores, ending.seats + ending.also_left)
    return Official(scores, Result(scores, placed), ending)


def with_later_rulings(then: Game, now: Game) -> Game:
    """The game at a point before its end, with the rulings that tell nothing of the play since."""
    if not now.rulings:
        return then
    last_scored = then.sheet[-1].number if then.sheet else 0

    def looks_ahead(remedy: Remedy | None) -> bool:
        # The other remedies change only the rows that the sheet has.
        if isinstance(remedy, GivePenalty):
            return (remedy.deal or 0) > last_scored
        return isinstance(remedy, SetResult)

    return replace(then, rulings=tuple(r for r in now.rulings if not looks_ahead(r.made.remedy)))


def places(sides: Sequence[int], scores: Sequence[int], losers: Sequence[int]) -> tuple[int, ...]:
    lost = {sides[seat] for seat in losers}
    standing = {
        side: (0, 0) if side in lost else (1, score)
        for side, score in zip(sides, scores, strict=True)
    }
    return tuple(1 + sum(other > standing[side] for other in standing.values()) for side in sides)


def sides_at_the_end(game: Game) -> tuple[int, ...]:
    """Whoever left is placed alone, so as not to take a partner down."""
    left = dict(game.leavers)
    return tuple(game.players + n if n in left else side for n, side in enumerate(game.rules.sides))


def table_result(game: Game) -> Result | None:
    if game.ended is None or game.ended.places is None:
        return None
    return Result(game.ended.scores, game.ended.places)


def official_result(game: Game) -> Result | None:
    return official(game).result


def is_rated(game: Game) -> bool:
    return game.rated and not (game.rulings and is_void(game))


def official_sheet(game: Game) -> list[SheetRow]:
    """A penalty in a deal that was thrown in moves to the next that was scored.

    One in a deal that was set aside moves to the last that counts.
    """
    rows, after, remedies = [], 0, _remedies_in_force(game)
    for row in _adjusted_sheet(game, remedies):
        upto = row.number + (len(game.set_aside) if row.number == len(game.sheet) else 0)
        due = [fine for fine in _penalties(remedies) if after < (fine.deal or 0) <= upto]
        rows.append(replace(row, points=_less(game, row.points, due)))
        after = row.number
    return rows


def is_void(game: Game) -> bool:
    return any(isinstance(remedy, VoidGame) for remedy in _remedies_in_force(game))


def result_was_set(game: Game) -> bool:
    """If so, nobody counts as having resigned or forfeited."""
    return any(isinstance(remedy, SetResult) for remedy in _remedies_in_force(game))


def averaged_deals(game: Game) -> frozenset[int]:
    """The boards of a duplicate game for which this table gets an average."""
    return _averaged(_remedies_in_force(game))


def _ending(game: Game) -> GameEnding | None:
    if game.rulings and is_void(game):
        return GameEnding("void", ())
    if (ended := game.ended) is None:
        return None
    if result_was_set(game):
        return GameEnding("set_by_director", ())
    if ended.places is None:
        # A game that was voided in play has no result to go back to.
        return GameEnding("void", ()) if ended.reason == "voided" else None
    losers, taken_over = tuple(dict.fromkeys(ended.losers)), dict(game.leavers)
    reason: EndingReason
    match ended.reason:
        case "resigned":
            reason, seats = "resigned", game.resigned
        case "forfeited":
            reason, seats = "forfeit", losers
        case "revoke":
            reason, seats = "revoke", losers[:1]
        case _:
            reason, seats = "played_out", ()
    seats = tuple(seat for seat in seats if seat not in taken_over)
    left = tuple(sorted(set(losers) - set(seats)))
    return GameEnding("left", left) if left and not seats else GameEnding(reason, seats, left)


def _ruled_scores(game: Game) -> tuple[int, ...]:
    """A result that was set takes in the rulings before it, but not those after."""
    if not game.rulings:
        return game.scores
    remedies = _remedies_in_force(game)
    scores = _scores_under(game, remedies)
    for place, remedy in reversed(list(enumerate(remedies))):
        if isinstance(remedy, SetResult):
            before = _scores_under(game, remedies[:place])
            return tuple(a + b - c for a, b, c in zip(remedy.scores, scores, before, strict=True))
    return scores


def _scores_under(game: Game, remedies: list[Remedy]) -> tuple[int, ...]:
    scores = list(game.scores)
    for played, ruled in zip(game.sheet, _adjusted_sheet(game, remedies), strict=True):
        for seat in range(game.players):
            scores[seat] += ruled.points[seat] - played.points[seat]
    return _less(game, scores, _penalties(remedies))


def _adjusted_sheet(game: Game, remedies: list[Remedy]) -> list[SheetRow]:
    adjusted = {r.deal: r.points for r in remedies if isinstance(r, AdjustScore)}
    averaged = _averaged(remedies)
    adjusted |= {row.number: (0,) * game.players for row in game.sheet if row.board in averaged}
    return [replace(row, points=adjusted.get(row.number, row.points)) for row in game.sheet]


def _averaged(remedies: list[Remedy]) -> frozenset[int]:
    return frozenset(remedy.deal for remedy in remedies if isinstance(remedy, AverageDeal))


def _penalties(remedies: list[Remedy]) -> list[GivePenalty]:
    return [remedy for remedy in remedies if isinstance(remedy, GivePenalty)]


def _less(game: Game, points: Sequence[int], fines: list[GivePenalty]) -> tuple[int, ...]:
    sides = game.rules.sides
    return tuple(
        own - sum(fine.points for fine in fines if sides[fine.seat] == side)
        for side, own in zip(sides, points, strict=True)
    )


def _remedies_in_force(game: Game) -> list[Remedy]:
    made = (ruling.made for ruling in game.rulings if ruling.superseded_by is None)
    return [one.scored or one.remedy for one in made if one.remedy]
