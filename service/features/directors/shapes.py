"""Disputes and rulings, as the API takes and gives them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from domain.actions import SeatNumber
from domain.events.base import PerSeat
from domain.events.director import AdjustScore, AlsoSuperseded, Remedy, Restored, Verdict
from domain.game.chain import LAST_SEQ
from domain.state.results import GameEnding, Result
from domain.time import Stamp
from projections.standings.changes import StandingChange
from service.features.directors.statements import TextState
from service.features.tournaments.shapes import DrawChange
from service.http import Body

type _Seq = Annotated[int, Meta(ge=1, le=LAST_SEQ)]
type _Text = Annotated[str, Meta(min_length=1, max_length=4000)]
type _Name = Annotated[str | None, Meta(description="Null once they are erased.")]
type _State = Annotated[
    TextState,
    Meta(
        description="A text is `sealed`, except for its author and the directors, until the deal "
        "in which it was written is over. The other sides read at once a dispute about a deal "
        "that is over. That of a private dispute stays sealed for all but the table. It is "
        "`erased` with its author."
    ),
]
type _Salt = Annotated[str | None, Meta(description="In hex. Given with the text.")]
type _Digest = Annotated[
    str, Meta(description="What the log holds: the SHA-256 of the salt's bytes and the text.")
]


class DisputeRequest(Body):
    """What a player objects to, and why."""

    event: Annotated[_Seq, Meta(description="The seq of the event in dispute.")]
    statement: _Text
    seat: Annotated[SeatNumber | None, Meta(description="Which of your seats objects.")] = None
    private: Annotated[
        bool,
        Meta(
            description="Its statements are for the table and its directors only. An appeal is "
            "private anyway if its dispute is."
        ),
    ] = True


class ReplyRequest(Body):
    """A player's answer to a dispute."""

    statement: _Text


class RulingRequest(Body):
    """A director's decision, on a dispute or of their own accord."""

    verdict: Annotated[Verdict, Meta(description="Only `upheld` can have a `remedy`.")]
    reason: _Text
    dispute: Annotated[_Seq | None, Meta(description="The open dispute that this closes.")] = None
    remedy: Remedy | None = None
    supersedes: Annotated[
        _Seq | None, Meta(description="On appeal: the ruling that no longer counts.")
    ] = None


class DisputeReply(Struct):
    """A player's answer to a dispute."""

    seq: int
    at: Stamp
    player: str
    name: _Name
    seat: int
    statement: str | None
    statement_state: _State
    salt: _Salt
    digest: _Digest


class _Hearing(Struct, kw_only=True):
    private: bool = False
    appeal: Annotated[bool, Meta(description="The event in dispute is a ruling.")] = False
    replies: list[DisputeReply] = field(default_factory=list)


class Dispute(_Hearing):
    """A player's objection to an event. It is known by the `seq` that opened it."""

    game: str
    seq: int
    at: Stamp
    player: str
    name: _Name
    seat: int
    event: Annotated[int, Meta(description="The seq of the event in dispute.")]
    status: Literal["open", "withdrawn", "ruled"]
    stops_clock: Annotated[bool, Meta(description="While it is open, for ten minutes at most.")]
    ruling: Annotated[int | None, Meta(description="The latest ruling on it.")]
    statement: str | None
    statement_state: _State
    salt: _Salt
    digest: _Digest


class QueuedDispute(Dispute):
    """An open dispute, in a director's queue."""

    ruleset: str
    tournament: str | None


class Ruling(Struct):
    """A director's decision. It is known by its `seq`, and counts until it is superseded."""

    game: str
    seq: int
    at: Stamp
    director: str
    name: _Name
    verdict: Verdict
    dispute: int | None
    remedy: Remedy | None
    supersedes: int | None
    superseded_by: int | None
    reason: str | None
    reason_state: _State
    salt: _Salt
    digest: _Digest
    scored: Annotated[
        AdjustScore | None, Meta(description="What the ruleset made of a remedy in tricks.")
    ] = None
    own_appeal: Annotated[
        bool, Meta(description="Its director heard an appeal on a ruling of their own.")
    ] = False
    also_supersedes: AlsoSuperseded = ()
    restores: Restored = ()


class RulingPreview(Struct):
    """What a ruling would do."""

    official_result: Annotated[Result | None, Meta(description="Null unless it would have one.")]
    warnings: list[str]
    scores: Annotated[PerSeat, Meta(description="After all rulings, also for a game in play.")]
    scored: AdjustScore | None
    standings: Annotated[list[StandingChange], Meta(description="The rows that would change.")]
    draw: Annotated[
        DrawChange | None, Meta(description="A later round that would no longer follow from it.")
    ] = None
    ending: GameEnding | None = None
