"""Whether a round still follows from the results before it, once one has been corrected."""

from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament.decide import why_no_next_round
from domain.tournament.events import Table, TableScored
from domain.tournament.pairing import pair_round
from domain.tournament.redraw import Meeting, left_out, meeting, redrawn
from domain.tournament.state import Round, Tournament, evolve, without_open_round


class Outdated(Struct, frozen=True):
    round: int
    tables: tuple[Table, ...]
    """Those that a new draw would replace."""
    can_be_drawn: bool
    """False if the results leave too few entrants for the round."""


def is_corrected(state: Tournament) -> bool:
    """Whether a result or a withdrawal has been put right since the latest draw. This is cheap."""
    if not state.rounds or state.shares_cards:  # whoever has seen the deals cannot change tables
        return False
    last, follows_results = state.rounds[-1], state.conditions.format in ("swiss", "knockout")
    return bool(last.came_back or (follows_results and last.drawn_from))


def outdated(state: Tournament) -> Outdated | None:
    """The latest round, if corrections have changed who should meet in it.

    A late entry or a withdrawal alone outdates nothing: those wait for the next round.
    """
    if not is_corrected(state):
        return None
    last, now = state.rounds[-1], without_open_round(state)
    due = _draw(now)
    if due == _draw(_uncorrected(now, last)):
        return None
    if due is None:
        return Outdated(last.number, last.tables, can_be_drawn=False)
    draw = redrawn(state)
    if (draw.tables, draw.byes) == (last.tables, last.byes):
        return None
    return Outdated(last.number, left_out(last.tables, draw.tables), can_be_drawn=True)


def outdated_if(state: Tournament, scored: TableScored) -> Outdated | None:
    """The round that this result would outdate: the latest, or else the one after its own."""
    if scored.round == len(state.rounds):
        return None
    found = _outdated_by(state, scored)
    if found or scored.round + 1 == len(state.rounds):
        return found
    # Whoever has withdrawn since may have been there when that round was drawn.
    entrants = tuple(replace(entrant, withdrawn=False) for entrant in state.entrants)
    then = replace(state, entrants=entrants, rounds=state.rounds[: scored.round + 1])
    return _outdated_by(then, scored)


def _outdated_by(state: Tournament, scored: TableScored) -> Outdated | None:
    after = evolve(state, scored)
    found = outdated(after)
    if found and _draw(without_open_round(state)) != _draw(without_open_round(after)):
        return found
    return None


def _uncorrected(state: Tournament, drawn: Round) -> Tournament:
    """With the results and withdrawals that the round was drawn from."""
    entrants = (
        replace(entrant, withdrawn=True) if entrant.number in drawn.came_back else entrant
        for entrant in state.entrants
    )
    return reduce(evolve, drawn.drawn_from, replace(state, entrants=tuple(entrants)))


def _draw(state: Tournament) -> tuple[set[Meeting], tuple[int, ...]] | None:
    if why_no_next_round(state):
        return None
    opened = pair_round(state)
    return {meeting(state, table) for table in opened.tables}, opened.byes
