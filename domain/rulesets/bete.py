"""La Bête, or Homme (1626): the Man takes the pool, or doubles it."""

from functools import partial

from domain.rules.duty import HEAD
from domain.rules.lines import ByLines
from domain.rules.options import ThreeToFivePlayers
from domain.rules.phases.bidding import Challenging, Declaring
from domain.rules.phases.play import Tricks
from domain.rules.phases.pool import Ante
from domain.rules.phases.trumps import TurningTrump
from domain.rules.pool import ManOptions, pool_rules, the_mans_lines
from domain.rules.ruleset import Ruleset


class BeteOptions(ManOptions, kw_only=True):
    players: ThreeToFivePlayers = 4


BETE = Ruleset(
    key="bete",
    name="La Bête",
    family="pool",
    summary="France, 1626. The Man needs three tricks to take the pool; if he fails he pays "
    "as much into it.",
    options=BeteOptions,
    rules=lambda options: pool_rules(
        options,
        pack=32,
        duty=HEAD,
        phases=(Ante(1), TurningTrump(), Declaring(), Challenging(), Tricks()),
        score=ByLines(partial(the_mans_lines, options)),
    ),
)
