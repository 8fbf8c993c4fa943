"""Trix and Trix Complex: each seat in turn is king, and has every contract played once."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from domain.cards.deck import ALL_CARDS, BIT, Cards, all_but, of_rank, of_suit, only
from domain.cards.ranking import ACE_HIGH
from domain.rules.contracts import Contract, Contracts, worth
from domain.rules.customs import COMMON
from domain.rules.duty import FOLLOW, Obligation
from domain.rules.options import FourPlayers, Options
from domain.rules.phases.contracts import ChoosingContract, Doubling
from domain.rules.phases.layout import Layout
from domain.rules.phases.play import Tricks
from domain.rules.rules import Rules, alone, partnerships
from domain.rules.ruleset import Ruleset
from domain.state.basic_rules import Ending
from domain.state.deal import Deal
from domain.state.game import Game

KING_OF_HEARTS = {only("KH"): -75}
QUEENS = {of_rank("Q"): -25}
DIAMONDS = {of_suit("D"): -10}
DOUBLABLE = KING_OF_HEARTS | QUEENS
GOING_OUT = (200, 150, 100, 50)
CONTRACTS = Contracts(
    {
        "king_of_hearts": Contract(KING_OF_HEARTS),
        "queens": Contract(QUEENS),
        "diamonds": Contract(DIAMONDS),
        "tricks": Contract(trick=-15),
        "complex": Contract(KING_OF_HEARTS | QUEENS | DIAMONDS, trick=-15),
        "trix": Contract(),
    }
)


class TrixOptions(Options, kw_only=True):
    players: FourPlayers = 4
    kingdoms: Annotated[Literal[1, 2, 4], Meta(description="How many seats become king.")] = 4
    partners: Annotated[bool, Meta(description="Opposite seats add their scores.")] = False
    doubling: Annotated[
        bool, Meta(description="The king of hearts and the queens may be shown and doubled.")
    ] = True
    self_capture: Annotated[
        Literal["net", "leader"],
        Meta(
            description="When doublers take their own card, the gain is their own (`net`) "
            "or goes to the seat that led the trick (`leader`)."
        ),
    ] = "net"
    forced_king_discard: Annotated[
        bool, Meta(description="Where it counts, a void seat must play the king of hearts.")
    ] = False
    no_heart_lead: Annotated[
        bool, Meta(description="Where the king counts, hearts are led only from a hand of hearts.")
    ] = False
    show_twos: Annotated[
        bool, Meta(description="In the layout, the twos are shown after the first round.")
    ] = False


def _doublable(deal: Deal) -> Cards:
    return sum(kind for kind in CONTRACTS.of(deal).cards if kind in DOUBLABLE)


def _king_counts(deal: Deal) -> bool:
    return only("KH") in CONTRACTS.of(deal).cards


DISCARD_THE_KING = Obligation(
    "illegal_action",
    "You cannot follow suit, so you must play the king of hearts.",
    lambda turn: only("KH") if turn.void and _king_counts(turn.deal) else 0,
)
LEAD_NO_HEART = Obligation(
    "illegal_action",
    "Hearts may be led only from a hand of hearts.",
    lambda turn: all_but(of_suit("H")) if turn.on_lead and _king_counts(turn.deal) else 0,
)


def _score(options: TrixOptions, game: Game) -> list[int]:
    deal = game.current
    points = CONTRACTS.of(deal).points(deal)
    if deal.contract == "trix":
        last = [seat for seat in range(game.players) if seat not in deal.out]
        for seat, prize in zip([*deal.out, *last], GOING_OUT, strict=True):
            points[seat] = prize
    for capture in deal.captures():
        for doubled in deal.doubled:
            value = worth(capture.cards & BIT[doubled.card], DOUBLABLE)
            to_leader = options.self_capture == "leader" and capture.winner == doubled.seat
            points[capture.winner] += value
            points[capture.leader if to_leader else doubled.seat] -= value
    return game.rules.by_side(points)


def _rules(kingdom: tuple[str, ...], options: TrixOptions) -> Rules:
    def not_yet_played(game: Game, king: int) -> list[str]:
        played = [row.contract for row in game.sheet if row.declarer == king]
        return [contract for contract in kingdom if contract not in played]

    return Rules(
        sides=partnerships() if options.partners else alone(4),
        pack=ALL_CARDS,
        order=ACE_HIGH,
        hand_size=13,
        duty=(
            *FOLLOW,
            *([DISCARD_THE_KING] if options.forced_king_discard else []),
            *([LEAD_NO_HEART] if options.no_heart_lead else []),
        ),
        phases=(
            ChoosingContract(
                first_holds="7H", deals_each=len(kingdom), choices=not_yet_played, contracts=kingdom
            ),
            *([Doubling(_doublable)] if options.doubling else []),
            Tricks(declarer_leads=True, except_in="trix", until_taken=CONTRACTS.last_to_be_taken),
            Layout("trix", options.show_twos),
        ),
        score=partial(_score, options),
        worth=CONTRACTS.worth,
        ending=Ending(boards=options.kingdoms * len(kingdom)),
        customs=COMMON,
    )


TRIX = Ruleset(
    key="trix",
    name="Trix",
    family="trix",
    summary="Each king has five contracts played: four of penalties to dodge, and a race to "
    "lay out one's cards.",
    options=TrixOptions,
    rules=partial(_rules, ("king_of_hearts", "queens", "diamonds", "tricks", "trix")),
)

TRIX_COMPLEX = Ruleset(
    key="trix-complex",
    name="Trix Complex",
    family="trix",
    summary="Trix with two contracts a kingdom: the layout, and all four penalties at once.",
    options=TrixOptions,
    rules=partial(_rules, ("complex", "trix")),
)
