"""Trumpfspiel (Strasbourg, 1637): four cards are always the top trumps."""

from typing import Annotated

from msgspec import Meta

from domain.cards.deck import ALL_CARDS
from domain.cards.ranking import ACE_HIGH
from domain.rules.contracts import Contract, captured, rank_values
from domain.rules.customs import COMMON
from domain.rules.duty import FOLLOW
from domain.rules.options import CutOptions, DealNumber, TwoToFivePlayers
from domain.rules.phases.play import Tricks
from domain.rules.phases.robbing import robbing
from domain.rules.phases.trumps import TurningTrump
from domain.rules.rules import Rules, alone
from domain.rules.ruleset import Ruleset
from domain.state.basic_rules import Ending
from domain.state.game import Game

HONOURS = rank_values(A=4, K=3, Q=2, J=1)
FOR_ALL_TRICKS = 80


class TrumpfspielOptions(CutOptions, kw_only=True):
    players: TwoToFivePlayers = 4
    hands: Annotated[
        DealNumber | None, Meta(description="How many deals; by default one for each player.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.hands = self.hands or self.players


def _score(game: Game) -> list[int]:
    points = captured(game.current, HONOURS)
    return [FOR_ALL_TRICKS if won == 9 else points[n] for n, won in enumerate(game.current.won)]


def _rules(options: TrumpfspielOptions) -> Rules:
    return Rules(
        sides=alone(options.players),
        pack=ALL_CARDS,
        order=ACE_HIGH.with_top_trumps("AH", "KD", "QS", "JC"),
        hand_size=9,
        duty=FOLLOW,
        phases=(TurningTrump(), *robbing(run=True), Tricks()),
        score=_score,
        worth=lambda contract, trump: Contract(HONOURS),
        ending=Ending(deals=options.hands),
        customs=COMMON,
        cut="lowest",
        first_dealer=options.first_dealer,
    )


TRUMPFSPIEL = Ruleset(
    key="trumpfspiel",
    name="Trumpfspiel",
    family="triomphe",
    summary="Strasbourg, 1637. Each alone, nine cards. Honours score, and four of them are "
    "always the top trumps.",
    options=TrumpfspielOptions,
    rules=_rules,
)
