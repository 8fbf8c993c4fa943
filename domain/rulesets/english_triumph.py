"""English Triumph (1586): only the trumps that a side captures count."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from domain.cards.deck import ALL_CARDS, Suit
from domain.cards.ranking import TRIOMPHE_ORDER
from domain.language.words import say
from domain.rules.contracts import Contract, rank_values
from domain.rules.customs import COMMON
from domain.rules.duty import FOLLOW
from domain.rules.lines import ByLines, Line
from domain.rules.options import CutOptions, FourPlayers, Target
from domain.rules.phases.play import Tricks
from domain.rules.phases.robbing import robbing
from domain.rules.phases.trumps import AnnouncingTrumps, TurningTrump
from domain.rules.rules import Rules, partnerships
from domain.rules.ruleset import Ruleset
from domain.state.basic_rules import Ending
from domain.state.game import Game

TRUMP_VALUES = rank_values(K=4, Q=3, J=2, AT98765432=1)


class EnglishTriumphOptions(CutOptions, kw_only=True):
    players: FourPlayers = 4
    cards: Annotated[Literal[9, 12], Meta(description="How many cards each seat is dealt.")] = 12
    target: Target = 31


def _only_trumps_count(_contract: str | None, trump: Suit | None) -> Contract:
    trumps = TRIOMPHE_ORDER.under(trump).trumps
    return Contract(
        {ranks & trumps: value for ranks, value in TRUMP_VALUES.items()}, title=say("Other trumps")
    )


def _lines(game: Game) -> Iterator[Line]:
    return _only_trumps_count(None, game.current.trump).lines(game)


def _rules(options: EnglishTriumphOptions) -> Rules:
    return Rules(
        sides=partnerships(),
        pack=ALL_CARDS,
        order=TRIOMPHE_ORDER,
        hand_size=options.cards,
        duty=FOLLOW,
        phases=(TurningTrump(), *robbing(holder=True, unseen=3), AnnouncingTrumps(), Tricks()),
        score=ByLines(_lines),
        worth=_only_trumps_count,
        ending=Ending(target=options.target),
        customs=COMMON,
        adds_up=True,
        first_dealer=options.first_dealer,
    )


ENGLISH_TRIUMPH = Ruleset(
    key="english-triumph",
    name="English Triumph",
    family="triomphe",
    summary="England, 1586. Two partnerships. The ace robs four cards, and only captured "
    "trumps score.",
    options=EnglishTriumphOptions,
    rules=_rules,
)
