"""Triomphe (France, 1659): five cards each, and three tricks win the deal."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.cards.ranking import TRIOMPHE_ORDER
from domain.rules.customs import COMMON
from domain.rules.customs.revokes import LOSES_THE_GAME
from domain.rules.customs.table import enforced
from domain.rules.duty import RUFF
from domain.rules.options import FourPlayers, TableOptions, Target
from domain.rules.phases.dealer import ChoosingDealer
from domain.rules.phases.play import Tricks
from domain.rules.phases.robbing import robbing
from domain.rules.phases.trumps import TurningTrump
from domain.rules.rules import Custom, Phase, Rules, partnerships
from domain.rules.ruleset import Ruleset
from domain.rules.scoring import point_or_vole
from domain.state.basic_rules import Ending


class CommonTriompheOptions(TableOptions, kw_only=True):
    players: FourPlayers = 4
    pack: Annotated[Literal[32, 52], Meta(description="How many cards the pack has.")] = 52
    target: Target = 5


class TriompheOptions(CommonTriompheOptions, kw_only=True):
    robbing: Annotated[
        bool, Meta(description="The ace of trumps may take the turned card, with the run.")
    ] = True


def triomphe_rules(
    options: CommonTriompheOptions,
    *,
    sides: tuple[int, ...],
    before_play: tuple[Phase, ...],
    customs: tuple[Custom, ...] = (),
) -> Rules:
    rules = Rules(
        sides=sides,
        pack=TRIOMPHE_ORDER.pack(options.pack),
        order=TRIOMPHE_ORDER,
        hand_size=5,
        duty=RUFF,
        phases=(TurningTrump(), *before_play, Tricks()),
        score=point_or_vole(2),
        by_tricks=True,
        ending=Ending(target=options.target),
        between_deals=ChoosingDealer(),
        customs=COMMON + customs,
        first_dealer=options.first_dealer,
    )
    return enforced(rules, options, revoke=LOSES_THE_GAME)


TRIOMPHE = Ruleset(
    key="triomphe",
    name="Triomphe",
    family="triomphe",
    summary="France, 1659. Two partnerships, five cards each. Three tricks score 1, all five 2.",
    options=TriompheOptions,
    rules=lambda options: triomphe_rules(
        options,
        sides=partnerships(),
        before_play=robbing(holder=True, run=True) if options.robbing else (),
    ),
)
