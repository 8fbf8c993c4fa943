"""How an event changes a game.

Nothing here asks the ruleset or judges an event, so a log folds the same way for ever.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from msgspec.structs import replace

from domain.cards.deck import mask_of
from domain.events import Event, deal, director, slips, table
from domain.events import game as life
from domain.events.base import Fact
from domain.state import presence
from domain.state.deal import Deal
from domain.state.deal_folding import DEAL_FOLDS
from domain.state.game import Dispute, Game, Pause, Ruling, SheetRow, UnconfirmedSlip
from domain.time import millis, stamp

LONGEST_DISPUTE_PAUSE = 600_000

# These leave the table's present choice as it is, so they make nobody's `decision` stale.
_KEEP_DECISION = frozenset(
    {
        deal.ClaimAccepted,
        deal.Signalled,
        table.RedealAccepted,
        table.ScoreAccepted,
        life.TimeGivenBack,
        life.SeatAway,
        life.SeatBack,
        life.GameReleased,
        life.RematchOffered,
        director.DisputeOpened,
        director.DisputeAnswered,
        director.DisputeWithdrawn,
        director.RulingMade,
        director.DirectorLooked,
    }
)
# These would otherwise be ways to win time.
_KEEP_CLOCK = _KEEP_DECISION | {
    deal.ClaimMade,
    deal.ClaimRejected,
    deal.ClaimWithdrawn,
    table.LedOutOfTurn,
    table.PenaltyNoted,
    table.PlayRewound,
    table.RedealAsked,
    table.RedealRejected,
    table.RevokeAdmitted,
    table.RevokeClaimed,
}

type _GameFold[F: Fact] = Callable[[Game, F, Event], Game]
_GAME_FOLDS: dict[type[Fact], _GameFold[Any]] = {}


def advance(game: Game, event: Event) -> Game:
    """The game after any event but its first."""
    data = event.data
    kind = type(data)
    if event.by.type != "game":
        game = presence.after(game, event)
    if kind in _GAME_FOLDS:
        game = _GAME_FOLDS[kind](game, data, event)
    if not game.moved and _is_a_move(event):
        game = replace(game, moved=True)
    now = game.deal
    return replace(
        game,
        deal=DEAL_FOLDS[kind](now, data) if now and kind in DEAL_FOLDS else now,
        seq=event.seq,
        at=event.at,
        decision=game.decision if kind in _KEEP_DECISION else event.seq,
        clock=game.clock if kind in _KEEP_CLOCK else event.at,
    )


def _is_a_move(event: Event) -> bool:
    by_a_player = event.by.type == "player" and renews_decision(event.data)
    return by_a_player or isinstance(event.data, slips.SlipWritten)


def renews_decision(data: Fact) -> bool:
    return type(data) not in _KEEP_DECISION


def _on[F: Fact](*kinds: type[Fact]) -> Callable[[_GameFold[F]], _GameFold[F]]:
    def register(fold: _GameFold[F]) -> _GameFold[F]:
        _GAME_FOLDS.update(dict.fromkeys(kinds, fold))
        return fold

    return register


def _added(totals: tuple[int, ...], points: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(total + more for total, more in zip(totals, points, strict=True))


def _seated(game: Game, number: int, seat: life.Seat) -> Game:
    return replace(game, seats=(*game.seats[:number], seat, *game.seats[number + 1 :]))


@_on(life.SeatTaken)
def _seat_taken(game: Game, data: life.SeatTaken, event: Event) -> Game:
    if game.created.fill_after is not None:
        game = replace(game, sat_down=(*game.sat_down, (data.seat, event.at)))
    if data.entropy:
        game = replace(game, entropy=(*game.entropy, data.entropy))
    if game.moved_to(data.player):
        others = tuple(one for one in game.moved_away if one[0] != data.player)
        game = replace(game, moved_away=others)
    return _seated(game, data.seat, life.Seat(data.player))


@_on(life.SeatLeft)
def _seat_left(game: Game, data: life.SeatLeft, _: Event) -> Game:
    reserved = None if data.seat in game.declined else game.created.seats[data.seat].reserved
    return _seated(game, data.seat, life.Seat(reserved=reserved))


@_on(life.SeatMoved)
def _seat_moved(game: Game, data: life.SeatMoved, _: Event) -> Game:
    moved = (game.seats[data.seat].player or "", data.game)
    return _seated(replace(game, moved_away=(*game.moved_away, moved)), data.seat, life.Seat())


@_on(life.SeatGivenToBot)
def _seat_given_to_bot(game: Game, data: life.SeatGivenToBot, _: Event) -> Game:
    return _seated(replace(game, gave_seat_to_bot=True), data.seat, life.Seat(bot=data.level))


@_on(life.SeatDeclined)
def _seat_declined(game: Game, data: life.SeatDeclined, _: Event) -> Game:
    return _seated(replace(game, declined=game.declined | {data.seat}), data.seat, life.Seat())


@_on(life.BotsSeated)
def _bots_seated(game: Game, data: life.BotsSeated, _: Event) -> Game:
    bot = life.Seat(bot=data.level)
    return replace(game, seats=tuple(seat if seat.filled else bot for seat in game.seats))


@_on(life.Resigned)
def _resigned(game: Game, data: life.Resigned, event: Event) -> Game:
    return game if event.by.type == "clock" else replace(game, resigned=(*game.resigned, data.seat))


@_on(life.SeatTakenOver)
def _seat_taken_over(game: Game, data: life.SeatTakenOver, _: Event) -> Game:
    leavers = (*game.leavers, (data.seat, game.seats[data.seat].player))
    game = presence.with_absence_cleared(replace(game, leavers=leavers), data.seat)
    return _seated(game, data.seat, life.Seat(bot=data.level))


@_on(table.RedealDemanded)
def _redeal_demanded(game: Game, _data: table.RedealDemanded, _: Event) -> Game:
    return game if game.sheet else replace(game, first_declarer=game.current.declarer)


@_on(life.RematchOffered)
def _rematch_offered(game: Game, data: life.RematchOffered, _: Event) -> Game:
    return replace(game, rematches=(*game.rematches, data.game))


@_on(director.SeatSubstituted)
def _seat_substituted(game: Game, data: director.SeatSubstituted, _: Event) -> Game:
    game = replace(game, replaced=(*game.replaced, game.seats[data.seat]))
    return _seated(
        presence.with_absence_cleared(game, data.seat), data.seat, life.Seat(data.player, data.bot)
    )


@_on(life.Reseated)
def _reseated(game: Game, data: life.Reseated, _: Event) -> Game:
    return replace(game, seats=tuple(game.seats[seat] for seat in data.order))


@_on(life.GameStarted)
def _game_started(game: Game, _data: life.GameStarted, _: Event) -> Game:
    return replace(game, status="playing")


@_on(deal.Dealt)
def _dealt(game: Game, data: deal.Dealt, event: Event) -> Game:
    hands = tuple(mask_of(hand or ()) for hand in data.hands)
    earliest = min([millis(event.at), *(since for _, since in game.away)])
    return replace(
        game,
        deal=Deal(data, hands, data.stock, turn=(data.dealer + 1) % len(hands)),
        pauses=tuple(pause for pause in game.pauses if pause.end > earliest),
        boards=(*game.boards, data.board) if game.created.fixed_deals else (),
    )


@_on(deal.Anted, life.PoolShared)
def _counters_moved(game: Game, data: deal.Anted | life.PoolShared, _: Event) -> Game:
    return replace(game, scores=_added(game.scores, data.points))


@_on(deal.DealScored)
def _deal_scored(game: Game, data: deal.DealScored, event: Event) -> Game:
    now = game.current
    row = SheetRow(
        data.number, now.dealt.board, now.dealer, now.declarer, now.contract, now.trump, data.points
    )
    return replace(
        game,
        scores=_added(game.scores, data.points),
        sheet=(*game.sheet, row),
        scored_at=(*game.scored_at, (event.seq, event.at)),
    )


@_on(slips.SlipWritten)
def _slip_written(game: Game, data: slips.SlipWritten, event: Event) -> Game:
    deals = data.slip.deals
    if event.by.type == "director":
        return replace(_confirmed(game, deals), directors_slips=game.directors_slips | deals)
    if data.seat is None:
        return game
    game = _with_slip_from(game, deals, data.seat)
    if not data.unconfirmed:
        return replace(game, slip=UnconfirmedSlip(event.seq, data, game.slip is not None))
    others = _confirmed(game, deals).unconfirmed
    return replace(game, unconfirmed=(*others, *((one, data.seat) for one in deals)))


@_on(slips.SlipConfirmed)
def _slip_confirmed(game: Game, data: slips.SlipConfirmed, _: Event) -> Game:
    deals = game.slip.written.slip.deals if game.slip else frozenset()
    return _with_slip_from(_confirmed(game, deals), deals, data.seat)


def _with_slip_from(game: Game, deals: frozenset[int | None], seat: int) -> Game:
    return replace(game, players_slips=game.players_slips | {(one, seat) for one in deals})


def _confirmed(game: Game, deals: frozenset[int | None]) -> Game:
    return replace(game, unconfirmed=tuple(one for one in game.unconfirmed if one[0] not in deals))


@_on(slips.SlipCounted)
def _slip_counted(game: Game, data: slips.SlipCounted, _: Event) -> Game:
    return with_slip(game, data)


def with_slip(game: Game, data: slips.SlipCounted) -> Game:
    scores, sheet, number = data.points, game.sheet, data.number
    if number is not None:
        dealer = ((game.rules.first_dealer or 0) + number - 1) % game.players
        row = SheetRow(number, number, dealer, data.declarer, data.contract, data.trump, scores)
        scores = _added(game.scores, data.points)
        for corrected in sheet[number - 1 : number]:
            scores = _added(scores, tuple(-points for points in corrected.points))
        sheet = (*sheet[: number - 1], row, *sheet[number:])
    set_aside = game.set_aside
    if data.last_deal:
        played = sheet + set_aside
        sheet, set_aside = played[: data.last_deal], played[data.last_deal :]
        scores = reduce(_added, (row.points for row in sheet))
    return replace(
        game,
        scores=scores,
        sheet=sheet,
        set_aside=set_aside,
        totals_given=game.totals_given or number is None,
        slip=game.slip if game.slip and game.slip.written.slip.deal != number else None,
        ended=game.ended and replace(game.ended, scores=scores, places=data.places),
    )


@_on(deal.StakePaid)
def _stake_paid(game: Game, data: deal.StakePaid, _: Event) -> Game:
    return replace(game, counters=_added(game.counters, data.counters))


@_on(life.GameEnded)
def _game_ended(game: Game, data: life.GameEnded, _: Event) -> Game:
    return replace(game, ended=data, status="aborted" if data.places is None else "finished")


@_on(life.GameReleased)
def _game_released(game: Game, _data: life.GameReleased, _: Event) -> Game:
    return replace(game, released=True)


def _time_used(game: Game, event: Event) -> int:
    since, now = millis(game.clock), millis(event.at)
    paused = sum(max(0, min(p.end, now) - max(p.start, since)) for p in game.pauses)
    return max(0, now - since - paused)


@_on(deal.CardPlayed)
def _card_played(game: Game, data: deal.CardPlayed, event: Event) -> Game:
    if not game.created.turn_seconds:
        return game
    times = list(game.card_times)
    times[data.seat] = _time_used(game, event)
    return replace(game, card_times=tuple(times))


@_on(table.RevokeAdmitted)
def _revoke_admitted(game: Game, data: table.RevokeAdmitted, event: Event) -> Game:
    return replace(game, clock=stamp(millis(event.at) - game.card_times[data.seat]))


@_on(deal.ClaimMade, table.RedealAsked)
def _interrupted(game: Game, _: Fact, event: Event) -> Game:
    return replace(game, clock=event.at, clock_held=_time_used(game, event))


@_on(deal.ClaimRejected, deal.ClaimWithdrawn, table.RedealRejected)
def _resumed(game: Game, _: Fact, event: Event) -> Game:
    return replace(game, clock=stamp(millis(event.at) - game.clock_held), clock_held=0)


@_on(table.RevokeClaimed)
def _revoke_claimed(game: Game, data: table.RevokeClaimed, event: Event) -> Game:
    # A correction puts the offender on turn again, and a penalty reopens the review.
    reopens = data.remedy == "correction" or bool(game.current.spoken)
    return replace(game, clock=event.at) if data.upheld and reopens else game


@_on(life.TimeGivenBack)
def _time_given_back(game: Game, data: life.TimeGivenBack, _: Event) -> Game:
    return replace(game, pauses=(*game.pauses, Pause(millis(data.since), millis(data.until))))


@_on(director.Forfeited)
def _forfeited(game: Game, _data: director.Forfeited, _: Event) -> Game:
    return replace(game, scores_at_forfeit=game.scores)


@_on(director.ForfeitMoved)
def _forfeit_moved(game: Game, data: director.ForfeitMoved, _: Event) -> Game:
    assert game.ended is not None
    return replace(game, ended=replace(game.ended, losers=data.seats, places=data.places))


@_on(director.ForfeitUndone)
def _forfeit_undone(game: Game, data: director.ForfeitUndone, _: Event) -> Game:
    return replace(
        game,
        status="playing",
        ended=None,
        released=False,
        timeouts=(),
        away=(),
        scores=game.scores_at_forfeit,
        forfeits_undone=game.forfeits_undone + 1,
        deals_cut_short=game.deals_cut_short + bool(data.secret and game.current.points is None),
        new_secret=data.secret or game.new_secret,
    )


@_on(director.TableReplaced)
def _table_replaced(game: Game, _data: director.TableReplaced, _: Event) -> Game:
    return replace(game, table_replaced=True)


@_on(director.DirectorLooked)
def _director_looked(game: Game, _: director.DirectorLooked, event: Event) -> Game:
    return replace(game, onlookers=game.onlookers | {event.by.id or ""})


@_on(director.DisputeOpened)
def _dispute_opened(game: Game, data: director.DisputeOpened, event: Event) -> Game:
    dispute = Dispute(
        event.seq, event.by.id or "", data.seat, data.event, data.stops_clock, private=data.private
    )
    if data.stops_clock:
        now = millis(event.at)
        pause = Pause(now, now + LONGEST_DISPUTE_PAUSE, event.seq)
        game = replace(game, pauses=(*game.pauses, pause))
    return replace(game, disputes=(*game.disputes, dispute))


@_on(director.DisputeAnswered)
def _dispute_answered(game: Game, data: director.DisputeAnswered, event: Event) -> Game:
    reply = event.seq, event.by.id or ""
    disputes = (
        replace(one, replies=(*one.replies, reply)) if one.seq == data.dispute else one
        for one in game.disputes
    )
    return replace(game, disputes=tuple(disputes))


@_on(director.DisputeWithdrawn)
def _dispute_withdrawn(game: Game, data: director.DisputeWithdrawn, event: Event) -> Game:
    return _closed(game, data.dispute, "withdrawn", millis(event.at))


@_on(director.RulingMade)
def _ruling_made(game: Game, data: director.RulingMade, event: Event) -> Game:
    changed: dict[int | None, int | None] = dict.fromkeys(data.restores)
    changed |= dict.fromkeys((data.supersedes, *data.also_supersedes), event.seq)
    earlier = (
        replace(ruling, superseded_by=changed[ruling.seq]) if ruling.seq in changed else ruling
        for ruling in game.rulings
    )
    game = replace(game, rulings=(*earlier, Ruling(event.seq, data, director=event.by.id)))
    return game if data.dispute is None else _closed(game, data.dispute, "ruled", millis(event.at))


def _closed(game: Game, seq: int, status: str, now: int) -> Game:
    return replace(
        game,
        disputes=tuple(replace(d, status=status) if d.seq == seq else d for d in game.disputes),
        pauses=tuple(
            replace(p, end=min(p.end, now)) if p.dispute == seq else p for p in game.pauses
        ),
    )
