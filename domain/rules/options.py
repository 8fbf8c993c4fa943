"""Options that several rulesets share."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

_PLAYERS = Meta(description="How many play.")
type FourPlayers = Annotated[Literal[4], _PLAYERS]
type TwoToFourPlayers = Annotated[Literal[2, 3, 4], _PLAYERS]
type TwoToFivePlayers = Annotated[Literal[2, 3, 4, 5], _PLAYERS]
type EvenPlayers = Annotated[Literal[2, 4, 6], _PLAYERS]
type ThreeOrFourPlayers = Annotated[Literal[3, 4], _PLAYERS]
type ThreeToFivePlayers = Annotated[Literal[3, 4, 5], _PLAYERS]
type ThreeToSixPlayers = Annotated[Literal[3, 4, 5, 6], _PLAYERS]
type ThreeToSevenPlayers = Annotated[Literal[3, 4, 5, 6, 7], _PLAYERS]

type Points = Annotated[int, Meta(ge=1, le=1_000_000)]
type DealNumber = Annotated[int, Meta(ge=1, le=200)]
type Target = Annotated[Points, Meta(description="The score that ends the game.")]


class Options(Struct, kw_only=True, forbid_unknown_fields=True):
    """Subclasses refuse a combination by raising ValueError in `__post_init__`."""

    players: int = 4


class CutOptions(Options, kw_only=True):
    first_dealer: Annotated[
        Annotated[int, Meta(ge=0, le=6)] | None,
        Meta(description="The seat that deals first. Without it, a cut decides."),
    ] = None

    def __post_init__(self) -> None:
        if self.first_dealer is not None and self.first_dealer >= self.players:
            raise ValueError(f"`first_dealer` must be a seat from 0 to {self.players - 1}")


class TableOptions(CutOptions, kw_only=True):
    enforcement: Annotated[
        Literal["strict", "table"],
        Meta(
            description="`strict` refuses every illegal play. `table` accepts any card held, "
            "and leaves it to the others to claim a revoke."
        ),
    ] = "strict"
    lead_out_of_turn: Annotated[
        Literal["returned", "stands"],
        Meta(description="At a table: the card goes back to the hand, or play goes on from it."),
    ] = "returned"
