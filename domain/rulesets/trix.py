"""Trix and Trix Complex: each seat in turn is king, and has every contract played once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from domain.cards.deck import ALL_CARDS, Cards, all_but, cards_of, of_rank, of_suit, only
from domain.cards.ranking import ACE_HIGH
from domain.language.words import say
from domain.rules.contracts import Contract, Contracts, worth
from domain.rules.customs import COMMON
from domain.rules.duty import FOLLOW, ON_LEAD, WHEN_VOID, Demand, Obligation
from domain.rules.lines import ByLines, Line, line
from domain.rules.options import FourPlayers, Options
from domain.rules.phases.contracts import ChoosingContract, Doubling, RedealByRight
from domain.rules.phases.layout import Layout
from domain.rules.phases.play import Tricks
from domain.rules.rules import Rules, alone, partnerships
from domain.rules.ruleset import Ruleset
from domain.state.basic_rules import Ending
from domain.state.deal import Deal, Play
from domain.state.game import Game

KING_OF_HEARTS = {only("KH"): -75}
QUEENS = {of_rank("Q"): -25}
DIAMONDS = {of_suit("D"): -10}
DOUBLABLE = KING_OF_HEARTS | QUEENS
GOING_OUT = (200, 150, 100, 50)
CONTRACTS = Contracts(
    {
        "king_of_hearts": Contract(KING_OF_HEARTS, title=say("King of hearts")),
        "queens": Contract(QUEENS, title=say("Queens")),
        "diamonds": Contract(DIAMONDS, title=say("Diamonds")),
        "tricks": Contract(trick=-15),
        "complex": Contract(KING_OF_HEARTS | QUEENS | DIAMONDS, trick=-15, title=say("Complex")),
        "trix": Contract(
            title=say("Trix"),
            goal=say("Be the first to lay out all your cards: 200 points, then 150, 100 and 50."),
        ),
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


class TrixOptions2(TrixOptions, kw_only=True):
    redeal_by_right: Annotated[
        bool, Meta(description="A hopeless hand at Trix or the king of hearts may demand a redeal.")
    ] = False


def _doublable(deal: Deal) -> Cards:
    return sum(kind for kind in CONTRACTS.of(deal).cards if kind in DOUBLABLE)


def _king_counts(deal: Deal) -> bool:
    return only("KH") in CONTRACTS.of(deal).cards


DISCARD_THE_KING = Obligation(
    "illegal_action",
    say("You cannot follow suit, so you must play the king of hearts.").english,
    Demand(lambda deal: only("KH") if _king_counts(deal) else 0, WHEN_VOID),
)
LEAD_NO_HEART = Obligation(
    "illegal_action",
    say("Hearts may be led only from a hand of hearts.").english,
    Demand(lambda deal: all_but(of_suit("H")) if _king_counts(deal) else 0, ON_LEAD),
)


def _lines(options: TrixOptions, game: Game) -> Iterator[Line]:
    deal = game.current
    if deal.contract == "trix":
        last = [seat for seat in range(game.players) if seat not in deal.out]
        prizes = dict(zip([*deal.out, *last], GOING_OUT, strict=True))
        yield line(game, say("The order of going out"), prizes)
    doubled = {one.card: one for one in deal.doubled}
    for plain in CONTRACTS.of(deal).lines(game):
        card = plain.words.values.get("card")
        yield _doubled(options, game, doubled[card]) if card in doubled else plain


def _doubled(options: TrixOptions, game: Game, doubled: Play) -> Line:
    """Its taker loses twice its value, and its doubler gains it once."""
    value, points = worth(only(doubled.card), DOUBLABLE), [0] * game.players
    taken = next(one for one in game.current.captures() if one.cards & only(doubled.card))
    to_leader = options.self_capture == "leader" and taken.winner == doubled.seat
    points[taken.winner] += 2 * value
    points[taken.leader if to_leader else doubled.seat] -= value
    return line(game, say("{card}, doubled", card=doubled.card), points)


def _hopeless_at_trix(hand: Cards) -> bool:
    """All four twos, or three of them and the three of the fourth suit."""
    lacking = cards_of(of_rank("2") & ~hand)
    return not lacking or (len(lacking) == 1 and bool(hand & only(f"3{lacking[0][1]}")))


def _king_unguarded(hand: Cards) -> bool:
    return hand & of_suit("H") in (only("KH"), only("KH") | only("AH"))


REDEAL_BY_RIGHT = RedealByRight({"trix": _hopeless_at_trix, "king_of_hearts": _king_unguarded})


def _rules(kingdom: tuple[str, ...], options: TrixOptions) -> Rules:
    def not_yet_played(game: Game, king: int) -> list[str]:
        played = [row.contract for row in game.sheet if row.declarer == king]
        return [contract for contract in kingdom if contract not in played]

    by_right = isinstance(options, TrixOptions2) and options.redeal_by_right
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
            *([REDEAL_BY_RIGHT] if by_right else []),
            *([Doubling(_doublable)] if options.doubling else []),
            Tricks(declarer_leads=True, except_in="trix", until_taken=CONTRACTS.last_to_be_taken),
            Layout("trix", options.show_twos),
        ),
        score=ByLines(partial(_lines, options)),
        worth=CONTRACTS.worth,
        ending=Ending(boards=options.kingdoms * len(kingdom)),
        customs=COMMON,
        adds_up=True,
    )


TRIX_1 = Ruleset(
    key="trix",
    name="Trix",
    family="trix",
    summary="Each player in turn is king, and chooses the order of five contracts: four with "
    "penalties to dodge, and a race to lay out your cards.",
    options=TrixOptions,
    rules=partial(_rules, ("king_of_hearts", "queens", "diamonds", "tricks", "trix")),
)

TRIX_COMPLEX_1 = Ruleset(
    key="trix-complex",
    name="Trix Complex",
    family="trix",
    summary="Trix with two contracts a kingdom: the layout, and all four penalties at once.",
    options=TrixOptions,
    rules=partial(_rules, ("complex", "trix")),
)

TRIX = replace(TRIX_1, version=2, options=TrixOptions2)
TRIX_COMPLEX = replace(TRIX_COMPLEX_1, version=2, options=TrixOptions2)
