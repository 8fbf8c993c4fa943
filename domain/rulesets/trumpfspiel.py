"""Trumpfspiel (Strasbourg, 1637): four cards are always the top trumps."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from domain.cards.deck import ALL_CARDS
from domain.cards.ranking import ACE_HIGH
from domain.language.words import say
from domain.rules.contracts import Contract, captured, rank_values
from domain.rules.customs import COMMON
from domain.rules.duty import FOLLOW
from domain.rules.lines import ByLines, Line, line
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
GOAL = say("Take honours: an ace scores 4, a king 3, a queen 2 and a jack 1.")


class TrumpfspielOptions(CutOptions, kw_only=True):
    players: TwoToFivePlayers = 4
    hands: Annotated[
        DealNumber | None, Meta(description="How many deals; by default one for each player.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.hands = self.hands or self.players


def _lines(game: Game) -> Iterator[Line]:
    won = game.current.won
    if 9 in won:
        yield line(game, say("All nine tricks"), {won.index(9): FOR_ALL_TRICKS})
    else:
        yield line(game, say("Honours taken"), captured(game.current, HONOURS))


def _rules(options: TrumpfspielOptions) -> Rules:
    return Rules(
        sides=alone(options.players),
        pack=ALL_CARDS,
        order=ACE_HIGH.with_top_trumps("AH", "KD", "QS", "JC"),
        hand_size=9,
        duty=FOLLOW,
        phases=(TurningTrump(), *robbing(run=True), Tricks()),
        score=ByLines(_lines),
        worth=lambda contract, trump: Contract(HONOURS, goal=GOAL),
        ending=Ending(deals=options.hands),
        customs=COMMON,
        adds_up=True,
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
