"""La Mouche: stay and exchange, or drop. A flush takes all."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.rules.duty import HEAD
from domain.rules.options import ThreeToSixPlayers
from domain.rules.phases.play import Tricks
from domain.rules.phases.pool import Ante, Exchanging, JudgingFlushes
from domain.rules.phases.trumps import TurningTrump
from domain.rules.pool import PoolOptions, a_fifth_a_trick, pool_rules, stayers_share_pool
from domain.rules.ruleset import Ruleset

PACK_FOR = {3: 28, 4: 36, 5: 48, 6: 52}


class MoucheOptions(PoolOptions, kw_only=True):
    players: ThreeToSixPlayers = 4
    payout: Annotated[
        Literal["tricks", "winner"],
        Meta(description="Each trick takes a fifth of the pool, or most tricks take it all."),
    ] = "tricks"


def _winner_takes_all(pool: int, won: list[int]) -> list[int]:
    outright = won.count(max(won)) == 1
    return [pool if outright and tricks == max(won) else 0 for tricks in won]


MOUCHE = Ruleset(
    key="mouche",
    name="La Mouche",
    family="pool",
    summary="Stay and exchange cards, or drop. Tricks share the pool, a flush takes it whole, "
    "and staying for nothing costs as much again.",
    options=MoucheOptions,
    rules=lambda options: pool_rules(
        options,
        pack=PACK_FOR[options.players],
        duty=HEAD,
        phases=(Ante(5), TurningTrump(), Exchanging(), JudgingFlushes(), Tricks()),
        score=stayers_share_pool(
            options,
            forfeit=lambda pool: pool,
            payout=_winner_takes_all if options.payout == "winner" else a_fifth_a_trick,
        ),
    ),
)
