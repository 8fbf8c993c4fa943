"""Who is in a tournament: entries, late entries, withdrawals and their undoing."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.refusal import RefusedError
from domain.tournament import round_robin
from domain.tournament.events import (
    EnteredLate,
    PlayerEntered,
    PlayerReinstated,
    PlayerWithdrew,
    TournamentFact,
)
from domain.tournament.pairing import rounds_once_grown
from domain.tournament.state import Entrant, Tournament, evolve

MAX_PLAYERS = 1024
MOST_LATE_AT_ONCE = 128


def enter(state: Tournament, entries: Sequence[PlayerEntered]) -> Iterator[PlayerEntered]:
    for entry in entries:
        _check(state, entry)
        earlier = state.entries.get(entry.player)
        if earlier and not entry.entropy:
            entry = replace(entry, entropy=earlier.entropy)
        if entry != earlier:
            yield entry
    require_room(state, len(state.entries.keys() | {entry.player for entry in entries}))


def enter_late(state: Tournament, entries: Sequence[PlayerEntered]) -> Iterator[TournamentFact]:
    """Each is seated from the next round, with the partner that it names."""
    if len(entries) > MOST_LATE_AT_ONCE:
        detail = f"After the start, enter at most {MOST_LATE_AT_ONCE} players at a time."
        raise RefusedError("illegal_action", detail)
    for entry in entries:
        _check(state, entry)
        players = (entry.player, entry.partner) if entry.partner else (entry.player,)
        for fact in _late(state, players):
            state = evolve(state, fact)
            yield fact
            require_room(state, sum(len(entrant.players) for entrant in state.entrants))


def withdraw(state: Tournament, player: str, alone: bool) -> list[TournamentFact]:
    entrant = state.entrant_of(player)
    if state.left_behind_by(player):
        return []
    if not (player in state.entries if state.status == "waiting" else entrant):
        raise RefusedError("not_found", "That player is not in this tournament.")
    if entrant and entrant.withdrawn:
        return []
    return [PlayerWithdrew(player, alone and entrant is not None and len(entrant.players) > 1)]


def reinstate(state: Tournament, player: str) -> list[TournamentFact]:
    if state.status == "waiting":
        if player in state.entries:
            return []
        if player not in state.former_entries:
            raise _never_withdrew()
        return [PlayerReinstated(player) for _ in enter(state, [state.former_entries[player]])]
    if state.is_playing(player):
        return []
    entrant = state.left_behind_by(player) or state.entrant_of(player)
    if entrant is None:
        raise _never_withdrew()
    replaced = len({*entrant.players, player}) > state.entrant_size
    if replaced or (entrant.withdrawn and any(map(state.is_playing, entrant.players))):
        detail = "Their partner now plays with someone else. Make a late entry instead."
        raise RefusedError("seat_taken", detail)
    return [PlayerReinstated(player)]


def require_room(state: Tournament, players: int) -> None:
    most = MAX_PLAYERS
    if state.conditions.format == "round_robin":
        most = round_robin.MAX_ENTRANTS * min(2, state.entrant_size)
    if players > most:
        raise RefusedError("seat_taken", f"This tournament takes at most {most} players.")


def _check(state: Tournament, entry: PlayerEntered) -> None:
    seated = {entry.player, entry.partner} if state.entrants else {entry.player}
    if seated & state.uploaders:
        detail = "Whoever uploaded the deals has seen them, and cannot play."
        raise RefusedError("forbidden", detail)
    if entry.partner and state.conditions.partnerships != "fixed":
        detail = "This tournament has no fixed partnerships. Enter without a `partner`."
        raise RefusedError("illegal_action", detail)
    if entry.partner == entry.player:
        raise RefusedError("illegal_action", "Players cannot be their own `partner`.")


def _late(state: Tournament, players: tuple[str, ...]) -> list[TournamentFact]:
    known = [entrant for player in players if (entrant := state.entrant_of(player))]
    playing = [entrant for entrant in known if not entrant.withdrawn]
    if len(playing) == len(players) and len(set(playing)) == 1:
        return []
    if not playing and known and set(known[0].players) == set(players):
        return [PlayerReinstated(players[0])] if _may_return(state, known) else _new(state, players)
    if not playing and len(players) == 1:
        playing = [entrant for entrant in state.entrants if _has_room(state, entrant)][:1]
    if not playing:
        return _new(state, players)
    *given_up, joined = playing
    if not _has_room(state, joined) or any(len(entrant.players) > 1 for entrant in given_up):
        detail = "One of them has a partner. Withdraw that partner alone first, or substitute."
        raise RefusedError("seat_taken", detail)
    return [EnteredLate(players, joined.number)]


def _new(state: Tournament, players: tuple[str, ...]) -> list[TournamentFact]:
    if state.knockout:
        detail = "A knockout takes no new entrant after its start. A substitute can come in."
        raise RefusedError("illegal_action", detail)
    entered = EnteredLate(players, len(state.entrants) + 1)
    return [replace(entered, rounds=rounds_once_grown(evolve(state, entered)))]


def _may_return(state: Tournament, theirs: list[Entrant]) -> bool:
    """Whether all that they last withdrew from is the same entrant."""
    return len(set(theirs)) == 1 and not any(map(state.left_behind_by, theirs[0].players))


def _has_room(state: Tournament, entrant: Entrant) -> bool:
    return not entrant.withdrawn and len(entrant.players) < state.entrant_size


def _never_withdrew() -> RefusedError:
    return RefusedError("not_found", "That player has not withdrawn from this tournament.")
