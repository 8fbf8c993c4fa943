"""Turns an uploaded list of names into entries."""

from collections.abc import Sequence

from domain.tournament.commands import Enter
from domain.tournament.events import PlayerEntered
from projections.bridge.board import UnreadableRecord
from projections.entry_lists.reader import Listed
from projections.names import name_key
from service.access.caller import Caller
from service.features.accounts import names
from service.features.accounts.accounts import Accounts
from service.features.accounts.new_players import NewPlayers
from service.features.accounts.players import NewPlayer
from service.features.tournaments import store
from service.features.tournaments.shapes import PreviewRow
from service.runtime.errors import Problem
from service.runtime.ids import new_id
from service.runtime.shares import sliced
from service.storage.base import Queries, Transaction

NAMES_IN_A_MESSAGE = 10


class EntryList:
    """The people of a list, each under the key that makes a name unique."""

    def __init__(self, rows: Sequence[Listed], made_by: Caller) -> None:
        self._rows = rows
        self._new = NewPlayers(made_by)
        self.registered: list[NewPlayer] = []
        self._ids: dict[str, str] = {}
        self._unknown: list[Listed] = []
        self._strangers: dict[str, Listed] = {}
        self._people: dict[str, Listed] = {}
        heads: set[str] = set()
        for row in rows:
            if (head := name_key(row.player)) in heads:
                raise self._listed_twice(row)
            heads.add(head)
            self._add(row)
            if row.partner:
                self._add(Listed(row.line, row.partner, row.player))

    async def look_up(self, accounts: Accounts) -> None:
        """Those who have no account get the ids that `register` would make them with."""
        async for key, person in sliced(self._people.items()):
            account = await accounts.named(person.player)
            self._ids[key] = account.id if account else new_id()
            if account is None:
                self._unknown.append(person)
                self._new.add(self._ids[key], person.player)

    async def find_strangers(self, db: Queries, officials: list[str]) -> None:
        """Anyone may have registered a name, so an account is not yet the person on the list."""
        known = {*officials, *self._new.ids}
        known |= await store.known_to(db, officials, list(set(self._ids.values()) - known))
        self._strangers = {
            key: person for key, person in self._people.items() if self._ids[key] not in known
        }

    async def register(self, tx: Transaction, links_at: str | None) -> None:
        """With `links_at`, the service's address, each new account has a link and no token."""
        if links_at:
            self.registered = await self._new.insert_with_links(tx, links_at)
        else:
            self.registered = await self._new.insert_with_tokens(tx)

    def require_known(self) -> None:
        if self._unknown:
            raise Problem(
                "unreadable_record",
                f"No player is named {_with_lines(self._unknown)}. Correct the list, or add "
                "`register=true` to make their accounts. Nobody was entered.",
            )

    def require_no_strangers(self) -> None:
        if self._strangers:
            raise Problem(
                "name_taken",
                "Somebody whom you have not entered before has registered as "
                f"{_with_lines(list(self._strangers.values()))}. If that is who you mean, add "
                "`existing=true`, and else change the name. Nobody was entered.",
                reason="stranger",
            )

    def command(self) -> Enter:
        return Enter(
            tuple(
                PlayerEntered(self._id_of(p.player), p.partner and self._id_of(p.partner), None)
                for p in self._people.values()
            ),
            late=True,
        )

    def preview(self) -> list[PreviewRow]:
        unknown = {name_key(person.player) for person in self._unknown}
        return [
            PreviewRow(
                row.line,
                names.normalised(row.player),
                row.partner and names.normalised(row.partner),
                known=name_key(row.player) not in unknown,
                partner_known=name_key(row.partner) not in unknown if row.partner else None,
                stranger=bool(strangers),
                strangers=strangers,
            )
            for row in self._rows
            for strangers in [self._strangers_in(row)]
        ]

    def _strangers_in(self, row: Listed) -> list[str]:
        listed = (name for name in (row.player, row.partner) if name)
        return [names.normalised(name) for name in listed if name_key(name) in self._strangers]

    def _id_of(self, name: str) -> str:
        return self._ids[name_key(name)]

    def _add(self, person: Listed) -> None:
        try:
            names.normalised(person.player)
        except Problem as problem:
            raise UnreadableRecord(person.line, problem.detail.rstrip(".")) from None
        # A pair may be listed from both ends.
        earlier = self._people.setdefault(name_key(person.player), person)
        if name_key(earlier.partner or "") != name_key(person.partner or ""):
            raise self._listed_twice(person)

    def _listed_twice(self, person: Listed) -> UnreadableRecord:
        first = self._people[name_key(person.player)].line
        return UnreadableRecord(person.line, f'"{person.player}" is already on line {first}')


def _with_lines(people: Sequence[Listed]) -> str:
    shown = [f'"{one.player}" (line {one.line})' for one in people[:NAMES_IN_A_MESSAGE]]
    more = f" and {len(people) - len(shown)} more" if len(people) > len(shown) else ""
    return ", ".join(shown) + more
