"""Bourré, à cinq: staying without a trick costs twice the pool."""

from domain.rules.duty import HEAD
from domain.rules.options import ThreeOrFourPlayers
from domain.rules.phases.play import Tricks
from domain.rules.phases.pool import Ante, Exchanging
from domain.rules.phases.trumps import TurningTrump
from domain.rules.pool import PoolOptions, pool_rules, stayers_share_pool
from domain.rules.ruleset import Ruleset


class BourreOptions(PoolOptions, kw_only=True):
    players: ThreeOrFourPlayers = 4


BOURRE = Ruleset(
    key="bourre",
    name="Bourré",
    family="pool",
    summary="Stay and exchange cards, or drop. Tricks share the pool, and staying without one "
    "costs twice the pool.",
    options=BourreOptions,
    rules=lambda options: pool_rules(
        options,
        pack=32,
        duty=HEAD,
        phases=(
            # Only a forfeit leaves anything in the pool, and after one nobody antes.
            Ante(5, due=lambda game, seat: game.pool == 0),
            TurningTrump(),
            Exchanging(),
            Tricks(),
        ),
        score=stayers_share_pool(options, forfeit=lambda pool: 2 * pool),
    ),
)
