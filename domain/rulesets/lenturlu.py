"""Lenturlu, or Pamphile: La Bête with the jack of clubs as top trump, and a bonus for a flush."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from domain.cards.ranking import TRIOMPHE_ORDER
from domain.rules.duty import RUFF
from domain.rules.options import ThreeToSixPlayers
from domain.rules.phases.bidding import Declaring
from domain.rules.phases.play import Tricks
from domain.rules.phases.pool import Ante, ShowingFlushes, flush_suit
from domain.rules.phases.trumps import TurningTrump
from domain.rules.pool import PAMPHILE, ManOptions, man_takes_pool, pool_rules
from domain.rules.ruleset import Ruleset
from domain.state.game import Game


class LenturluOptions(ManOptions, kw_only=True):
    players: ThreeToSixPlayers = 4
    flush_bonus: Annotated[
        int, Meta(ge=0, le=1000, description="What each other seat pays the holder of a flush.")
    ] = 2


def _score(options: LenturluOptions, game: Game) -> list[int]:
    deal, points = game.current, man_takes_pool(options, game)
    for holder in range(game.players):
        if not deal.stopped and flush_suit(game, deal.hand_as_dealt(holder)):
            for payer in game.rules.opponents(holder):
                points[payer] -= options.flush_bonus
                points[holder] += options.flush_bonus
    return points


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
        score=partial(_score, options),
    ),
)
