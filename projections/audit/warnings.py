"""What a director should know before a ruling that the rules allow."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from msgspec.structs import replace

from domain.events.director import AdjustScore, OrderRedeal, Rescoring
from domain.game.appeals import appealed, reach
from domain.game.commands import MakeRuling
from domain.rules.progression import deal_points
from domain.state.game import Game, Ruling


def warnings(game: Game, ruling: MakeRuling, disputed_deal: int | None) -> Iterator[str]:
    remedy, (superseded, restored) = ruling.remedy, reach(game, ruling)
    if isinstance(remedy, AdjustScore) and (
        cause := _why_impossible(game, remedy, ruling.unscored)
    ):
        yield f"Deal {game.shown_number(remedy.deal)} cannot give these points: {cause}."
    if isinstance(remedy, Rescoring) and ruling.unscored:
        number = ruling.unscored.current.dealt.number
        if _is_adjusted(game, number, superseded):
            yield (
                f"This scores deal {game.shown_number(number)} again from its tricks, so the "
                "points that an earlier ruling gave it no longer count."
            )
    if isinstance(remedy, OrderRedeal) and disputed_deal:
        in_play, disputed = map(game.shown_number, (game.current.dealt.number, disputed_deal))
        if in_play != disputed:
            yield (
                f"This throws in deal {in_play}, which is in play, and not deal {disputed}, "
                "which the dispute is about."
            )
    if earlier := appealed(game, ruling.dispute, ruling.supersedes):
        stays = ruling.supersedes is None and earlier.superseded_by is None
        if earlier.made.remedy and stays and remedy:
            yield "The ruling under appeal stays in force, so this remedy is added to its own."
        if earlier.made.remedy and ruling.supersedes and not remedy:
            yield "The remedy of the ruling under appeal no longer counts."
        for one in superseded[1:]:
            if one.made.remedy:
                yield f"The remedy of ruling {one.seq}, which it let stand, no longer counts."
        for one in restored:
            if one.made.remedy:
                yield f"The remedy of ruling {one.seq}, which it overturned, counts again."
        if earlier.director == ruling.by.id:
            yield "You are hearing an appeal on your own ruling, and the record will show that."


def _is_adjusted(game: Game, deal: int, superseded: list[Ruling]) -> bool:
    """Whether the points that count for the deal are ones that a director gave by hand."""
    for one in reversed(game.rulings):
        points = one.made.scored or one.made.remedy
        stands = one.superseded_by is None and one not in superseded
        if stands and isinstance(points, AdjustScore) and points.deal == deal:
            return one.made.scored is None
    return False


def _why_impossible(game: Game, remedy: AdjustScore, unscored: Game | None) -> str | None:
    if unscored and unscored.rules.by_tricks and unscored.current.winners:
        deal = unscored.current
        splits = combinations_with_replacement(deal.still_in, len(deal.winners))
        outcomes = (replace(unscored, deal=replace(deal, tricks=(), claimed=one)) for one in splits)
        possible = any(deal_points(outcome) == remedy.points for outcome in outcomes)
        return None if possible else f"no way of sharing its {len(deal.winners)} tricks does"
    scored = next(row.points for row in game.sheet if row.number == remedy.deal)
    new, old = (
        sum(dict(zip(game.rules.sides, p, strict=True)).values()) for p in (remedy.points, scored)
    )
    return None if new == old else f"they add up to {new}, and the table's added up to {old}"
