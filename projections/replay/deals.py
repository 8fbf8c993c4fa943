"""The replay of a game, deal by deal.

It is folded from events that are already redacted, so it cannot show more than they do.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from domain.cards.deck import Card, Suit
from domain.events import EventData, table
from domain.events import deal as facts
from domain.events.base import Actor, PerSeat
from domain.state.deal import LAYOUT
from domain.state.folding import renews_decision
from domain.time import Stamp, millis
from domain.view.redaction import SeenEvent

ThinkTime = Annotated[
    int | None,
    Meta(description="From the opening of the choice to this event; null if nobody chose."),
]


class ReplayPlay(Struct):
    """A card played to a trick."""

    seat: int
    card: Card
    seq: int
    by: Actor
    think_ms: ThinkTime


class ReplayTrick(Struct):
    """A complete trick."""

    plays: list[ReplayPlay]
    winner: int


class ReplayStep(Struct):
    """Any event but a card of a trick. Cards laid in a layout, or taken back, are steps."""

    seq: int
    at: Stamp
    by: Actor
    data: Annotated[EventData, Meta(title="EventData")]
    think_ms: ThinkTime


class ReplayDeal(Struct):
    """One deal, from the event at `seq` to the one at `last_seq`."""

    number: int
    board: int
    dealer: int
    seq: int
    last_seq: int
    hands: Annotated[
        tuple[tuple[Card, ...] | None, ...], Meta(description="As dealt; null where hidden.")
    ]
    stock: tuple[Card, ...]
    tricks: list[ReplayTrick]
    trick: Annotated[list[ReplayPlay], Meta(description="A trick that is not complete.")]
    steps: list[ReplayStep]
    trump: Suit | None = None
    turned: Card | None = None
    contract: str | None = None
    declarer: int | None = None
    points: Annotated[PerSeat | None, Meta(description="Null until the deal is scored.")] = None


class Replay(Struct):
    """A whole game. `steps` has what happened before the first deal."""

    steps: list[ReplayStep]
    deals: list[ReplayDeal]


def replay(events: Iterable[SeenEvent]) -> Replay:
    whole = Replay([], [])
    played: dict[int, ReplayStep] = {}
    in_layout = False
    for step in steps(events):
        data = step.data
        if isinstance(data, facts.PhaseOpened):
            in_layout = data.phase == LAYOUT
        if isinstance(data, facts.Dealt):
            whole.deals.append(_new_deal(step.seq, data))
        elif not whole.deals:
            whole.steps.append(step)
        else:
            deal = whole.deals[-1]
            deal.last_seq = step.seq
            if isinstance(data, facts.CardPlayed) and not in_layout:
                deal.trick.append(
                    ReplayPlay(data.seat, data.card, step.seq, step.by, step.think_ms)
                )
                played[step.seq] = step
            elif isinstance(data, facts.TrickWon):
                deal.tricks.append(ReplayTrick(deal.trick, data.seat))
                deal.trick = []
            else:
                if isinstance(data, table.PlayRewound):
                    deal.steps += [played[play.seq] for play in _take_back(deal, data)]
                    deal.steps.sort(key=lambda step: step.seq)
                _note(deal, data)
                deal.steps.append(step)
    return whole


def steps(events: Iterable[SeenEvent]) -> Iterable[ReplayStep]:
    """Every event, with the time that a seat took over it."""
    opened = None
    for event in events:
        chosen = event.by.type in ("player", "bot", "clock")
        think_ms = millis(event.at) - millis(opened) if chosen and opened else None
        yield ReplayStep(event.seq, event.at, event.by, event.data, think_ms)
        if renews_decision(event.data):
            opened = event.at


def _new_deal(seq: int, data: facts.Dealt) -> ReplayDeal:
    return ReplayDeal(
        data.number, data.board, data.dealer, seq, seq, data.hands, data.stock, [], [], []
    )


def _take_back(deal: ReplayDeal, data: table.PlayRewound) -> list[ReplayPlay]:
    since = [play for trick in deal.tricks[data.trick - 1 :] for play in trick.plays] + deal.trick
    del deal.tricks[data.trick - 1 :]
    deal.trick = [play for play in since if play.card not in data.cards]
    return since[len(deal.trick) :]


def _note(deal: ReplayDeal, data: EventData) -> None:
    match data:
        case facts.CardTurned():
            deal.trump, deal.turned = data.trump, data.card
        case facts.TrumpSet():
            deal.trump = data.trump
        case facts.TrumpCalled():
            deal.trump = data.suit
        case facts.ContractChosen():
            deal.contract = data.contract
        case facts.DeclarerNamed() | facts.Declared():
            deal.declarer = data.seat
        case facts.DealScored():
            deal.points = data.points
