"""Who sees what. Whatever is not listed here stays hidden until the game is released."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct

from domain.cards.deck import Cards
from domain.events import Event, EventData, deal, director, game, slips, table
from domain.events.base import Actor, Fact
from domain.state.deal import Deal
from domain.time import Stamp


class Viewer(Struct, frozen=True, gc=False):
    seats: frozenset[int] = frozenset()
    all_hands: bool = False
    """A director: every card dealt so far, but not the secret that tells the deals to come."""
    everything: bool = False
    """Any reader of a released game."""

    def sits_at(self, seats: Iterable[int]) -> bool:
        return self.all_hands or not self.seats.isdisjoint(seats)


SPECTATOR = Viewer()
DIRECTOR = Viewer(all_hands=True)
AFTER_RELEASE = Viewer(all_hands=True, everything=True)


def seated(*seats: int) -> Viewer:
    return Viewer(frozenset(seats))


class SeenEvent(Struct, frozen=True, gc=False):
    """An event as the reader may see it. `hash` is always that of the whole event."""

    seq: int
    at: Stamp
    by: Actor
    data: Annotated[EventData, Meta(title="EventData")]
    hash: str


_PUBLIC: dict[type[Fact], str] = {
    game.GameCreated: "id ruleset rules_version options seats visibility rated hand_set commitment "
    "turn_seconds entropy directors tournament fixed_deals embargo secret_given imported "
    "venue fill_after transcript on_leave matched",
    game.SeatTaken: "seat player entropy",
    game.SeatLeft: "seat",
    game.SeatMoved: "seat game",
    game.SeatGivenToBot: "seat level",
    game.SeatDeclined: "seat",
    game.BotsSeated: "level",
    game.RematchOffered: "game",
    game.GameStarted: "",
    game.Reseated: "order",
    game.CutWon: "seat",
    game.TimeGivenBack: "since until",
    game.SeatAway: "seat",
    game.SeatBack: "seat",
    game.Resigned: "seat",
    game.SeatTakenOver: "seat level",
    game.Aborted: "",
    game.PoolShared: "points",
    game.GameEnded: "reason scores places losers",
    game.GameReleased: "secret",
    deal.Dealt: "number board redeals dealer",
    deal.Anted: "points pool",
    deal.PhaseOpened: "phase seat",
    deal.CardTurned: "card trump",
    deal.TrumpSet: "trump",
    deal.TrumpCalled: "seat suit",
    deal.DeclarerNamed: "seat",
    deal.ContractChosen: "seat contract",
    deal.Doubled: "seat cards",
    deal.BidMade: "seat tricks",
    deal.Passed: "seat",
    deal.Declared: "seat",
    deal.Challenged: "seat",
    deal.Robbed: "seat cards left",
    deal.CardsDrawn: "seat count",
    deal.Discarded: "seat",
    deal.Stayed: "seat count",
    deal.Dropped: "seat",
    deal.TrumpsAnnounced: "counts",
    deal.CardsShown: "seat cards",
    deal.HandShown: "seat to",
    deal.Signalled: "seat to",
    deal.CardPlayed: "seat card civil",
    deal.TrickWon: "seat",
    deal.WentOut: "seat",
    deal.StakeRaised: "seat stake standing answering",
    deal.RaiseAccepted: "seat",
    deal.StakeAgreed: "stake",
    deal.Conceded: "seat",
    deal.ClaimMade: "seat tricks answering",
    deal.ClaimAccepted: "seat",
    deal.ClaimRejected: "seat",
    deal.ClaimWithdrawn: "seat",
    deal.ClaimSettled: "winners",
    deal.DealStopped: "reason",
    deal.DealScored: "number points pool",
    deal.StakePaid: "counters",
    deal.DealerChosen: "seat dealer",
    table.LedOutOfTurn: "seat card stands exposed",
    table.RevokeClaimed: "seat offender trick remedy upheld",
    table.RevokeAdmitted: "seat trick",
    table.PlayRewound: "seat trick cards",
    table.PenaltyNoted: "seat offence points",
    table.RedealAsked: "seat answering",
    table.RedealAccepted: "seat",
    table.RedealRejected: "seat",
    table.RedealDemanded: "seat",
    table.DealThrownIn: "",
    table.TrickCounted: "seat trick",
    table.ScoreAccepted: "seat",
    director.DisputeOpened: "seat event statement_digest stops_clock private",
    director.DisputeAnswered: "seat dispute statement_digest",
    director.DisputeWithdrawn: "dispute",
    director.RulingMade: "verdict reason_digest dispute remedy supersedes scored "
    "also_supersedes restores",
    director.DirectorLooked: "",
    director.SeatSubstituted: "seat player bot",
    director.Forfeited: "seats",
    director.ForfeitMoved: "seats places",
    director.ForfeitUndone: "commitment",
    director.TableReplaced: "",
    slips.SlipWritten: "slip points seat version unconfirmed",
    slips.SlipConfirmed: "seat slip version",
    slips.SlipCounted: "number points declarer contract trump places last_deal",
}
_WHOLLY_PUBLIC = frozenset(
    kind for kind, fields in _PUBLIC.items() if set(kind.__struct_fields__) <= set(fields.split())
)


def redact(event: Event, event_hash: bytes, viewer: Viewer) -> SeenEvent:
    return SeenEvent(event.seq, event.at, event.by, seen(event.data, viewer), event_hash.hex())


def seen(data: EventData, viewer: Viewer) -> EventData:
    """What the viewer sees of an event's data: the same object, if it has nothing to hide."""
    kind = type(data)
    if kind in _WHOLLY_PUBLIC or viewer.everything:
        return data
    fields: dict[str, Any] = {name: getattr(data, name) for name in _PUBLIC[kind].split()}
    return kind(**fields, **_private_fields(data, viewer))


def visible_cards(now: Deal, seat: int, viewer: Viewer) -> Cards:
    """The cards of this seat's hand that the viewer's events have shown to be there."""
    if viewer.all_hands or seat in viewer.seats:
        return now.hands[seat]
    for owner, onlooker in now.open_hands:
        if owner == seat and onlooker in viewer.seats:
            return now.hands[seat]
    return now.hands[seat] & now.shown


def _private_fields(data: EventData, viewer: Viewer) -> dict[str, Any]:
    match data:
        case deal.Dealt() if viewer.all_hands:
            return {"hands": data.hands, "stock": data.stock, "salt": data.salt}
        case deal.Dealt():
            own = (hand if seat in viewer.seats else None for seat, hand in enumerate(data.hands))
            return {"hands": tuple(own)}
        case deal.CardsDrawn() | deal.Stayed() if viewer.sits_at([data.seat]):
            return {"cards": data.cards, "salt": data.salt}
        case deal.HandShown() if viewer.sits_at([data.seat, *data.to]):
            return {"cards": data.cards, "salt": data.salt}
        case deal.Discarded() if viewer.sits_at([data.seat]):
            return {"card": data.card, "salt": data.salt}
        case deal.Signalled() if viewer.sits_at([data.seat, data.to]):
            return {"card": data.card, "salt": data.salt}
    return {}
