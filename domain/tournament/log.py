"""A tournament's events, hash-chained as a game's are."""

from collections.abc import Sequence

from msgspec import Struct, json

from domain.events.base import Actor
from domain.game import chain
from domain.time import Stamp, stamp
from domain.tournament.events import RoundClosed, RoundOpened, TournamentEvent, TournamentFact
from domain.tournament.state import Tournament, evolve

Entry = chain.Sealed[TournamentEvent]

decode_event = json.Decoder(TournamentEvent).decode


class Head(Struct, frozen=True):
    """Where a log has come to."""

    state: Tournament
    seq: int
    hash: bytes
    last_round_closed_at: Stamp | None
    last_round_opened_at: Stamp | None


def record(
    head: Head | None, facts: Sequence[TournamentFact], at: int, by: Actor
) -> tuple[Head, list[Entry]]:
    seq, previous = (head.seq, head.hash) if head else (0, chain.GENESIS)
    events = (TournamentEvent(n, stamp(at), by, fact) for n, fact in enumerate(facts, seq + 1))
    entries = chain.seal(previous, events)
    for entry in entries:
        head = fold(head, entry.event, entry.hash)
    assert head is not None
    return head, entries


def fold(head: Head | None, event: TournamentEvent, digest: bytes) -> Head:
    closed_at = head.last_round_closed_at if head else None
    opened_at = head.last_round_opened_at if head else None
    return Head(
        evolve(head.state if head else None, event.data),
        event.seq,
        digest,
        event.at if isinstance(event.data, RoundClosed) else closed_at,
        event.at if isinstance(event.data, RoundOpened) else opened_at,
    )
