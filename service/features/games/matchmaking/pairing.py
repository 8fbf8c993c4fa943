"""Who may sit with whom, and at which table. Nothing here does I/O."""

from collections.abc import Sequence
from itertools import product
from math import inf
from statistics import fmean
from typing import NamedTuple

FIRST_RANGE = 5.0
"""The gap in rating that is allowed at once."""
RANGE_A_SECOND = 1.0
ANYONE_AFTER_SECONDS = 25


class Seeker(NamedTuple):
    """A player who waits for a game, with what they asked for."""

    player: str
    partner: str | None
    rating: float
    is_program: bool
    mixed: bool
    asked_at: int

    def asks_the_same_as(self, other: Seeker) -> bool:
        return (self.player, self.partner, self.mixed) == (other.player, other.partner, other.mixed)


type Party = tuple[Seeker, ...]
"""One player, or two who have named each other. A party is never split."""


class Table(NamedTuple):
    id: str
    sides: tuple[int, ...]
    fill_after: int | None
    seats: tuple[Seeker | None, ...]
    has_room_in_log: bool = True
    directors: frozenset[str] = frozenset()

    @property
    def seekers(self) -> list[Seeker]:
        return [seeker for seeker in self.seats if seeker]

    @property
    def is_full(self) -> bool:
        return all(self.seats)

    @property
    def parties(self) -> list[Party]:
        """Empty while its only player waits for a partner, who may never come."""
        seekers = self.seekers
        if len(seekers) == 1 and seekers[0].partner:
            return []
        found: list[Party] = []
        while seekers:
            one = seekers.pop(0)
            partners = [other for other in seekers if are_partners(one, other)]
            seekers = [other for other in seekers if other not in partners]
            found.append((one, *partners))
        return found

    def without(self, *players: str) -> Table:
        seats = (None if one and one.player in players else one for one in self.seats)
        return self._replace(seats=tuple(seats))

    def seating(self, party: Party, on_side: int | None = None) -> Table | None:
        """With the party on the first side that has room for it, if there is one."""
        if not self.has_room_in_log or any(one.player in self.directors for one in party):
            return None
        free = [number for number, one in enumerate(self.seats) if one is None]
        for first in free:
            side = [number for number in free if self.sides[number] == self.sides[first]]
            if len(side) >= len(party) and on_side in (None, self.sides[first]):
                taken = dict(zip(side, party, strict=False))
                seats = (taken.get(number, one) for number, one in enumerate(self.seats))
                return self._replace(seats=tuple(seats))
        return None


def are_partners(one: Seeker, other: Seeker) -> bool:
    return one.partner == other.player and other.partner == one.player


def place(seeker: Seeker, new: Table, tables: Sequence[Table]) -> Table:
    """The table for a new request, with the seeker seated. `new` is the one to set if need be."""
    partner = next((x for table in tables for x in table.seekers if are_partners(seeker, x)), None)
    party = (seeker, partner) if partner else (seeker,)
    for table in (one for one in tables if _waits_no_longer(one, new)):
        present = [one.player for one in table.seekers]
        if partner and present == [partner.player]:
            side = table.sides[table.seats.index(partner)]
            return table.seating((seeker,), side) or _seated(new, party)
        if not partner and present == [seeker.player]:
            return table._replace(seats=tuple(one and seeker for one in table.seats))
    if not seeker.partner:
        for table in _in_order(tables):
            if any(one.player == seeker.player for one in table.seekers):
                continue  # they have changed their request, so they leave this one
            joined = _joined(table, party, seeker.asked_at)
            if joined and (joined.is_full or _waits_no_longer(table, new)):
                return joined
    return _seated(new, party)


def gather(tables: Sequence[Table], now: int) -> Table | None:
    """One of the tables, with those who should now move to it from the others.

    Players move only to start a game or to empty their table, so they never go back and forth.
    """
    tables = _in_order(tables)
    for host in tables:
        others = [party for table in tables if table is not host for party in table.parties]
        others.sort(key=_waiting_since)
        # A single who has waited longer can take a seat that only a pair would have made enough.
        for parties in (others, sorted(others, key=len, reverse=True)):
            filled = host
            for party in parties:
                filled = _joined(filled, party, now) or filled
            if filled.is_full:
                return filled
    for host, other in product(tables, tables):
        # Whoever asked for no bots is not taken from a table that would wait for people.
        alike = (host.fill_after is None) == (other.fill_after is None)
        if other is not host and alike and _waits_no_longer(host, other):
            merged: Table | None = host
            for party in sorted(other.parties, key=len, reverse=True):
                merged = merged and _joined(merged, party, now)
            if merged:
                return merged
    return None


def _in_order(tables: Sequence[Table]) -> list[Table]:
    """Those that take strangers, with the longest wait first."""
    open_tables = [table for table in tables if table.parties]
    return sorted(open_tables, key=lambda table: min(map(_waiting_since, table.parties)))


def _waiting_since(party: Party) -> int:
    return max(one.asked_at for one in party)


def _waits_no_longer(table: Table, other: Table) -> bool:
    if other.fill_after is None:
        return True
    return table.fill_after is not None and table.fill_after <= other.fill_after


def _seated(new: Table, party: Party) -> Table:
    table = new.seating(party)
    assert table is not None
    return table


def _joined(table: Table, party: Party, now: int) -> Table | None:
    if all(_may_meet(party, other, now) for other in table.parties):
        return table.seating(party)
    return None


def _may_meet(party: Party, other: Party, now: int) -> bool:
    for one, another in product(party, other):
        if one.is_program != another.is_program and not (one.mixed and another.mixed):
            return False
    if all(one.is_program for one in (*party, *other)):
        return True  # a program gains more from a game at once than from an even one
    gap = abs(fmean(one.rating for one in party) - fmean(one.rating for one in other))
    waited = max(0, now - min(_waiting_since(party), _waiting_since(other))) / 1000
    return gap <= (inf if waited >= ANYONE_AFTER_SECONDS else FIRST_RANGE + RANGE_A_SECOND * waited)
