"""The course of a game: all that happens between one seat's action and the next."""

from collections.abc import Iterable, Sequence

from domain.events.deal import DealScored
from domain.events.game import (
    EndReason,
    GameEnded,
    GameReleased,
    GameStarted,
    Resigned,
    SeatTakenOver,
)
from domain.rules.dealing import deal_cards
from domain.rules.rules import Custom, rules_of
from domain.rules.turn import to_act
from domain.state.draft import Draft
from domain.state.game import Game
from domain.state.results import places, sides_at_the_end

MOST_DEALS = 200


def run_to_next_choice(draft: Draft) -> None:
    """Move the game on until a seat has to be asked, or it ends."""
    if draft.game.status == "waiting" and all(seat.filled for seat in draft.game.seats):
        draft.record(GameStarted())
        for custom in _customs_of(draft.game):
            custom.before_game(draft)
    while draft.game.status == "playing" and not to_act(draft.game) and not draft.game.in_person:
        if draft.game.deal is None or draft.deal.points is not None:
            deal_cards(draft)
        elif draft.deal.stopped == "thrown_in":
            _throw_in(draft)
        elif not _open_next_phase(draft):
            _close_deal(draft)


def deal_points(game: Game) -> tuple[int, ...]:
    """What the deal in play scores as it stands, table penalties included."""
    return _summed([rules_of(game).score(game), *game.current.penalties])


def finish(draft: Draft, reason: EndReason, losers: Iterable[int] = ()) -> None:
    for custom in _customs_of(draft.game):
        custom.after_game(draft)
    losers = tuple(losers)
    # Whoever is still away at the end has left, unless a director has said who is at fault.
    away = () if reason == "forfeited" else draft.game.away
    absent = [seat for seat, _ in away if seat not in losers]
    if plays_on_without(draft.game, [*absent, *losers]):
        _take_over(draft, absent)
        absent = []
    game = draft.game
    last = (*losers, *absent, *(seat for seat, _ in game.leavers))
    placed = places(sides_at_the_end(game), game.scores, last)
    _end(draft, GameEnded(reason, game.scores, placed, last))


def resign(draft: Draft, seats: Sequence[int]) -> None:
    for seat in seats:
        draft.record_action(Resigned(seat))
    if not plays_on_without(draft.game, seats):
        finish(draft, "resigned", seats)
        return
    _take_over(draft, seats)


def _take_over(draft: Draft, seats: Sequence[int]) -> None:
    for seat in seats:
        draft.record(SeatTakenOver(seat, "club"))


def plays_on_without(game: Game, seats: Sequence[int]) -> bool:
    stays = any(seat.player for number, seat in enumerate(game.seats) if number not in seats)
    return stays and game.created.on_leave == "bot"


def end_without_result(draft: Draft, reason: EndReason) -> None:
    _end(draft, GameEnded(reason, draft.game.scores))


def _customs_of(game: Game) -> tuple[Custom, ...]:
    """A table with real cards draws its partners and shares its pool by itself."""
    return () if game.in_person else rules_of(game).customs


def _end(draft: Draft, ended: GameEnded) -> None:
    draft.record(ended)
    if not draft.game.created.embargo:
        draft.record(GameReleased(draft.secret))


def _open_next_phase(draft: Draft) -> bool:
    for phase in rules_of(draft.game).phases_after(draft.deal.phase):
        if draft.deal.stopped:
            break
        phase.open(draft)
        if to_act(draft.game):
            return True
    return False


def _close_deal(draft: Draft) -> None:
    rules = rules_of(draft.game)
    _score(draft, deal_points(draft.game))
    for custom in rules.customs:
        custom.after_deal(draft)
    if is_decided(draft.game, draft.deal.dealt.number, draft.deal.dealt.board):
        finish(draft, "completed")
    elif rules.between_deals:
        rules.between_deals.open(draft)


def _throw_in(draft: Draft) -> None:
    fines = draft.deal.penalties
    if fines:
        _score(draft, _summed(fines))
    if draft.deal.dealt.number >= MOST_DEALS or (fines and _target_reached(draft.game)):
        finish(draft, "completed")
    else:
        deal_cards(draft)


def _score(draft: Draft, points: tuple[int, ...]) -> None:
    game = draft.game
    pool = game.pool - sum(points) if game.rules.has_pool else None
    draft.record(DealScored(draft.deal.dealt.number, points, pool))


def _summed(rows: Iterable[Iterable[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))


def _target_reached(game: Game) -> bool:
    target = None if game.created.fixed_deals else game.rules.ending.target
    return target is not None and max(game.scores) >= target


def is_decided(game: Game, deals: int, boards_played: int) -> bool:
    """Whether the game is over after so many deals, which make so many boards."""
    ending = game.rules.ending
    if deals >= (len(game.created.deals) if game.created.transcript else MOST_DEALS):
        return True
    if boards := game.created.fixed_deals or ending.boards:
        return boards_played >= boards
    if not (_target_reached(game) or deals - game.deals_cut_short >= (ending.deals or MOST_DEALS)):
        return False
    sides = game.rules.sides
    leaders = {side for side, n in zip(sides, game.scores, strict=True) if n == max(game.scores)}
    return len(leaders) == 1 or not ending.play_off
