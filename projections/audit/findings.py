"""A finding, and the history in which findings are looked for."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from domain.cards.deck import Card
from domain.events import Event
from domain.game.aggregate import evolve
from domain.state.game import Game

type FindingKind = Literal[
    "revoke",
    "lead_out_of_turn",
    "claim",
    "timeout",
    "long_think",
    "ruling",
    "unverified",
    "unsolved_claim",
]


class Finding(Struct, frozen=True):
    """Something worth a director's attention, at the event `seq`. It accuses nobody."""

    kind: FindingKind
    seq: int
    detail: str
    deal: int | None = None
    seat: int | None = None
    card: Card | None = None
    play_index: Annotated[
        int | None, Meta(description="For a card: how many the deal's tricks held before it.")
    ] = None


class Moment(NamedTuple):
    before: Game
    event: Event
    after: Game

    @property
    def deal(self) -> int | None:
        return self.before.deal.dealt.number if self.before.deal else None

    def finding(
        self, kind: FindingKind, detail: str, seat: int | None = None, card: Card | None = None
    ) -> Finding:
        index = None
        if card:
            now = self.before.current
            index = sum(len(trick.plays) for trick in now.tricks) + len(now.trick)
        return Finding(kind, self.event.seq, detail, self.deal, seat, card, index)


def moments(events: Sequence[Event]) -> list[Moment]:
    """One for each event but the first."""
    game, history = evolve(None, events[0]), []
    for event in events[1:]:
        history.append(Moment(game, event, evolve(game, event)))
        game = history[-1].after
    return history
