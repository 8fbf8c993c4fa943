"""Slips of a file's writer whose meaning the cards make plain. Each mend leaves a warning."""

from msgspec.structs import replace

from projections.bridge.board import Board, Hands, Reading, Trick, flaw_in, holders_of


class DealBefore:
    """Some files give a board's deal for the first room only."""

    def __init__(self) -> None:
        self._label: str | None = None
        self._hands: Hands | None = None

    def note(self, label: str | None, hands: Hands | None) -> None:
        """Is told of every record, played or not. `hands` is None if it gives no deal."""
        if hands is not None or label not in (None, self._label):
            self._label, self._hands = label, hands

    def lend(self, board: Board, offset: int, reading: Reading) -> Board:
        """`board`, which gives no deal, with the one before if its play fits that."""
        hands = self._hands
        if hands is None or flaw_in(hands):
            return board
        if not all(_fits(trick, hands, board.by_seat) for trick in board.tricks):
            return board
        reading.warn(offset, "this record has no deal; it is taken to be the one before")
        return replace(board, hands=hands)


def _fits(trick: Trick, hands: Hands, by_seat: bool) -> bool:
    holders = holders_of(hands, trick.cards)
    places = [place for place, card in enumerate(trick.cards) if card]
    if by_seat:
        return holders == places or set(holders) == {0, 1, 2, 3}
    leaders = {((holder or 0) - place) % 4 for holder, place in zip(holders, places, strict=True)}
    return len(leaders) <= 1


def with_columns_sorted(board: Board, offset: int, reading: Reading) -> Board:
    """A row of PBN with a card from each hand is a trick, whichever columns they stand in."""
    if flaw_in(board.hands):
        return board
    tricks = list(board.tricks)
    moved: list[int] = []
    for number, trick in enumerate(board.tricks):
        holders = holders_of(board.hands, trick.cards)
        cards = [card for card in trick.cards if card]
        by_holder = dict(zip(holders, cards, strict=True))
        row = tuple(by_holder.get(seat) for seat in range(4))
        # Half a row proves nothing by itself, but follows the whole ones before it.
        if row != trick.cards and len(by_holder) == len(cards) and (len(cards) == 4 or moved):
            tricks[number] = Trick(row, _leader(board, number, row))
            moved.append(number + 1)
    if not moved:
        return board
    reading.warn(
        offset,
        f"the cards of trick {', '.join(map(str, moved))} stand in the wrong columns; "
        "each is taken as its holder's",
    )
    return replace(board, tricks=tuple(tricks))


def _leader(board: Board, number: int, row: tuple[str | None, ...]) -> int | None:
    """The holder of the card that the file marks as led, unless it names the rightful leader."""
    trick = board.tricks[number]
    if trick.leader is None or (card := trick.cards[trick.leader]) is None:
        return trick.leader
    rightful = number == 0 and board.declarer == (trick.leader - 1) % 4
    return trick.leader if rightful else row.index(card)
