"""King, as played in Turkey: twenty deals, of which each seat declares five."""

from collections import Counter
from functools import partial
from typing import Annotated

from msgspec import Meta

from domain.cards.deck import ALL_CARDS, NO_CARDS, Cards, all_but, of_rank, of_suit, only
from domain.cards.ranking import ACE_HIGH
from domain.language.words import say
from domain.rules.contracts import Contract, Contracts
from domain.rules.customs import COMMON
from domain.rules.duty import (
    MUST_TRUMP,
    ON_LEAD,
    WHEN_ONE_WOULD_FOLLOW_AND_LOSE,
    WHEN_VOID,
    Demand,
    Obligation,
)
from domain.rules.lines import ByLines
from domain.rules.options import FourPlayers, Options
from domain.rules.phases.contracts import ChoosingContract
from domain.rules.phases.play import Tricks
from domain.rules.phases.trumps import DeclarerCalls
from domain.rules.rules import Rules, alone
from domain.rules.ruleset import Ruleset
from domain.state.basic_rules import Ending
from domain.state.deal import Deal
from domain.state.game import Game

HEARTS = of_suit("H")
PENALTIES = {
    "tricks": Contract(trick=-50, title=say("Tricks")),
    "hearts": Contract({HEARTS: -30}, title=say("Hearts")),
    "men": Contract({of_rank("KJ"): -60}, title=say("Kings and jacks")),
    "queens": Contract({of_rank("Q"): -100}, title=say("Queens")),
    "king_of_hearts": Contract({only("KH"): -320}, title=say("King of hearts")),
    "last_two": Contract(trick=-180, from_trick=12, title=say("The last two tricks")),
}
CONTRACTS = Contracts(PENALTIES | {"trumps": Contract(trick=50, title=say("With trumps"))})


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


def _leads_before_a_heart(deal: Deal) -> Cards:
    return all_but(HEARTS) if deal.contract in ("hearts", "king_of_hearts") else NO_CARDS


SHED_A_PENALTY = Obligation(
    "illegal_action",
    say("You can get rid of a penalty card, so you must play one.").english,
    Demand(lambda deal: CONTRACTS.of(deal).counted, WHEN_VOID | WHEN_ONE_WOULD_FOLLOW_AND_LOSE),
)
LEAD_NO_HEART = Obligation(
    "illegal_action",
    say("No heart may be led before one has been played.").english,
    Demand(_leads_before_a_heart, ON_LEAD, until_one_is_taken=HEARTS),
)


def _rules(options: KingOptions) -> Rules:
    return Rules(
        sides=alone(4),
        pack=ALL_CARDS,
        order=ACE_HIGH,
        hand_size=13,
        duty=(*MUST_TRUMP, SHED_A_PENALTY, LEAD_NO_HEART),
        phases=(
            ChoosingContract(
                first_holds="2D",
                deals_each=1,
                choices=partial(_choices, options),
                contracts=tuple(CONTRACTS.named),
            ),
            DeclarerCalls("trumps"),
            Tricks(declarer_leads=True, until_taken=CONTRACTS.last_to_be_taken),
        ),
        score=ByLines(lambda game: CONTRACTS.of(game.current).lines(game)),
        worth=CONTRACTS.worth,
        ending=Ending(boards=20),
        customs=COMMON,
        adds_up=True,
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
