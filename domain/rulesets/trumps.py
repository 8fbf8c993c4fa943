"""Trumps, in partnership or each alone: all the cards are dealt, and a trick is a point."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from domain.cards.deck import ALL_CARDS, BIT
from domain.cards.ranking import ACE_HIGH
from domain.language.words import say
from domain.rules.customs import COMMON
from domain.rules.customs.revokes import TWO_TRICKS, tricks_after_revokes
from domain.rules.customs.table import enforced
from domain.rules.dealing import is_deal
from domain.rules.duty import FOLLOW
from domain.rules.lines import ByLines, Line, line, lines_of, total
from domain.rules.options import DealNumber, FourPlayers, Points, TableOptions, TwoToFourPlayers
from domain.rules.phases.play import Tricks
from domain.rules.phases.trumps import ChoosingTrumps
from domain.rules.rules import Phase, Rules, Score, alone, partnerships
from domain.rules.ruleset import Ruleset
from domain.state.basic_rules import Ending
from domain.state.game import Game


class CommonTrumpsOptions(TableOptions, kw_only=True):
    exposed_card: Annotated[
        bool, Meta(description="At a table: a returned lead must be played at the first chance.")
    ] = False
    trump_choice: Annotated[
        Literal["turned", "dealer", "eldest"],
        Meta(description="Trumps are the dealer's last card, or are called by that seat."),
    ] = "turned"
    no_trump_hand: Annotated[
        DealNumber | None, Meta(description="The number of the one deal played without trumps.")
    ] = None
    no_trump_double: Annotated[bool, Meta(description="The deal without trumps scores double.")] = (
        True
    )
    hands: Annotated[DealNumber | None, Meta(description="How many deals the game lasts.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hands and self.no_trump_hand and self.no_trump_hand > self.hands:
            raise ValueError(f"`no_trump_hand` is never reached, since `hands` is {self.hands}")


class _TargetOrHands(CommonTrumpsOptions, kw_only=True):
    target: Annotated[
        Points | None, Meta(description="The score that ends the game, instead of `hands`.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target and self.hands:
            raise ValueError("give `target` or `hands`, not both")


class TrumpsOptions(_TargetOrHands, kw_only=True):
    players: FourPlayers = 4

    def __post_init__(self) -> None:
        self.target = self.target or (None if self.hands else 7)
        super().__post_init__()


class IndividualOptions(_TargetOrHands, kw_only=True):
    players: TwoToFourPlayers = 4

    def __post_init__(self) -> None:
        self.hands = self.hands or (None if self.target else 8)
        super().__post_init__()


def trumps_rules(
    options: CommonTrumpsOptions,
    *,
    sides: tuple[int, ...],
    score: Score,
    target: int | None = None,
    before_play: tuple[Phase, ...] = (),
) -> Rules:
    def doubled_without_trumps(game: Game) -> Iterator[Line]:
        yield from (lines := lines_of(score, game))
        no_trumps = game.current.trump is None and is_deal(game, options.no_trump_hand)
        if no_trumps and options.no_trump_double:
            yield Line(say("The deal without trumps scores double"), total(game, lines))

    pack = ALL_CARDS & ~BIT["2C"] if options.players == 3 else ALL_CARDS
    rules = Rules(
        sides=sides,
        pack=pack,
        order=ACE_HIGH,
        hand_size=pack.bit_count() // options.players,
        duty=FOLLOW,
        phases=(
            ChoosingTrumps(options.trump_choice, options.no_trump_hand),
            *before_play,
            Tricks(),
        ),
        score=ByLines(doubled_without_trumps),
        by_tricks=True,
        ending=Ending(target=target, deals=options.hands, play_off=True),
        customs=COMMON,
        adds_up=True,
        first_dealer=options.first_dealer,
    )
    return enforced(rules, options, revoke=TWO_TRICKS, exposed_card=options.exposed_card)


@ByLines
def _a_point_a_trick(game: Game) -> Iterator[Line]:
    won = game.current.won
    passed = [after - before for before, after in zip(won, tricks_after_revokes(game), strict=True)]
    yield line(game, say("Tricks"), won)
    yield line(game, say("Tricks that pass for a revoke"), passed)


TRUMPS = Ruleset(
    key="trumps",
    name="Trumps",
    family="trumps",
    summary="Two partnerships, thirteen cards each. Follow suit; every trick is a point.",
    direction="clockwise",
    options=TrumpsOptions,
    rules=lambda options: trumps_rules(
        options, sides=partnerships(), score=_a_point_a_trick, target=options.target
    ),
)

TRUMPS_INDIVIDUAL = Ruleset(
    key="trumps-individual",
    name="Individual Trumps",
    family="trumps",
    summary="Trumps for two to four, each alone. Every trick is a point.",
    direction="clockwise",
    options=IndividualOptions,
    rules=lambda options: trumps_rules(
        options, sides=alone(options.players), score=_a_point_a_trick, target=options.target
    ),
)
