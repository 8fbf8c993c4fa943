"""Triunfo (Spain, 1538): court cards score, and the stake can be raised before every trick."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from domain.cards.deck import of_rank, only
from domain.cards.names import FRENCH_RANKS
from domain.cards.ranking import Order
from domain.language.words import say
from domain.rules.contracts import CardValues, Contract, rank_values, worth
from domain.rules.customs import COMMON
from domain.rules.customs.counting import Counting, counts
from domain.rules.customs.partners import DrawingPartners
from domain.rules.customs.revokes import RevokeLaw
from domain.rules.customs.stakes import Stakes, concede_for
from domain.rules.customs.table import enforced
from domain.rules.duty import FOLLOW
from domain.rules.lines import ByLines, Line, line, total
from domain.rules.options import FourPlayers, TableOptions, Target
from domain.rules.phases.play import Tricks
from domain.rules.phases.robbing import robbing
from domain.rules.phases.trumps import TurningTrump
from domain.rules.rules import Rules, alone, partnerships
from domain.rules.ruleset import Ruleset
from domain.state.basic_rules import Ending
from domain.state.game import Game

LONG_SUIT = "KQJ98765432A"
ROUND_SUIT = {"plain": "KQJA98765432", "reversed": "KQJA23456789"}
COURTS = rank_values(K=3, Q=2, J=1)
FOR_THE_ACE_OF_TRUMPS = 4
FOR_ROBBING = 3
GOAL = say("Take the ace of trumps for 4, kings for 3, knights for 2 and jacks for 1.")


class TriunfoOptions(TableOptions, kw_only=True):
    players: FourPlayers = 4
    partners: Annotated[bool, Meta(description="Two partnerships, or each alone.")] = True
    draw_partners: Annotated[
        bool, Meta(description="A draw decides the partnerships, and players change seats.")
    ] = True
    round_suits: Annotated[
        Literal["plain", "reversed"],
        Meta(description="Cups and coins rank K Q J A, then 9 to 2 (`plain`) or 2 to 9."),
    ] = "plain"
    max_stake: Annotated[
        int, Meta(ge=1, le=100, description="The highest stake of a deal, in counters.")
    ] = 4
    target: Target = 32


def _card_values(trump: str | None) -> CardValues:
    return {**COURTS, only(f"A{trump}"): FOR_THE_ACE_OF_TRUMPS}


def _taken(game: Game) -> Iterator[Line]:
    deal, points = game.current, [0] * game.players
    for trick, capture in enumerate(deal.captures(), start=1):
        if not game.rules.at_table or counts(deal, trick):
            points[capture.winner] += worth(capture.cards, _card_values(deal.trump))
    yield line(game, say("Court cards and the ace of trumps"), points)
    if deal.robbed:
        yield line(game, say("Robbing"), {deal.robbed.seat: FOR_ROBBING})


def _points_taken(game: Game) -> list[int]:
    return total(game, _taken(game))


def _winner(game: Game) -> int | None:
    """A seat of the side with most points, unless it conceded. Nobody wins a tie."""
    points, conceder = _points_taken(game), game.current.conceder
    if conceder is not None:
        return max(game.rules.opponents(conceder), key=lambda seat: points[seat])
    best = points.index(max(points))
    tied = any(points[other] == points[best] for other in game.rules.opponents(best))
    return None if tied else best


def _given_up(game: Game) -> int:
    """What the unplayed cards are worth, when a concession leaves them to the winners."""
    deal = game.current
    if deal.conceder is None:
        return 0
    # Those that an opponent has claimed are among that opponent's points already.
    if any(claimer in game.rules.opponents(deal.conceder) for claimer in deal.claimed):
        return 0
    return worth(deal.unplayed, _card_values(deal.trump))


def _lines(game: Game) -> Iterator[Line]:
    deal, points, winner = game.current, _points_taken(game), _winner(game)
    yield from _taken(game)
    if winner is not None:
        yield line(game, say("The cards that were given up"), {winner: _given_up(game)})
        yield line(
            game, say("The winners score double"), {winner: points[winner] + _given_up(game)}
        )
    if deal.conceder is not None:
        why = (
            say("Revoking scores nothing")
            if deal.penalised_revokes
            else say("Conceding scores nothing")
        )
        yield line(game, why, {deal.conceder: -points[deal.conceder]})


def _rules(options: TriunfoOptions) -> Rules:
    round_suit = ROUND_SUIT[options.round_suits]
    draw = (DrawingPartners(),) if options.partners and options.draw_partners else ()
    rules = Rules(
        sides=partnerships() if options.partners else alone(4),
        pack=of_rank(LONG_SUIT),
        order=Order((LONG_SUIT, round_suit, round_suit, LONG_SUIT), trump_ace_high=True),
        hand_size=9,
        duty=FOLLOW,
        phases=(TurningTrump(), *robbing(turned="AKQJ"), Tricks()),
        score=ByLines(_lines),
        worth=lambda contract, trump: Contract(_card_values(trump), goal=GOAL),
        ending=Ending(target=options.target),
        customs=(Stakes(options.max_stake, _winner), *COMMON, *draw),
        has_stakes=True,
        first_dealer=options.first_dealer,
    )
    return enforced(
        rules,
        options,
        revoke=RevokeLaw(concede_for, penalty=say("The offender's side concedes the deal.")),
        redeals=False,
        also=(Counting(),),
    )


TRIUNFO = Ruleset(
    key="triunfo",
    name="Triunfo",
    family="triomphe",
    summary="Spain, 1538. Nine cards each. Court cards and the ace of trumps score, and the "
    "leader may raise the stake.",
    options=TriunfoOptions,
    rules=_rules,
    suit_names={"S": "swords", "H": "cups", "D": "coins", "C": "batons"},
    rank_names=FRENCH_RANKS | {"Q": "knight"},
    in_tournaments={"draw_partners": False},
)
