"""The report on a PBN or LIN file."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.cards.deck import Card
from domain.state.deal import Play
from projections.bridge.board import ReadWarning

type FaultKind = Literal[
    "revoke",
    "lead_out_of_turn",
    "card_not_held",
    "play_gap",
    "bad_deal",
    "no_contract",
    "impossible_claim",
    "result_mismatch",
]


class BoardFinding(Struct, frozen=True):
    """A fault in a board's play, or in its record."""

    kind: FaultKind
    detail: str
    play_index: Annotated[
        int | None, Meta(description="Counts cards from 0. Null for a fault of the whole board.")
    ] = None
    seat: int | None = None
    card: Card | None = None


class BoardClaim(Struct):
    """Totals for the declarer's side. A difference between them is advice, not a finding."""

    claimed: int
    best_play: Annotated[
        int | None, Meta(description="With best play by all; null when not solved.")
    ] = None
    line: Annotated[
        list[Play] | None,
        Meta(description="Plays that hold the claim to its worth, if that is less than claimed."),
    ] = None


class BoardReport(Struct):
    """One record that has a play section. Seats are 0 to 3 for North, East, South and West."""

    index: Annotated[int, Meta(description="Counts all of the file's records from 0.")]
    board: Annotated[str | None, Meta(description="The board's number, as the file gives it.")]
    room: str | None
    declarer: int | None
    trump: Annotated[str | None, Meta(description="A suit or `none`; null when not known.")]
    trick_winners: list[int]
    findings: list[BoardFinding]
    claim: BoardClaim | None
    game: Annotated[
        str | UnsetType, Meta(description="The stored game, if an import could replay the board.")
    ] = UNSET
    result_only: Annotated[
        bool | UnsetType,
        Meta(description="`claim` holds the result of a record that breaks off, not a claim."),
    ] = UNSET
    event: Annotated[str | UnsetType | None, Meta(description="As the file names it.")] = UNSET
    names: Annotated[
        list[str | None] | UnsetType, Meta(description="The file's players, by seat.")
    ] = UNSET


class ImportReport(Struct):
    """The audit of a PBN or LIN file."""

    boards: list[BoardReport]
    warnings: list[ReadWarning]
    id: Annotated[str | UnsetType, Meta(description="The import, if it was stored.")] = UNSET
