"""The aggregate: `decide` judges a command, and `evolve` folds in an event."""

from collections.abc import Iterable
from functools import reduce

from domain.actions import Abort, ComeBack
from domain.events import Event
from domain.events.director import TableReplaced
from domain.events.game import Aborted, GameReleased, TimeGivenBack
from domain.game import absence, commands, disputes, seating, slips
from domain.game.commands import Command
from domain.game.creation import game_created, new_game
from domain.refusal import Refusal, RefusedError
from domain.rules.progression import end_without_result, resign, run_to_next_choice
from domain.rules.turn import can_be_called_off, creator_may_abort, take_action, to_act
from domain.state.draft import Draft
from domain.state.folding import advance
from domain.state.game import Game, Pause
from domain.time import stamp


def decide(game: Game | None, command: Command) -> list[Event] | Refusal:
    """The events that follow from a command; none if there is nothing to do.

    `game` is None before the first event.
    """
    draft = decide_and_evolve(game, command)
    return draft if isinstance(draft, Refusal) else draft.events


def decide_and_evolve(game: Game | None, command: Command) -> Draft | Refusal:
    """As `decide`, but with the game after the events, which spares folding them again."""
    try:
        draft = _first_draft(command) if game is None else _draft(game, command)
    except RefusedError as refused:
        return refused.refusal
    run_to_next_choice(draft)
    return draft


def evolve(game: Game | None, event: Event) -> Game:
    return new_game(event) if game is None else advance(game, event)


def fold(events: Iterable[Event], game: Game | None = None) -> Game:
    """The game after these events, which start at the first unless `game` is given."""
    rest = iter(events)
    return reduce(advance, rest, game or new_game(next(rest)))


def _first_draft(command: Command) -> Draft:
    if not isinstance(command, commands.CreateGame):
        raise RefusedError("not_found", "There is no such game.")
    first = Event(1, stamp(command.at), command.by, game_created(command))
    draft = Draft(new_game(first), first.at, command.by)
    draft.events.append(first)
    return draft


def _draft(game: Game, command: Command) -> Draft:
    draft = Draft(game, stamp(command.at), command.by)
    match command:
        case commands.Act():
            _act(draft, command)
        case commands.TakeSeat():
            seating.take_seat(draft, command)
        case commands.LeaveSeat():
            seating.leave_seat(draft, command)
        case commands.MoveSeat():
            seating.move_seat(draft, command)
        case commands.GiveSeatToBot():
            seating.give_seat_to_bot(draft, command)
        case commands.SeatBots():
            seating.seat_bots(draft, command)
        case commands.OfferRematch():
            seating.offer_rematch(draft, command)
        case commands.WriteSlip():
            slips.write_slip(draft, command)
        case commands.ConfirmSlip():
            slips.confirm_slip(draft, command)
        case commands.CallOff():
            _call_off(draft)
        case commands.Abandon():
            _abandon(draft)
        case commands.MarkAway():
            absence.mark_away(draft, command)
        case commands.GiveTimeBack(since=since, until=until):
            if not game.ended and Pause(since, until) not in game.pauses:
                draft.record_action(TimeGivenBack(stamp(since), stamp(until)))
        case commands.Release():
            _release(draft)
        case commands.ReplaceTable():
            _replace_table(draft)
        case commands.OpenDispute():
            disputes.open_dispute(draft, command)
        case commands.AnswerDispute():
            disputes.answer_dispute(draft, command)
        case commands.WithdrawDispute():
            disputes.withdraw_dispute(draft, command)
        case commands.CreateGame():
            raise RefusedError("invalid_request", "The game already exists.")
        case _:
            disputes.direct(draft, command)
    return draft


def _act(draft: Draft, command: commands.Act) -> None:
    game, by = draft.game, command.by
    if isinstance(command.action, Abort) and by.type == "player" and by.id == game.creator:
        if command.seat is not None:
            seating.own_seat(game, by, command.seat)
        seating.check_not_over(game)
        if can_be_called_off(game):
            if not creator_may_abort(game):
                detail = "Matchmaking has seated others here. Leave your seat instead."
                raise RefusedError("forbidden", detail, "others_are_seated")
            _check_decision(game, command.decision)
            _call_off(draft)
            return
    seat = _acting_seat(game, command)
    seating.check_not_over(game)
    # The table moves quickly while a seat is away, so coming back is never stale.
    if isinstance(command.action, ComeBack):
        absence.come_back(draft, seat)
        return
    _check_decision(game, command.decision)
    if game.in_person:
        raise RefusedError("illegal_action", "This table plays with real cards: send a slip.")
    if game.away and by.type == "player" and game.is_away(seat):
        absence.come_back(draft, seat)
    take_action(draft, seat, command.action)


def _acting_seat(game: Game, command: commands.Act) -> int:
    if command.by.type not in ("bot", "clock"):
        return seating.own_seat(game, command.by, command.seat)
    if command.seat is None or command.seat not in range(game.players):
        raise RefusedError("forbidden", "A house bot or the clock must name its seat.")
    if command.by.type == "bot" and not game.seats[command.seat].bot:
        raise RefusedError("forbidden", f"No house bot sits at seat {command.seat}.")
    if command.by.type == "clock" and not game.created.turn_seconds:
        raise RefusedError("forbidden", "This game has no clock.")
    return command.seat


def _check_decision(game: Game, decision: int | None) -> None:
    if decision is not None and decision != game.decision:
        raise RefusedError(
            "stale_decision",
            f"The table has moved on: `decision` is now {game.decision}. Read the game again.",
        )


def _call_off(draft: Draft) -> None:
    seating.check_not_over(draft.game)
    if not can_be_called_off(draft.game) and not draft.game.created.imported:
        raise RefusedError("illegal_action", "A game that has started cannot be aborted.")
    draft.record_action(Aborted())
    end_without_result(draft, "aborted")


def _abandon(draft: Draft) -> None:
    seating.check_not_over(draft.game)
    if draft.game.away:
        absence.give_up_on_the_absent(draft)
        return
    absent = to_act(draft.game)
    if not absent:
        raise RefusedError("illegal_action", "The game has not started.")
    resign(draft, absent)


def _replace_table(draft: Draft) -> None:
    game = draft.game
    if draft.by.type != "game" or game.created.tournament is None:
        raise RefusedError("forbidden", "Only its tournament replaces a table.")
    if game.begun:
        raise RefusedError("already_begun", "Play has begun at this table.")
    draft.record_action(TableReplaced())
    end_without_result(draft, "aborted")
    _release(draft)


def _release(draft: Draft) -> None:
    if not draft.game.ended:
        raise RefusedError("illegal_action", "A game is released only after its end.")
    if not draft.game.released:
        draft.record_action(GameReleased(draft.secret))
