"""A deal's score, as lines that say why and that add up to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.language.words import Words, say
from domain.state.game import Game


class Line(NamedTuple):
    words: Words
    points: Sequence[int]
    """For each seat. Partners each show their side's."""


def line(game: Game, words: Words, earned: Sequence[int] | Mapping[int, int]) -> Line:
    """`earned` is what each seat earned itself, or only some seats."""
    if isinstance(earned, Mapping):
        earned = [earned.get(seat, 0) for seat in range(game.players)]
    return Line(words, game.rules.by_side(earned))


def total(game: Game, lines: Iterable[Line]) -> list[int]:
    rows = [[0] * game.players, *(one.points for one in lines)]
    return [sum(column) for column in zip(*rows, strict=True)]


@dataclass(frozen=True)
class ByLines:
    """A ruleset's `score`, written once for both the points and their explanation."""

    lines: Callable[[Game], Iterable[Line]]

    def __call__(self, game: Game) -> list[int]:
        return total(game, self.lines(game))


def lines_of(score: Callable[[Game], Sequence[int]], game: Game) -> list[Line]:
    if isinstance(score, ByLines):
        return list(score.lines(game))
    return [Line(say("Points"), score(game))]
