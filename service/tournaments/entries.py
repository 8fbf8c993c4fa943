"""Turns an uploaded list of names into entries."""

from collections.abc import Sequence

from domain.tournament.commands import Enter
from domain.tournament.events import PlayerEntered
from projections.bridge.board import UnreadableRecord
from service.accounts import names
from service.accounts.accounts import Accounts, NewPlayer, NewPlayers
from service.errors import Problem
from service.ids import new_id
from service.shares import sliced
from service.storage.base import Transaction
from service.tournaments.entry_list import Listed
from service.tournaments.shapes import PreviewRow

NAMES_IN_A_MESSAGE = 10


class EntryList:
    """The people of a list, each under the key that makes a name unique."""

    def __init__(self, rows: Sequence[Listed], made_by: str | None = None) -> None:
        self._rows = rows
        self._new = NewPlayers(made_by)
        self.registered: list[NewPlayer] = []
        self._ids: dict[str, str] = {}
        self._unknown: list[Listed] = []
        self._people: dict[str, Listed] = {}
        heads: set[str] = set()
        for row in rows:
            if (head := names.key(row.player)) in heads:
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

    async def register(self, tx: Transaction) -> None:
        self.registered = await self._new.insert(tx)

    def require_known(self) -> None:
        if unknown := self._unknown:
            shown = [f'"{p.player}" (line {p.line})' for p in unknown[:NAMES_IN_A_MESSAGE]]
            more = f" and {len(unknown) - len(shown)} more" if len(unknown) > len(shown) else ""
            raise Problem(
                "unreadable_record",
                f"No player is named {', '.join(shown)}{more}. Correct the list, or add "
                "`register=true` to make their accounts. Nobody was entered.",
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
        unknown = {names.key(person.player) for person in self._unknown}
        return [
            PreviewRow(
                row.line,
                names.normalised(row.player),
                row.partner and names.normalised(row.partner),
                known=names.key(row.player) not in unknown,
                partner_known=names.key(row.partner) not in unknown if row.partner else None,
            )
            for row in self._rows
        ]

    def _id_of(self, name: str) -> str:
        return self._ids[names.key(name)]

    def _add(self, person: Listed) -> None:
        try:
            names.normalised(person.player)
        except Problem as problem:
            raise UnreadableRecord(person.line, problem.detail.rstrip(".")) from None
        # A pair may be listed from both ends.
        earlier = self._people.setdefault(names.key(person.player), person)
        if names.key(earlier.partner or "") != names.key(person.partner or ""):
            raise self._listed_twice(person)

    def _listed_twice(self, person: Listed) -> UnreadableRecord:
        first = self._people[names.key(person.player)].line
        return UnreadableRecord(person.line, f'"{person.player}" is already on line {first}')
