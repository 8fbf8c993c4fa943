"""Triunfo (Spain, 1538): court cards score, and the stake can be raised before every trick."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.cards import BIT, of_rank
from domain.contracts import Contract
from domain.customs import COMMON
from domain.customs.counting import Counting, counts
from domain.customs.partners import DrawingPartners
from domain.customs.revokes import RevokeLaw
from domain.customs.stakes import Stakes, concede_for
from domain.customs.table import enforced
from domain.duty import FOLLOW
from domain.options import FourPlayers, TableOptions, Target
from domain.order import Order
from domain.phases.play import Tricks
from domain.phases.robbing import robbing
from domain.phases.trumps import TurningTrump
from domain.rules import Ending, Rules, alone, partnerships
from domain.ruleset import FRENCH_RANKS, Ruleset
from domain.scoring import CardValues, rank_values, worth
from domain.state import Game

LONG_SUIT = "KQJ98765432A"
ROUND_SUIT = {"plain": "KQJA98765432", "reversed": "KQJA23456789"}
COURTS = rank_values(K=3, Q=2, J=1)
FOR_ROBBING = 3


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
    return COURTS | {BIT[f"A{trump}"]: 4}


def _points_taken(game: Game) -> list[int]:
    deal, points = game.current, [0] * game.players
    for trick, capture in enumerate(deal.captures(), start=1):
        if not game.rules.at_table or counts(deal, trick):
            points[capture.winner] += worth(capture.cards, _card_values(deal.trump))
    if deal.robbed:
        points[deal.robbed.seat] += FOR_ROBBING
    return game.rules.by_side(points)


def _winner(game: Game) -> int | None:
    points, sides = _points_taken(game), game.rules.sides
    if (conceder := game.current.conceder) is not None:
        return max(game.rules.opponents(conceder), key=points.__getitem__)
    best = [seat for seat in range(game.players) if points[seat] == max(points)]
    return best[0] if len({sides[seat] for seat in best}) == 1 else None


def _score(game: Game) -> list[int]:
    deal, sides = game.current, game.rules.sides
    points, winner = _points_taken(game), _winner(game)
    # Claimed cards are among the claimer's points already, and those are lost by conceding.
    forfeited = deal.conceder is not None and all(
        sides[claimer] == sides[deal.conceder] for claimer in deal.claimed
    )
    unplayed = worth(deal.unplayed, _card_values(deal.trump)) if forfeited else 0
    for seat, side in enumerate(sides):
        if winner is not None and side == sides[winner]:
            points[seat] = 2 * (points[seat] + unplayed)
        elif deal.conceder is not None and side == sides[deal.conceder]:
            points[seat] = 0
    return points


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
        score=_score,
        worth=lambda contract, trump: Contract(_card_values(trump)),
        ending=Ending(target=options.target),
        customs=(Stakes(options.max_stake, _winner), *COMMON, *draw),
        has_stakes=True,
        first_dealer=options.first_dealer,
    )
    return enforced(
        rules, options, revoke=RevokeLaw(concede_for), redeals=False, also=(Counting(),)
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
