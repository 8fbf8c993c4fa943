"""A view: the game as one viewer may see it, with all that a client needs to draw the table."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.actions import Abort, Action
from domain.cards.deck import Card, cards_of
from domain.events.base import PerSeat
from domain.events.game import BotLevel, OptionValues, Venue, Visibility
from domain.rules.turn import creator_may_abort, legal, may, to_act, turn_deadline
from domain.state.clock import stopped_until
from domain.state.game import Game, SheetRow, Status
from domain.state.results import (
    GameEnding,
    Result,
    is_rated,
    official,
    official_sheet,
    table_result,
)
from domain.time import Stamp, stamp
from domain.view.deal_view import DealView, deal_view
from domain.view.explanation import Prompt
from domain.view.redaction import Viewer, visible_cards
from domain.view.score_pad import ScorePad, WaitingSlip, score_pad, waiting_slip

_NO_NAMES: Mapping[str, str] = MappingProxyType({})


class Leaver(Struct, gc=False):
    """The player from whom a house bot took the seat over. Its place is theirs."""

    player: str
    name: Annotated[str | None, Meta(description="Null once they are erased.")]


class SeatView(Struct, gc=False):
    """A seat holds a `player` or a house `bot`. Otherwise it is open, or `reserved` for someone."""

    player: str | None
    name: str | None
    bot: BotLevel | None
    reserved: str | None
    side: Annotated[int, Meta(description="Seats with the same side are partners.")]
    cards: Annotated[int, Meta(description="How many cards the seat holds.")]
    shown: Annotated[list[Card], Meta(description="Those that you can see, if it is not `you`.")]
    guest: Annotated[bool | UnsetType, Meta(description="Somebody with no account.")] = UNSET
    away: Annotated[bool, Meta(description="The clock takes its turns, without waiting.")] = False
    program: Annotated[bool, Meta(description="Its player's account has `bot: true`.")] = False
    leaver: Leaver | UnsetType = UNSET
    short_name: Annotated[
        str | UnsetType, Meta(description="For a back end's player: `name` without the back end's.")
    ] = UNSET


class View(Struct, gc=False):
    """A game as the caller may see it."""

    id: str
    ruleset: str
    options: OptionValues
    status: Status
    seq: Annotated[int, Meta(description="The last event that this view takes in.")]
    hash: Annotated[str, Meta(description="That event's hash.")]
    rated: bool
    hand_set: bool
    imported: bool
    visibility: Visibility
    released: Annotated[bool, Meta(description="All of the game is open to its readers.")]
    tournament: str | None
    directors: tuple[str, ...]
    turn_seconds: int | None
    seats: list[SeatView]
    you: Annotated[int | None, Meta(description="The seat of `hand`, `legal` and `may`.")]
    hand: list[Card] | None
    deal: DealView | None
    to_act: tuple[int, ...]
    decision: Annotated[int, Meta(description="The seq that opened the table's present choice.")]
    deadline: Annotated[Stamp | None, Meta(description="When the clock acts for `to_act`.")]
    legal: Annotated[list[Action], Meta(description="Post any one of these to play on.")]
    may: Annotated[list[Action], Meta(description="What the seat can do besides.")]
    scores: Annotated[PerSeat, Meta(description="The running totals at the table.")]
    official_scores: Annotated[
        PerSeat, Meta(description="The running totals after rulings; zeros if the game is void.")
    ]
    sheet: tuple[SheetRow, ...]
    pool: int | None
    counters: Annotated[PerSeat | None, Meta(description="Stakes won and lost, in Triunfo.")]
    result: Annotated[Result | None, Meta(description="The result at the table.")]
    official_result: Annotated[
        Result | None, Meta(description="The result after rulings; null if the game is void.")
    ]
    ending: Annotated[
        GameEnding | None, Meta(description="Null until the end, and if the game was called off.")
    ]
    invite: Annotated[
        str | UnsetType, Meta(description="For a private game's creator: lets others in.")
    ] = UNSET
    think_ms: Annotated[
        int | UnsetType | None,
        Meta(description="With `at`: how long this decision took, if it has been made."),
    ] = UNSET
    rules_version: Annotated[int, Meta(description="The version of the ruleset in force.")] = 1
    venue: Venue = "online"
    slip: Annotated[
        WaitingSlip | UnsetType | None, Meta(description="In person: what awaits confirmation.")
    ] = UNSET
    pad: Annotated[ScorePad | UnsetType, Meta(description="In person: what to write next.")] = UNSET
    rematch: Annotated[str | None, Meta(description="The game that follows this one.")] = None
    official_sheet: Annotated[
        list[SheetRow] | UnsetType, Meta(description="`sheet` after rulings, if there are any.")
    ] = UNSET
    left: Annotated[
        list[int] | UnsetType, Meta(description="With `on_leave: bot`: the seats taken over.")
    ] = UNSET
    boards: Annotated[
        tuple[int, ...] | UnsetType,
        Meta(description="In duplicate: the board of each deal so far, by which people know it."),
    ] = UNSET
    clock_stopped: Annotated[
        Stamp | UnsetType, Meta(description="A dispute stops the clock until then at the latest.")
    ] = UNSET
    prompt: Annotated[Prompt | UnsetType, Meta(description="With `explain`.")] = UNSET
    matchmaking: Annotated[
        bool | UnsetType, Meta(description="True while only matchmaking fills its empty seats.")
    ] = UNSET
    moved_to: Annotated[
        str | UnsetType, Meta(description="Matchmaking has moved you to this game. Go on there.")
    ] = UNSET
    awaited_partner: Annotated[
        str | UnsetType, Meta(description="The partner whom you named, until they ask too.")
    ] = UNSET
    may_seat_bots: Annotated[
        bool | UnsetType, Meta(description="True while you may give empty seats to house bots.")
    ] = UNSET
    metadata: Annotated[
        dict[str, str] | UnsetType, Meta(description="For the game's creator, if they gave any.")
    ] = UNSET


def view(
    game: Game,
    viewer: Viewer,
    you: int | None = None,
    *,
    head: bytes = b"",
    names: Mapping[str, str] = _NO_NAMES,
    is_creator: bool = False,
) -> View:
    """`you` must be a seat that the viewer sees. `head` is the hash of the last event."""
    assert you is None or viewer.sits_at([you])
    created, rules, deal, due = game.created, game.rules, game.deal, turn_deadline(game)
    besides: list[Action] = [Abort()] if is_creator and creator_may_abort(game) else []
    ruled, leavers = official(game), dict(game.leavers)
    return View(
        id=created.id,
        ruleset=created.ruleset,
        options=created.options,
        status=game.status,
        seq=game.seq,
        hash=head.hex(),
        rated=is_rated(game),
        hand_set=created.hand_set,
        imported=created.imported,
        visibility=created.visibility,
        released=game.released,
        tournament=created.tournament,
        directors=created.directors,
        turn_seconds=created.turn_seconds,
        seats=[
            SeatView(
                seat.player,
                names.get(seat.player) if seat.player else seat.bot and f"House bot ({seat.bot})",
                seat.bot,
                seat.reserved,
                rules.sides[number],
                deal.hands[number].bit_count() if deal else 0,
                cards_of(visible_cards(deal, number, viewer)) if deal and number != you else [],
                seat.guest or UNSET,
                away=bool(game.away) and game.is_away(number),
                leaver=Leaver(gone, names.get(gone)) if (gone := leavers.get(number)) else UNSET,
            )
            for number, seat in enumerate(game.seats)
        ],
        you=you,
        hand=None if you is None else cards_of(deal.hands[you] if deal else 0),
        deal=deal_view(game, viewer) if deal else None,
        to_act=to_act(game),
        decision=game.decision,
        deadline=None if due is None else stamp(due),
        legal=[] if you is None else legal(game, you),
        may=besides if you is None else may(game, you),
        scores=game.scores,
        official_scores=ruled.scores,
        sheet=game.sheet,
        pool=game.pool if rules.has_pool else None,
        counters=game.counters if rules.has_stakes else None,
        result=table_result(game),
        official_result=ruled.result,
        ending=ruled.ending,
        boards=game.boards or UNSET,
        rules_version=created.rules_version,
        venue=created.venue,
        slip=waiting_slip(game) if game.in_person else UNSET,
        pad=score_pad(game) if game.in_person else UNSET,
        rematch=game.rematch,
        left=[seat for seat, _ in game.leavers] if created.on_leave == "bot" else UNSET,
        clock_stopped=stamp(until) if due and (until := stopped_until(game)) else UNSET,
        official_sheet=official_sheet(game) if game.rulings else UNSET,
        matchmaking=game.in_matchmaking or UNSET,
    )
