"""What the feed is asked, and what it gives."""

from difflib import get_close_matches
from typing import Annotated, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.events import EventData
from domain.events.base import Actor
from domain.time import Stamp
from domain.tournament.events import TournamentFact
from service.eventlog import sse
from service.features.games.routes.reading import Wait
from service.http import Body
from service.runtime.errors import invalid

TYPES = frozenset(kind.__struct_config__.tag for kind in get_args(EventData | TournamentFact))

type Cursor = Annotated[str, Meta(max_length=64)]


class _Choice(Body):
    cursor: Annotated[
        Cursor | None,
        Meta(
            description="Go on after this. Leave it out to begin at the first event, or say `now`."
        ),
    ] = None
    types: Annotated[
        Annotated[str, Meta(max_length=4096)] | None,
        Meta(description="Only events with these values of `data.type`, separated by commas."),
    ] = None

    def chosen_types(self) -> frozenset[str] | None:
        """None for all."""
        if not self.types:
            return None
        chosen = frozenset(name.strip() for name in self.types.split(","))
        if unknown := chosen - TYPES:
            name = min(unknown)[:64]
            hint = "".join(f". Did you mean `{one}`?" for one in get_close_matches(name, TYPES, 1))
            raise invalid("types", f"no event has the type `{name}`{hint}")
        return chosen


class FeedQuery(_Choice):
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most items to give.")] = 100
    wait: Wait = 0


class FeedStreamQuery(_Choice):
    pings: sse.Pings = False


class FeedEvent(Struct, frozen=True, gc=False):
    """An event as a spectator saw it at the time. `hash` is that of the whole event."""

    seq: int
    at: Stamp
    by: Actor
    data: Annotated[EventData | TournamentFact, Meta(title="FeedEventData")]
    hash: str


class FeedItem(Struct, frozen=True, gc=False):
    """One event of a game or of a tournament."""

    position: int
    game: Annotated[str | None, Meta(description="Null in a tournament's own log.")]
    tournament: Annotated[str | None, Meta(description="Also set for one of its tables.")]
    event: FeedEvent
    cursor: Annotated[str, Meta(description="Goes on after this item.")]
    metadata: Annotated[
        dict[str, str] | UnsetType, Meta(description="The game's, if you made it with any.")
    ] = UNSET


class FeedPage(Struct):
    """Positions rise, with gaps for what you may not read or did not ask for."""

    items: list[FeedItem]
    cursor: Annotated[str, Meta(description="Goes on after these items, and any gap behind them.")]
    caught_up: Annotated[bool, Meta(description="If false, ask again at once, even with no items.")]
