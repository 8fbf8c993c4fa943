"""What a tournament's append means for the webhooks that follow it, and those of its players."""

from collections.abc import Sequence

from msgspec.structs import astuple

from domain.time import millis
from domain.tournament.events import (
    EnteredLate,
    PlayerReinstated,
    PlayerSubstituted,
    PlayerWithdrew,
    RoundClosed,
    RoundOpened,
    RoundRedrawn,
    RoundTakenBack,
    TableReopened,
    TableScored,
    TournamentEnded,
)
from domain.tournament.log import Entry, Head
from service.eventlog.rows import DELIVER_ONE, NewsRow
from service.storage.base import Transaction

_TYPES: dict[type, str] = {
    RoundOpened: "round_opened",
    RoundRedrawn: "round_opened",
    TournamentEnded: "tournament_ended",
    **dict.fromkeys(
        (
            TableScored,
            RoundClosed,
            RoundTakenBack,
            TableReopened,
            EnteredLate,
            PlayerWithdrew,
            PlayerReinstated,
            PlayerSubstituted,
        ),
        "standings_changed",
    ),
}


async def publish(tx: Transaction, head: Head, entries: Sequence[Entry]) -> None:
    """In the append's transaction. Of several events of one type, the last stands for all."""
    events = (entry.event for entry in entries)
    latest = {kind: event for event in events if (kind := _TYPES.get(type(event.data)))}
    if not latest:
        return
    state = head.state
    players = [player for entrant in state.entrants for player in entrant.players]
    listening = await tx.fetch(
        "SELECT DISTINCT audience, type FROM subscriptions WHERE audience = ANY($1)",
        [state.id, state.organizer, *(players or state.entries)],
    )
    news = [
        NewsRow(audience, kind, "", state.id, latest[kind].seq, millis(latest[kind].at))
        for audience, kind in listening
        if kind in latest
    ]
    if news:
        await tx.execute_many(DELIVER_ONE, map(astuple, news))
