"""The rules of running a tournament. Who may ask for what is the service's concern."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events.game import SetDeal
from domain.game.forfeits import cards_shown
from domain.refusal import Refusal, RefusedError
from domain.tournament import commands, entering, keys, knockout, redraw
from domain.tournament.events import (
    ConditionsChanged,
    DealsUploaded,
    DirectorsAppointed,
    PlayerSubstituted,
    RoundClosed,
    RoundOpened,
    RoundTakenBack,
    Table,
    TableReopened,
    TableScored,
    TournamentCreated,
    TournamentEnded,
    TournamentFact,
    TournamentRenamed,
    TournamentStarted,
)
from domain.tournament.pairing import form_entrants, planned_rounds, positions, schedule
from domain.tournament.state import Round, Tournament, evolve, without_open_round
from domain.tournament.tables import deserted, shown_key

# `triomphe verify` pairs every round again, so a change to the draw or the pairing needs a new
# version, with the old one kept.
VERSION = 3
MAX_PLAYERS = entering.MAX_PLAYERS

_OF_THE_DEALS = ("ruleset", "options", "format", "rounds", "deals_per_round", "venue")


def decide(state: Tournament | None, command: commands.Command) -> list[TournamentFact] | Refusal:
    """What follows from `command`, which may be nothing new."""
    try:
        return _decide(state, command)
    except RefusedError as refused:
        return refused.refusal


def _decide(state: Tournament | None, command: commands.Command) -> list[TournamentFact]:
    if isinstance(command, commands.Create):
        if state is not None:
            raise _illegal("The tournament has already been created.")
        return [_create(command)]
    if state is None:
        raise RefusedError("not_found", "There is no such tournament.")
    # Appeals outlive a tournament, and need directors.
    if state.status in ("finished", "aborted") and not isinstance(
        command, commands.Score | commands.Appoint | commands.Amend | commands.ReopenTable
    ):
        raise RefusedError("game_over", f"The tournament is {state.status}.")
    match command:
        case commands.Appoint(directors, appeals):
            appointed = DirectorsAppointed(directors, state.appeals if appeals is None else appeals)
            unchanged = appointed == DirectorsAppointed(state.directors, state.appeals)
            return [] if unchanged else [appointed]
        case commands.Amend():
            return list(_amend(state, command))
        case commands.Enter(entries, late):
            if late and state.status == "playing":
                return list(entering.enter_late(state, entries))
            _require_waiting(state, "Entries closed at the start. The organiser can still add you.")
            return list(entering.enter(state, entries))
        case commands.Withdraw(player, alone):
            return entering.withdraw(state, player, alone)
        case commands.Reinstate(player):
            return entering.reinstate(state, player)
        case commands.UploadDeals(uploader, seals):
            return [_upload(state, uploader, seals)]
        case commands.Start(key):
            started = _start(state, key)
            return [started, _open_round(evolve(state, started))]
        case commands.OpenRound(number):
            if number not in (None, len(state.rounds) + 1):
                raise _illegal(f"Round {number} is not the next.")
            return [_open_round(state)]
        case commands.Redraw(number):
            return _redraw(state, number)
        case commands.TakeRoundBack(number):
            return [_take_back(state, number)]
        case commands.ReopenTable():
            return list(_reopen(state, command))
        case commands.Substitute():
            return list(_substitute(state, command))
        case commands.Score(tables):
            return _score(state, tables)
        case commands.CloseRound(key, deals):
            return [_close_round(state, key, deals)]
        case commands.Finish():
            _require_no_open_round(state)
            return [TournamentEnded("aborted" if state.status == "waiting" else "finished")]


def why_no_next_round(state: Tournament) -> str | None:
    if len(state.rounds) == planned_rounds(state):
        return "The last round has been played. Finish the tournament."
    field = knockout.still_in(state) if state.knockout else state.field
    if len(field) < (needed := _fewest_entrants(state)):
        return f"A round needs {needed} entrants, and {len(field)} are in."
    return None


def _create(command: commands.Create) -> TournamentCreated:
    version = VERSION if command.version is None else command.version
    if not 1 <= version <= VERSION:
        raise _illegal(f"This program knows no version {version} of the pairing. Upgrade it.")
    return TournamentCreated(
        command.id, version, command.organizer, command.conditions, command.commitment
    )


def _amend(state: Tournament, command: commands.Amend) -> Iterator[TournamentFact]:
    old, new = state.conditions, command.conditions
    if new and new != old:
        _require_waiting(state, "The conditions of play were fixed when the tournament started.")
        if state.seals and any(getattr(old, name) != getattr(new, name) for name in _OF_THE_DEALS):
            raise _illegal("The deals were uploaded for this game, these options and these rounds.")
        changed = ConditionsChanged(new)
        entering.require_room(evolve(state, changed), len(state.entries))
        yield changed
    if command.renamed:
        yield TournamentRenamed()


def _upload(state: Tournament, uploader: str, seals: tuple[str, ...]) -> DealsUploaded:
    _require_waiting(state, "The deals were fixed when the tournament started.")
    if not state.duplicate or len(seals) != state.planned_rounds:
        raise _illegal("Only a duplicate tournament takes deals, and then for every round.")
    if state.conditions.venue == "in_person":
        raise _illegal("A tournament with real cards takes no deals.")
    if uploader in state.entries:
        raise RefusedError("forbidden", "You have entered, so you cannot supply the deals.")
    return DealsUploaded(uploader, seals)


def _start(state: Tournament, key: bytes) -> TournamentStarted:
    _require_waiting(state, "The tournament has already started.")
    _require_next_key(state, key)
    entrants = form_entrants(state.conditions, state.entries)
    if len(entrants) < (needed := _fewest_entrants(state)):
        raise _illegal(
            f"This tournament needs {needed} entrants to start, and has {len(entrants)}. "
            "A fixed partnership counts as one."
        )
    entropy = keys.pooled([entry.entropy for entry in state.entries.values() if entry.entropy])
    if state.conditions.seeding == "entry_order":
        order = {player: number for number, player in enumerate(state.entries)}
        entrants.sort(key=lambda players: order[players[0]])
    else:
        entrants.sort(key=lambda players: keys.derive(key, entropy, f"draw {players[0]}"))
    unpartnered = any(len(players) < state.entrant_size for players in entrants)
    if unpartnered and state.knockout and state.conditions.venue == "in_person":
        raise _illegal("One player has no partner. Enter another, or withdraw one.")
    rounds = state.planned_rounds or _usual_rounds(state, len(entrants))
    return TournamentStarted(key.hex(), entropy, tuple(map(tuple, entrants)), rounds)


def _usual_rounds(state: Tournament, entrants: int) -> int:
    if state.conditions.format == "round_robin":
        return len(schedule(state.conditions, entrants))
    if state.knockout:
        return knockout.rounds_for(state.conditions, entrants)
    # Enough for one entrant alone to win every round, were it played two at a time.
    return (entrants - 1).bit_length()


def _open_round(state: Tournament) -> RoundOpened:
    if state.status == "waiting":
        raise _illegal("Start the tournament first.")
    _require_no_open_round(state)
    if reason := why_no_next_round(state):
        raise _illegal(reason)
    return redraw.next_round(state)


def _redraw(state: Tournament, number: int) -> list[TournamentFact]:
    live = _the_open_round(state, number)
    if reason := why_no_next_round(without_open_round(state)):
        raise RefusedError("illegal_action", reason, "too_few_entrants")
    draw = redraw.redrawn(state)
    if (draw.tables, draw.byes) == (live.tables, live.byes):
        return []
    _require_own_cards(state)
    _require_no_result(live, redraw.left_out(live.tables, draw.tables))
    return [draw]


def _take_back(state: Tournament, number: int) -> RoundTakenBack:
    live = _the_open_round(state, number)
    if number == 1:
        raise _illegal("Round 1 came with the start, and cannot be taken back.")
    _require_own_cards(state)
    _require_no_result(live, live.tables)
    return RoundTakenBack(number)


def _reopen(state: Tournament, command: commands.ReopenTable) -> Iterator[TournamentFact]:
    number, table = command.round, command.table
    _round_with_table(state, number, table)
    is_known = number <= state.keys_shown or state.conditions.broadcast
    has_no_key = state.keys_shown == keys.MAX_ROUNDS and state.conditions.venue == "online"
    if (state.shares_cards and is_known) or has_no_key:
        raise cards_shown()
    if number < len(state.rounds):
        following = state.rounds[number]
        _require_no_result(following, following.tables)
        yield (taken_back := _take_back(state, following.number))
        state = evolve(state, taken_back)
    reopened = TableReopened(number, table, command.seq, command.director)
    if any(one.number == table for one in deserted(evolve(state, reopened))):
        detail = (
            "All of this table's players have withdrawn, so it would be forfeited again. Undo a "
            "withdrawal first, or send the forfeit again with `move`."
        )
        raise RefusedError("illegal_action", detail, "table_deserted")
    yield reopened


def already_begun(round_number: int, table: int) -> RefusedError:
    detail = (
        f"Round {round_number} stands, since play has begun at its table {table}. Results can "
        "still be corrected, and a forfeit can be sent again with `move`."
    )
    return RefusedError("already_begun", detail)


def _require_no_result(round_: Round, tables: tuple[Table, ...]) -> None:
    for table in tables:
        if table.number in round_.results:
            raise already_begun(round_.number, table.number)


def _require_own_cards(state: Tournament) -> None:
    if state.shares_cards:
        raise _illegal("The players have seen this round's deals, so they cannot change tables.")


def _the_open_round(state: Tournament, number: int) -> Round:
    if not 1 <= number <= len(state.rounds):
        raise RefusedError("not_found", f"There is no round {number}.")
    if (round_ := state.rounds[number - 1]).closed:
        raise RefusedError("already_begun", f"Round {number} has been played, and stands.")
    return round_


def _round_with_table(state: Tournament, number: int, table: int) -> Round:
    if not 1 <= number <= len(state.rounds):
        raise _illegal(f"There is no round {number}.")
    if not 1 <= table <= len(state.rounds[number - 1].tables):
        raise _illegal(f"Round {number} has no table {table}.")
    return state.rounds[number - 1]


def _substitute(state: Tournament, command: commands.Substitute) -> Iterator[TournamentFact]:
    player, substitute = command.player, command.substitute
    entrant = state.entrant_of(player) or state.left_behind_by(player)
    if entrant is None:
        raise RefusedError("not_found", "That player is not playing in this tournament.")
    if (
        state.is_playing(substitute)
        or substitute == player
        or state.entrant_of(substitute) == entrant
    ):
        raise RefusedError("seat_taken", "The substitute is already in this tournament.")
    if state.entrant_of(substitute) and not command.second_line:
        detail = (
            "The substitute has withdrawn, and still has a line in the standings. Undo that "
            "withdrawal instead, or choose someone else."
        )
        raise RefusedError("seat_taken", detail, "substitute_has_a_line")
    live = state.open_round
    table = live.sat_at.get(player) if live and command.at_once else None
    insiders = {*live.sat_at, *live.directors, command.director} if live and table else set()
    if substitute in insiders | state.uploaders:
        raise RefusedError("forbidden", "The substitute may have seen these deals. Choose another.")
    if not state.is_playing(player) and command.if_withdrawn == "refuse":
        raise _illegal(
            "That player has withdrawn, and a substitute would take over their points. Send "
            "`take_over_points` if that is meant, or else make a late entry."
        )
    if command.if_withdrawn == "reinstate":
        yield from entering.reinstate(state, player)
    yield PlayerSubstituted(player, substitute, command.director, table)


def _score(state: Tournament, tables: tuple[TableScored, ...]) -> list[TournamentFact]:
    news: list[TableScored] = []
    for scored in tables:
        round_ = _round_with_table(state, scored.round, scored.table)
        old, new = round_.results.get(scored.table), scored.result
        if new.seq < round_.reopened.get(scored.table, 0):
            continue  # a forfeit that has been undone
        if old is None or (new.seq > old.seq and replace(new, seq=old.seq, hash=old.hash) != old):
            news.append(scored)
    live = state.open_round
    if live and state.duplicate:
        done = live.results.keys() | {t.table for t in news if t.round == live.number}
        if len(live.results) < len(done) < len(live.tables):
            raise _illegal("A duplicate round's results are published together.")
    return list(news)


def _close_round(state: Tournament, key: bytes, deals: tuple[SetDeal, ...]) -> RoundClosed:
    live = state.open_round
    if live is None or len(live.results) < len(live.tables):
        raise _illegal("A round closes when each of its tables has a result.")
    # A round that was reopened shows its key a second time.
    if live.number > state.keys_shown:
        _require_next_key(state, key)
    elif key != shown_key(state, live.number):
        raise _illegal("That key is not the one that this round showed before.")
    sealed = state.seals[live.number - 1] if state.seals else None
    if sealed != (keys.seal(key, deals) if deals else None):
        raise _illegal("Those are not the deals that the tournament committed to.")
    return RoundClosed(live.number, key.hex(), deals)


def _fewest_entrants(state: Tournament) -> int:
    size, bots = len(positions(state.conditions)), state.conditions.fill == "bots"
    if state.duplicate:
        return size + 1 if bots else 2 * size
    return 2 if bots else size


def _require_waiting(state: Tournament, otherwise: str) -> None:
    if state.status != "waiting":
        raise _illegal(otherwise)


def _require_no_open_round(state: Tournament) -> None:
    if live := state.open_round:
        raise _illegal(
            f"Round {live.number} is still being played. A director can forfeit a stuck table."
        )


def _require_next_key(state: Tournament, key: bytes) -> None:
    if keys.link(key).hex() != state.last_key:
        raise _illegal("That key is not the one that the tournament committed to.")


def _illegal(detail: str) -> RefusedError:
    return RefusedError("illegal_action", detail)
