"""Places, and the official result: the table's, as the rulings in force change it."""

from collections.abc import Sequence

from msgspec import Struct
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


class Result(Struct, frozen=True):
    """Partners each show their side's score and place. Equal scores share a place."""

    scores: PerSeat
    places: PerSeat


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
    """None for a game that is unfinished, aborted or void."""
    if game.ended is None or is_void(game):
        return None
    if game.ended.places is None and not result_was_set(game):
        return None
    scores, losers = official_scores(game), () if result_was_set(game) else game.ended.losers
    return Result(scores, places(sides_at_the_end(game), scores, losers))


def official_scores(game: Game) -> tuple[int, ...]:
    """A result that was set takes in the rulings before it, but not those after."""
    remedies = _remedies_in_force(game)
    scores = _scores_under(game, remedies)
    for place, remedy in reversed(list(enumerate(remedies))):
        if isinstance(remedy, SetResult):
            before = _scores_under(game, remedies[:place])
            return tuple(a + b - c for a, b, c in zip(remedy.scores, scores, before, strict=True))
    return scores


def official_sheet(game: Game) -> list[SheetRow]:
    """A penalty in a deal that was thrown in moves to the next that was scored."""
    rows, after, remedies = [], 0, _remedies_in_force(game)
    for row in _adjusted_sheet(game, remedies):
        due = [fine for fine in _penalties(remedies) if after < (fine.deal or 0) <= row.number]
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
