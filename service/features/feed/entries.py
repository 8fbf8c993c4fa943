"""The feed's items as a node keeps them, and which of them each reader gets."""

from msgspec import Raw, Struct
from msgspec.structs import replace

from service.access import feed as policy
from service.access.caller import Caller
from service.eventlog import sse
from service.eventlog.tail import Place
from service.features.feed.audiences import Audience
from service.features.feed.cursors import cursor_at

ENTRY_BYTES, AUDIENCE_BYTES, READER_BYTES = 300, 1000, 150


class Entry(Struct, frozen=True, gc=False):
    place: Place
    type: str
    frame: bytes
    """Its `FeedItem`, as a server-sent event."""
    audience: Audience

    @property
    def item(self) -> Raw:
        return Raw(sse.data_of(self.frame))

    def shown_to(self, caller: Caller | None) -> Entry:
        metadata = self.audience.metadata
        if not (metadata and caller and caller.id == self.audience.creator):
            return self
        item = b'%b,"metadata":%b}' % (sse.data_of(self.frame)[:-1], metadata.encode())
        return replace(self, frame=sse.frame(Raw(item), cursor_at(self.place)))


class Stretch:
    """The entries at some positions in a row."""

    def __init__(self, entries: list[Entry], audiences: list[Audience]) -> None:
        self.entries = entries
        self.size = sum(ENTRY_BYTES + len(one.frame) for one in entries)
        self.size += sum(AUDIENCE_BYTES + len(one.metadata or "") for one in audiences)
        self._named = policy.named_in_private([one.readers for one in audiences])
        self._named.update(one.creator for one in audiences if one.creator and one.metadata)
        self.size += READER_BYTES * len(self._named)
        self._for_visitors = self._readable_by(None)

    def chosen(self, caller: Caller | None, types: frozenset[str] | None) -> list[Entry]:
        if policy.reads_as_a_visitor(caller, self._named):
            readable = self._for_visitors
        else:
            readable = self._readable_by(caller)
        return readable if types is None else [one for one in readable if one.type in types]

    def _readable_by(self, caller: Caller | None) -> list[Entry]:
        readable = (one for one in self.entries if policy.may_read(one.audience.readers, caller))
        return [one.shown_to(caller) for one in readable]
