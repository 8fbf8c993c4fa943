"""What a slip must say of a deal. It follows from the ruleset's own phases and contracts."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.cards.deck import Card, Cards, cards_of
from domain.events.deal import Dealt
from domain.rules.contracts import MOST_NAMED_ONE_BY_ONE, Contract
from domain.rules.customs.table import Review
from domain.rules.phases.bidding import Bidding
from domain.rules.phases.contracts import ChoosingContract, Doubling, RedealByRight
from domain.rules.phases.layout import Layout
from domain.rules.phases.play import Tricks
from domain.rules.phases.trumps import ChoosingTrumps, DeclarerCalls
from domain.rules.rules import Phase, rules_of
from domain.state.deal import Deal
from domain.state.game import Game

# A game with any other phase, such as robbing or a pool, takes only slips of points.
_ON_A_SLIP = (
    ChoosingContract,
    ChoosingTrumps,
    DeclarerCalls,
    RedealByRight,
    Doubling,
    Bidding,
    Tricks,
    Layout,
    Review,
)


class SlipForm(Struct, frozen=True):
    """What a slip gives for one contract, or for a game that has none."""

    contract: str | None
    tricks: Annotated[int, Meta(description="What `tricks` adds up to; 0 if it is left out.")]
    counts: Annotated[int, Meta(description="What `counts` adds up to; 0 if it is left out.")]
    counted: Annotated[
        list[Card], Meta(description="The cards that `counts` counts. If none, the last tricks.")
    ]
    taken: Annotated[list[Card], Meta(description="The cards whose takers `taken` names.")]
    doubled: Annotated[list[Card], Meta(description="The cards that may have been doubled.")]
    out: bool
    bids: bool


def phase_of[P: Phase](game: Game, kind: type[P]) -> P | None:
    return next((phase for phase in rules_of(game).phases if isinstance(phase, kind)), None)


def takes_facts(game: Game) -> bool:
    """Whether the ruleset can score a slip that says what happened."""
    return all(isinstance(phase, _ON_A_SLIP) for phase in rules_of(game).phases)


def blank_deal(game: Game, number: int, contract: str | None) -> Deal:
    dealt = Dealt(number, number, 0, 0, (None,) * game.players)
    return Deal(dealt, (0,) * game.players, (), 0, contract=contract)


def form_for(game: Game, contract: str | None) -> SlipForm:
    worth, tricks = rules_of(game).worth(contract, None), game.rules.hand_size
    layout, doubling = phase_of(game, Layout), phase_of(game, Doubling)
    counted = _counted(worth)
    last_tricks = tricks - worth.from_trick + 1 if worth.from_trick > 1 else 0
    return SlipForm(
        contract=contract,
        tricks=tricks if worth.trick and not last_tricks else 0,
        counts=last_tricks or counted.bit_count(),
        counted=cards_of(counted),
        taken=cards_of(sum(kind for kind in worth.cards if kind != counted)),
        doubled=cards_of(doubling.cards(blank_deal(game, 1, contract)) if doubling else 0),
        out=layout is not None and layout.contract == contract,
        bids=phase_of(game, Bidding) is not None,
    )


def declarer_of(game: Game, number: int) -> int | None:
    """None in a game that has none, and while no slip has said who was first."""
    choosing = phase_of(game, ChoosingContract)
    if choosing is None or not game.sheet:
        return None
    return choosing.declarer(game.sheet[0].declarer or 0, number - 1, game.players)


def contracts_left(game: Game, number: int, declarer: int) -> list[str]:
    """As the deals before that one leave them. A slip of points may not have named its own."""
    choosing = phase_of(game, ChoosingContract)
    if choosing is None:
        return []
    before = game.sheet[: number - 1]
    sheets = (before, tuple(row for row in before if row.contract))
    choices = (choosing.choices(replace(game, sheet=sheet), declarer) for sheet in sheets)
    return list(dict.fromkeys(contract for some in choices for contract in some))


def all_contracts(game: Game) -> list[str]:
    choosing = phase_of(game, ChoosingContract)
    return list(choosing.contracts) if choosing else []


def _counted(worth: Contract) -> Cards:
    return sum(kind for kind in worth.cards if kind.bit_count() > MOST_NAMED_ONE_BY_ONE)
