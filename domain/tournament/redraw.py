"""Drawing a round that has been drawn before."""

from itertools import count

from msgspec.structs import replace

from domain.tournament import keys
from domain.tournament.events import RoundOpened, RoundRedrawn, Table
from domain.tournament.pairing import pair_round
from domain.tournament.state import Tournament, without_open_round

# The entrants of each side of a table. Where they sit is not part of it.
type Meeting = tuple[tuple[int, ...], ...]


def next_round(state: Tournament) -> RoundOpened:
    """If it was taken back before, it gets new games, whose cards nobody has seen."""
    opened = pair_round(state)
    tables = (_with_own_game(state, table, table.number) for table in opened.tables)
    return replace(opened, tables=tuple(tables))


def redrawn(state: Tournament) -> RoundRedrawn:
    """The latest round as it would be drawn now. A table that stays keeps its number and seats."""
    last, before = state.rounds[-1], without_open_round(state)
    fresh = pair_round(before)
    wanted = {meeting(state, table): table for table in fresh.tables}
    kept = {
        table.number: table
        for table in last.tables[: len(fresh.tables)]
        if wanted.pop(meeting(state, table), None)
    }
    free = (number for number in count(1) if number not in kept)
    tables = [*kept.values(), *(_with_own_game(before, new, next(free)) for new in wanted.values())]
    return RoundRedrawn(last.number, tuple(sorted(tables, key=lambda t: t.number)), fresh.byes)


def left_out(tables: tuple[Table, ...], draw: tuple[Table, ...]) -> tuple[Table, ...]:
    games = {table.game for table in draw}
    return tuple(table for table in tables if table.game not in games)


def meeting(state: Tournament, table: Table) -> Meeting:
    by_side: dict[int, set[int]] = {}
    for seat, side in zip(table.seats, state.conditions.sides, strict=True):
        by_side.setdefault(side, set()).add(seat.entrant or 0)
    return tuple(sorted(tuple(sorted(entrants)) for entrants in by_side.values()))


def _with_own_game(before: Tournament, table: Table, number: int) -> Table:
    """`before` is without the table's round."""
    round_number = len(before.rounds) + 1
    draw, key = before.redraws.get(round_number, 0), before.unshown_key(round_number)
    needs_later_key = key > round_number and before.conditions.venue == "online"
    game = keys.game_id(before.id, round_number, number, draw)
    return Table(number, game, table.seats, draw, key if needs_later_key else None)
