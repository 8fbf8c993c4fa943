"""Disputes, rulings, and the rest of a director's work.

Who is a director is for the caller to know. The log itself only rules out those who played.
"""

from msgspec.structs import replace

from domain.events import director
from domain.events.table import DealThrownIn
from domain.game import forfeits
from domain.game.appeals import reach
from domain.game.commands import (
    AnswerDispute,
    DirectorCommand,
    Forfeit,
    Look,
    MakeRuling,
    MoveForfeit,
    OpenDispute,
    Substitute,
    UndoForfeit,
    WithdrawDispute,
)
from domain.game.rescoring import check_nothing_builds_on, check_nothing_goes_around, rescored
from domain.game.seating import check_not_director, check_not_over, check_seat_exists, own_seat
from domain.game.slips import skip_averaged_deals
from domain.refusal import RefusedError
from domain.rules.progression import end_without_result
from domain.state.draft import Draft
from domain.state.game import Dispute, Game
from domain.state.results import is_void

MOST_DISPUTES = 10
"""For each player in one game."""
MOST_REPLIES = 5
"""For each player in one dispute."""


def open_dispute(draft: Draft, command: OpenDispute) -> None:
    game = draft.game
    seat = own_seat(game, command.by, command.seat)
    _check_dealt(game)
    if not 1 <= command.event <= game.seq:
        raise RefusedError("invalid_request", f"`event` must be a seq from 1 to {game.seq}.")
    earlier = [dispute for dispute in game.disputes if dispute.player == command.by.id]
    if len(earlier) >= MOST_DISPUTES:
        raise RefusedError("illegal_action", f"A player has {MOST_DISPUTES} disputes in a game.")
    stops_clock = (
        game.status == "playing"
        and bool(game.created.directors)
        and not any(dispute.stops_clock for dispute in earlier)
    )
    draft.record_action(
        director.DisputeOpened(
            seat, command.event, command.statement_digest, stops_clock, command.private
        )
    )


def answer_dispute(draft: Draft, command: AnswerDispute) -> None:
    seat = own_seat(draft.game, command.by, command.seat)
    dispute = _dispute(draft.game, command.dispute)
    _check_open(dispute)
    if sum(player == command.by.id for _, player in dispute.replies) >= MOST_REPLIES:
        raise RefusedError("illegal_action", f"A player has {MOST_REPLIES} replies to a dispute.")
    draft.record_action(director.DisputeAnswered(seat, dispute.seq, command.statement_digest))


def withdraw_dispute(draft: Draft, command: WithdrawDispute) -> None:
    dispute = _dispute(draft.game, command.dispute)
    if dispute.player != command.by.id:
        raise RefusedError("forbidden", "Only the player who opened a dispute can withdraw it.")
    _check_open(dispute)
    draft.record_action(director.DisputeWithdrawn(dispute.seq))


def direct(draft: Draft, command: DirectorCommand) -> None:
    by = command.by
    if by.type != "director" or by.id is None or draft.game.has_played(by.id):
        raise RefusedError("forbidden", "That is for a director who does not play in this game.")
    match command:
        case Look():
            if draft.game.deal and not draft.game.released:
                draft.record_action(director.DirectorLooked())
        case MakeRuling():
            _rule(draft, command)
        case Substitute():
            _substitute(draft, command)
        case Forfeit():
            check_not_over(draft.game)
            _check_dealt(draft.game)
            forfeits.forfeit(draft, command)
        case MoveForfeit():
            forfeits.move(draft, command)
        case UndoForfeit():
            forfeits.undo(draft, command)


def _rule(draft: Draft, command: MakeRuling) -> None:
    game = draft.game
    _check_dealt(game)
    dispute = _dispute_ruled_on(game, command)
    superseded, restored = reach(game, command)
    for earlier in superseded:
        check_nothing_builds_on(game, earlier)
    for earlier in restored:
        check_nothing_goes_around(game, earlier, superseded)
        if isinstance(earlier.made.remedy, director.SetResult):
            _checked(game, earlier.made.remedy)  # its forfeit may have been undone since
    if command.remedy and command.verdict == "dismissed":
        raise RefusedError("invalid_request", "A dismissal has no `remedy`.")
    if command.remedy and game.table_replaced:
        raise RefusedError("game_over", "This table was replaced, so it has no result to change.")
    remedy, scored = command.remedy and _checked(game, command.remedy), None
    if isinstance(remedy, director.Rescoring):
        scored = rescored(game, command.unscored, remedy, superseded)
    draft.record_action(
        director.RulingMade(
            command.verdict,
            command.reason_digest,
            dispute,
            remedy,
            command.supersedes,
            scored,
            also_supersedes=tuple(one.seq for one in superseded[1:]),
            restores=tuple(one.seq for one in restored),
        )
    )
    averages = isinstance(remedy, director.AverageDeal) or any(
        isinstance(one.made.remedy, director.AverageDeal) for one in restored
    )
    if isinstance(remedy, director.OrderRedeal):
        draft.record(DealThrownIn())
    elif not game.ended and is_void(draft.game):
        end_without_result(draft, "voided")
    elif isinstance(remedy, director.SetResult) and is_void(draft.game):
        detail = "The game is void. Supersede the ruling that voided it."
        raise RefusedError("illegal_action", detail)
    elif averages and game.in_person and not game.ended:
        skip_averaged_deals(draft)


def _dispute_ruled_on(game: Game, command: MakeRuling) -> int | None:
    if command.supersedes is not None:
        earlier = next((r for r in game.rulings if r.seq == command.supersedes), None)
        if earlier is None:
            raise RefusedError("not_found", f"This game has no ruling {command.supersedes}.")
        if earlier.superseded_by is not None:
            detail = f"That ruling was superseded by ruling {earlier.superseded_by}. Name that one."
            raise RefusedError("illegal_action", detail)
        # An appeal may instead be a dispute of its own, opened on the ruling.
        if command.dispute in (None, earlier.made.dispute):
            return earlier.made.dispute
    if command.dispute is not None:
        _check_open(_dispute(game, command.dispute))
    return command.dispute


def _checked(game: Game, remedy: director.Remedy) -> director.Remedy:
    match remedy:
        case director.AdjustScore(deal=number, points=points):
            if all(row.number != number for row in game.sheet):
                raise RefusedError("invalid_request", f"`deal` {number} has not been scored.")
            _check_points(game, points, "points")
        case director.SetResult():
            if not game.ended:
                raise RefusedError("illegal_action", "Only a game that has ended has a result.")
            _check_points(game, remedy.scores, "scores")
        case director.AverageDeal():
            if not game.created.fixed_deals:
                raise RefusedError("illegal_action", "Only a duplicate board can get an average.")
            if remedy.deal > game.created.fixed_deals:
                detail = f"`deal` must be a board from 1 to {game.created.fixed_deals}."
                raise RefusedError("invalid_request", detail)
        case director.GivePenalty():
            check_seat_exists(game, remedy.seat)
            latest = game.deal.dealt.number if game.deal else max(1, len(game.sheet))
            if (remedy.deal or latest) > latest:
                raise RefusedError("invalid_request", f"`deal` {remedy.deal} has not been dealt.")
            # A deal that the end cut short has no score, so duplicate would not count a fine in it.
            usual = game.sheet[-1].number if game.ended and game.sheet else latest
            return replace(remedy, deal=remedy.deal or usual)
        case director.OrderRedeal():
            check_not_over(game)
            if game.deal is None or game.deal.points is not None:
                raise RefusedError("illegal_action", "No deal is in play to be dealt again.")
    return remedy


def _check_points(game: Game, points: tuple[int, ...], name: str) -> None:
    if len(points) != game.players:
        detail = f"`{name}` needs one entry for each of the {game.players} seats."
        raise RefusedError("invalid_request", detail)
    if not game.rules.is_level_for_partners(points):
        raise RefusedError("invalid_request", f"`{name}` must be the same for partners.")


def _substitute(draft: Draft, command: Substitute) -> None:
    game = draft.game
    check_not_over(game)
    check_seat_exists(game, command.seat)
    if (command.player is None) == (command.bot is None):
        raise RefusedError("invalid_request", "Name either a `player` or a `bot`.")
    if command.bot and game.in_person:
        raise RefusedError("invalid_request", "A house bot cannot sit at a table with real cards.")
    if command.player:
        check_not_director(game, command.player)
        if command.player == command.by.id or game.seats_of(command.player):
            raise RefusedError("forbidden", "That player already directs or plays this game.")
    draft.record_action(director.SeatSubstituted(command.seat, command.player, command.bot))


def _dispute(game: Game, seq: int) -> Dispute:
    for dispute in game.disputes:
        if dispute.seq == seq:
            return dispute
    raise RefusedError("not_found", f"This game has no dispute {seq}.")


def _check_open(dispute: Dispute) -> None:
    if dispute.status == "withdrawn":
        raise RefusedError("illegal_action", "That dispute has been withdrawn.")
    if dispute.status == "ruled":
        detail = "That dispute has been ruled on. Only a ruling that `supersedes` can change it."
        raise RefusedError("illegal_action", detail)


def _check_dealt(game: Game) -> None:
    if game.deal is None and not (game.in_person and all(seat.filled for seat in game.seats)):
        raise RefusedError("illegal_action", "No cards have been dealt in this game.")
