"""French Ruff (England, 1674): Triomphe with a price on every fault."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.cards.deck import ALL_CARDS
from domain.cards.ranking import TRIOMPHE_ORDER
from domain.rules.customs import COMMON
from domain.rules.customs.revokes import costs
from domain.rules.customs.table import enforced
from domain.rules.duty import RUFF
from domain.rules.options import EvenPlayers, TableOptions, Target
from domain.rules.phases.play import Tricks
from domain.rules.phases.robbing import robbing
from domain.rules.phases.trumps import TurningTrump
from domain.rules.rules import Rules, partnerships
from domain.rules.ruleset import Ruleset
from domain.rules.scoring import point_or_vole
from domain.state.basic_rules import Ending

_ROBBING = {
    "ace": robbing(),
    "run": robbing(run=True),
    "holder": robbing(holder=True, run=True),
    "none": (),
}


class FrenchRuffOptions(TableOptions, kw_only=True):
    players: EvenPlayers = 4
    cut: Annotated[Literal["highest", "lowest"], Meta(description="Which cut deals.")] = "highest"
    vole_points: Annotated[Literal[2, 5], Meta(description="What all five tricks score.")] = 5
    target: Target = 5
    robbing: Annotated[
        Literal["ace", "run", "holder", "none"],
        Meta(
            description="The dealer may take a turned ace (`ace`), with the trumps under it "
            "(`run`); or the ace's holder may rob too (`holder`)."
        ),
    ] = "ace"
    penalties: Annotated[
        bool, Meta(description="At a table: the other side scores for each fault.")
    ] = True
    revoke_points: Annotated[Literal[1, 2], Meta(description="What a revoke then costs.")] = 1


def _rules(options: FrenchRuffOptions) -> Rules:
    rules = Rules(
        sides=partnerships(options.players),
        pack=ALL_CARDS,
        order=TRIOMPHE_ORDER,
        hand_size=5,
        packets=(2, 3),
        duty=RUFF,
        phases=(TurningTrump(), *_ROBBING[options.robbing], Tricks()),
        score=point_or_vole(options.vole_points),
        by_tricks=True,
        ending=Ending(target=options.target),
        customs=COMMON,
        cut=options.cut,
        first_dealer=options.first_dealer,
    )
    fine, revoke_points = (1, options.revoke_points) if options.penalties else (0, 0)
    return enforced(rules, options, revoke=costs(revoke_points), fine=fine)


FRENCH_RUFF = Ruleset(
    key="french-ruff",
    name="French Ruff",
    family="triomphe",
    summary="England, 1674. Two sides, five cards each. Three tricks score 1, and all five "
    "win the game.",
    options=FrenchRuffOptions,
    rules=_rules,
)
