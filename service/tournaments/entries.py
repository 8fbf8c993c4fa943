"""Turns an uploaded list of names into entries."""

from collections.abc import Sequence

from domain.tournament.commands import Enter
from domain.tournament.events import PlayerEntered
from projections.bridge.board import UnreadableRecord
from service.accounts import names
from service.accounts.accounts import Accounts, NewPlayer
from service.http.problems import Problem
from service.tournaments.entry_list import Listed

NAMES_IN_A_MESSAGE = 10


class EntryList:
    """The people of a list, each under the key that makes a name unique."""

    def __init__(self, rows: Sequence[Listed]) -> None:
        self.ids: dict[str, str] = {}
        self._people: dict[str, Listed] = {}
        heads: set[str] = set()
        for row in rows:
            if (head := names.key(row.player)) in heads:
                raise self._listed_twice(row)
            heads.add(head)
            self._add(row)
            if row.partner:
                self._add(Listed(row.line, row.partner, row.player))

    @property
    def unknown(self) -> dict[str, Listed]:
        return {key: person for key, person in self._people.items() if key not in self.ids}

    async def look_up(self, accounts: Accounts) -> None:
        for key, person in self._people.items():
            if account := await accounts.named(person.player):
                self.ids[key] = account.id

    async def register(self, accounts: Accounts) -> list[NewPlayer]:
        made = []
        for key, person in self.unknown.items():
            made.append(await accounts.register(person.player))
            self.ids[key] = made[-1].id
        return made

    def require_known(self) -> None:
        if unknown := list(self.unknown.values()):
            shown = [f'"{p.player}" (line {p.line})' for p in unknown[:NAMES_IN_A_MESSAGE]]
            more = f" and {len(unknown) - len(shown)} more" if len(unknown) > len(shown) else ""
            raise Problem(
                "unreadable_record",
                f"No player is named {', '.join(shown)}{more}. Correct the list, or add "
                "`register=true` to make their accounts. Nobody was entered.",
            )

    def command(self) -> Enter:
        """A name without an account yet stands for itself, which is enough for a trial."""

        def player(name: str) -> str:
            return self.ids.get(key := names.key(name), f"name:{key}")

        return Enter(
            tuple(
                PlayerEntered(player(p.player), player(p.partner) if p.partner else None, None)
                for p in self._people.values()
            )
        )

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
