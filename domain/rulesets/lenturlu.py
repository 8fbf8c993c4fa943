"""Lenturlu, or Pamphile: La Bête with the jack of clubs as top trump, and a bonus for a flush."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta

from domain.cards.ranking import TRIOMPHE_ORDER
from domain.language.words import say
from domain.rules.duty import RUFF
from domain.rules.lines import ByLines, Line, line
from domain.rules.options import ThreeToSixPlayers
from domain.rules.phases.bidding import Declaring
from domain.rules.phases.play import Tricks
from domain.rules.phases.pool import Ante, ShowingFlushes, flush_suit
from domain.rules.phases.trumps import TurningTrump
from domain.rules.pool import PAMPHILE, ManOptions, pool_rules, the_mans_lines
from domain.rules.ruleset import Ruleset
from domain.state.game import Game


class LenturluOptions(ManOptions, kw_only=True):
    players: ThreeToSixPlayers = 4
    flush_bonus: Annotated[
        int, Meta(ge=0, le=1000, description="What each other seat pays the holder of a flush.")
    ] = 2


def _lines(options: LenturluOptions, game: Game) -> Iterator[Line]:
    deal, bonus = game.current, options.flush_bonus
    yield from the_mans_lines(options, game)
    for holder in range(game.players):
        if not deal.stopped and flush_suit(game, deal.hand_as_dealt(holder)):
            paid = dict.fromkeys(game.rules.opponents(holder), -bonus)
            yield line(game, say("A flush, paid by all"), {**paid, holder: bonus * len(paid)})


LENTURLU = Ruleset(
    key="lenturlu",
    name="Lenturlu",
    family="pool",
    summary="The Man plays for the pool. The jack of clubs, Pamphile, is the top trump, and a "
    "flush is paid by all.",
    options=LenturluOptions,
    rules=lambda options: pool_rules(
        options,
        pack=52,
        order=TRIOMPHE_ORDER.with_top_trumps(PAMPHILE),
        duty=RUFF,
        phases=(Ante(1), TurningTrump(), Declaring(), Tricks(), ShowingFlushes()),
        score=ByLines(partial(_lines, options)),
    ),
)
