"""What a PBN or LIN file says, before anyone has judged it."""

from collections import Counter
from typing import Final, Literal, Self

from msgspec import Struct

from domain.cards.deck import DECK, Card, Suit

SEATS: Final = "NESW"
SEAT_NAMES: Final = ("North", "East", "South", "West")
TRICKS: Final = 13

# One trick too many is enough to show that a record has too many.
MAX_CARDS: Final = 4 * (TRICKS + 1)
MAX_BOARDS: Final = 200_000
MAX_WARNINGS: Final = 1000
LONGEST_NAME: Final = 100

type Hands = tuple[tuple[Card, ...], ...]
type Trump = Suit | Literal["none"]


class UnreadableRecord(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


class Trick(Struct, frozen=True):
    """Four cards, None where one is not known. `leader` is set where the file names the leader."""

    cards: tuple[str | None, ...]
    leader: int | None = None

    @classmethod
    def padded(cls, cards: list[str | None]) -> Self:
        return cls((*cards, *[None] * (4 - len(cards))), None)


class Board(Struct, frozen=True, kw_only=True):
    """One record with a play section. Nothing in it has been checked against the rules."""

    index: int
    label: str | None
    room: str | None
    hands: Hands
    trump: Trump | None
    declarer: int | None
    tricks: tuple[Trick, ...]
    # PBN lists a trick's cards by seat, and LIN in the order of play.
    by_seat: bool
    # Both are totals for the declarer's side.
    claimed: int | None
    result: int | None
    passed_out: bool = False
    # `claimed` is only the result of a record that breaks off: nothing shows that anyone claimed.
    result_only: bool = False

    def card_at(self, play_index: int, seat: int) -> str | None:
        trick, position = divmod(play_index, 4)
        if trick >= len(self.tricks):
            return None
        return self.tricks[trick].cards[seat if self.by_seat else position]

    def leader_of(self, trick: int) -> int | None:
        return self.tricks[trick].leader if trick < len(self.tricks) else None

    @property
    def cards_recorded(self) -> int:
        return sum(card is not None for trick in self.tricks for card in trick.cards)


def holders_of(hands: Hands, cards: tuple[str | None, ...]) -> list[int | None]:
    """Who was dealt each of those cards that are known."""
    return [
        next((seat for seat, hand in enumerate(hands) if card in hand), None)
        for card in cards
        if card
    ]


def flaw_in(hands: Hands) -> str | None:
    """Why these are not four hands of 13 different cards, if they are not."""
    if not any(hands):
        return "no hands are given"
    times = Counter(card for hand in hands for card in hand)
    flaws = [
        f"{name} has {len(hand)} cards"
        for name, hand in zip(SEAT_NAMES, hands, strict=True)
        if len(hand) != TRICKS
    ]
    if repeated := [card for card, count in times.items() if count > 1]:
        flaws.append(f"dealt more than once: {' '.join(repeated)}")
    if 0 < len(missing := [card for card in DECK if card not in times]) < TRICKS:
        flaws.append(f"not dealt: {' '.join(missing)}")
    return "; ".join(flaws) or None


class Caption(Struct, frozen=True):
    """Where and by whom a board was played, which has no bearing on its verdict."""

    event: str | None = None
    names: tuple[str | None, ...] = (None,) * 4


class ReadWarning(Struct, frozen=True):
    """Something in the file that could not be read, and what was done instead."""

    line: int
    detail: str


class Reading:
    """All that was read from one file."""

    def __init__(self, text: str) -> None:
        self.boards: list[Board] = []
        self.captions: list[Caption] = []
        """One for each board."""
        self.warnings: list[ReadWarning] = []
        self.records = 0
        self._text = text
        self._offset = 0
        self._line = 1

    def add(self, board: Board, offset: int, caption: Caption | None = None) -> None:
        if len(self.boards) == MAX_BOARDS:
            cause = f"there are more than {MAX_BOARDS:,} boards; split the file"
            raise UnreadableRecord(self.line_at(offset), cause)
        self.boards.append(board)
        self.captions.append(caption or Caption())

    def warn(self, offset: int, detail: str) -> None:
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(ReadWarning(self.line_at(offset), detail))
        elif len(self.warnings) == MAX_WARNINGS:
            self.warnings.append(ReadWarning(self.line_at(offset), "more warnings are left out"))

    def line_at(self, offset: int) -> int:
        # Counting on from the last answer keeps a long file from being counted again and again.
        self._line += self._text.count("\n", self._offset, offset)
        self._line -= self._text.count("\n", offset, self._offset)
        self._offset = offset
        return self._line
