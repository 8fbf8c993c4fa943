"""King, as played in Turkey: twenty deals, of which each seat declares five."""

from collections import Counter
from functools import partial
from typing import Annotated

from msgspec import Meta

from domain.cards import ALL_CARDS, BIT, Cards, all_but, of_rank, of_suit
from domain.contracts import Contract, Contracts
from domain.customs import COMMON
from domain.duty import MUST_TRUMP, Obligation, Spot
from domain.options import FourPlayers, Options
from domain.order import ACE_HIGH
from domain.phases.contracts import ChoosingContract
from domain.phases.play import Tricks
from domain.phases.trumps import DeclarerCalls
from domain.rules import Ending, Rules, alone
from domain.ruleset import Ruleset
from domain.state import Game

HEARTS = of_suit("H")
PENALTIES = {
    "tricks": Contract(trick=-50),
    "hearts": Contract({HEARTS: -30}),
    "men": Contract({of_rank("KJ"): -60}),
    "queens": Contract({of_rank("Q"): -100}),
    "king_of_hearts": Contract({BIT["KH"]: -320}),
    "last_two": Contract(trick=-180, from_trick=12),
}
CONTRACTS = Contracts(PENALTIES | {"trumps": Contract(trick=50)})


class KingOptions(Options, kw_only=True):
    players: FourPlayers = 4
    penalties_first: Annotated[bool, Meta(description="The first four deals are penalties.")] = True


def _choices(options: KingOptions, game: Game, seat: int) -> list[str]:
    played = Counter(row.contract for row in game.sheet)
    own = [row.contract for row in game.sheet if row.declarer == seat]
    trumps = own.count("trumps")
    choices = [name for name in PENALTIES if played[name] < 2] if len(own) - trumps < 3 else []
    if trumps < 2 and (own or not options.penalties_first):
        choices.append("trumps")
    return choices


def _penalty_to_shed(spot: Spot) -> Cards:
    penalties = CONTRACTS.of(spot.deal).counted
    already_beaten = spot.hand & spot.led & penalties & ~spot.beaters
    return penalties if spot.void or already_beaten else 0


def _leads_before_a_heart(spot: Spot) -> Cards:
    if spot.led or spot.deal.contract not in ("hearts", "king_of_hearts"):
        return 0
    return all_but(HEARTS) if spot.deal.unplayed & HEARTS == HEARTS else 0


SHED_A_PENALTY = Obligation(
    "illegal_action", "You can get rid of a penalty card, so you must play one.", _penalty_to_shed
)
LEAD_NO_HEART = Obligation(
    "illegal_action", "No heart may be led before one has been played.", _leads_before_a_heart
)


def _rules(options: KingOptions) -> Rules:
    return Rules(
        sides=alone(4),
        pack=ALL_CARDS,
        order=ACE_HIGH,
        hand_size=13,
        duty=(*MUST_TRUMP, SHED_A_PENALTY, LEAD_NO_HEART),
        phases=(
            ChoosingContract(first_holds="2D", deals_each=1, choices=partial(_choices, options)),
            DeclarerCalls("trumps"),
            Tricks(declarer_leads=True, until_taken=CONTRACTS.last_to_be_taken),
        ),
        score=lambda game: CONTRACTS.of(game.current).points(game.current),
        worth=CONTRACTS.worth,
        ending=Ending(boards=20),
        customs=COMMON,
    )


KING = Ruleset(
    key="king",
    name="King",
    family="trix",
    summary="The Turkish game: twelve deals of penalties to dodge, and eight with trumps to win "
    "the points back.",
    options=KingOptions,
    rules=_rules,
)
