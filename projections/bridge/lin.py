"""Reads LIN, the format of Bridge Base Online: `key|value|` pairs, with no specification."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct, field

from domain.cards.deck import DECK, RANKS
from projections.bridge.board import (
    LONGEST_NAME,
    MAX_CARDS,
    SEATS,
    Board,
    Caption,
    Hands,
    Reading,
    Trick,
)
from projections.bridge.mending import DealBefore
from projections.bridge.notation import (
    CALLS,
    all_passed,
    card_of,
    contract_of,
    label_of,
    plain,
    quoted,
    trump_of,
)

_READ: Final = ("vg", "rs", "qx", "ah", "md", "mb", "pc", "mc", "pn")
# Matched only so that their free text is never taken for a key.
_FREE_TEXT: Final = ("nt", "at", "an", "pw")
# Looking for known keys, and not counting bars, survives a title and a bar inside chat.
# A line may be wrapped anywhere, also inside a key.
_KEYS: Final = "|".join(rf"{key[0]}\n?{key[1]}" for key in _READ + _FREE_TEXT)
_PAIR: Final = re.compile(rf"\b({_KEYS})\s*+\|([^|]*+)", re.IGNORECASE | re.ASCII)

_DEALERS: Final = {"1": 2, "2": 3, "3": 0, "4": 1}
_SOUTH: Final = 2
_HAND: Final = re.compile(rf"(?:[SHDC][{RANKS}]*+)*+")
_HOLDING: Final = re.compile(rf"([SHDC])([{RANKS}]*)")
_CALL: Final = re.compile(r"[1-7](?:NT?|[SHDC])|PASS|AP|XX|[^!*-]")
_ROOM_AND_BOARD: Final = re.compile(r"([OC]?)(\d{1,9})")
_ROOMS: Final = {"O": "open", "C": "closed"}
_FIRST_BOARD: Final = re.compile(r",[A-Z]?,(\d{1,9}),\d*+(?:,|$)")
_RESULT: Final = re.compile(r"([1-7])(NT?|[SHDC])([NESW])(?:R|X{0,2})(=|[+-]\d{1,2})?")
_NUMBER: Final = re.compile(r"\d{1,9}")


class _Pair(NamedTuple):
    key: str
    value: str
    offset: int
    written: str = ""

    @property
    def names(self) -> list[str | None]:
        listed = self.written.replace("\n", "").split(",", 8)[:8]
        return [label_of(name, LONGEST_NAME) for name in listed]


class _Match(Struct):
    """The header of a match: two results a board, open room first."""

    first_board: int = 1
    results: list[str] = field(default_factory=list)
    event: str | None = None
    names: list[str | None] = field(default_factory=list)

    def result_of(self, room: str, board: int) -> str:
        place = 2 * (board - self.first_board) + (room == "C")
        return self.results[place] if 0 <= place < len(self.results) else ""


class _Record(Struct):
    offset: int
    # None without a `qx`, and empty where that names no room.
    room: str | None = None
    label: str | None = None
    listed_result: str = ""
    deal: _Pair | None = None
    calls: list[str] = field(default_factory=list)
    # None until there is a `pc`.
    cards: list[str | None] | None = None
    claimed: int | None = None
    event: str | None = None
    # From South, clockwise. A match lists the open room, and then the closed.
    names: list[str | None] = field(default_factory=list)


def read_lin(text: str) -> Reading:
    reading = Reading(text)
    before = DealBefore()
    for record in _records(text, reading):
        dealt = record.deal is not None and bool(record.deal.value.strip("1234,"))
        # What is wrong in a deal that was not played is nothing to warn of.
        hands = _hands(record.deal, Reading("") if record.cards is None else reading)
        before.note(record.label, hands if dealt else None)
        if record.cards is not None:
            board = _board(record, record.cards, hands, reading.records)
            board = board if dealt else before.lend(board, record.offset, reading)
            reading.add(board, record.offset, _caption(record))
        reading.records += 1
    return reading


def _pairs(text: str) -> Iterator[_Pair]:
    for pair in _PAIR.finditer(text):
        key = pair[1].replace("\n", "").lower()
        if key not in _FREE_TEXT:
            yield _Pair(key, "".join(pair[2].split()).upper(), pair.start(), pair[2])


def _records(text: str, reading: Reading) -> Iterator[_Record]:
    match = _Match()
    record: _Record | None = None
    for pair in _pairs(text):
        if pair.key == "vg":
            first = _FIRST_BOARD.search(pair.value)
            match = _Match(int(first[1]) if first else 1)
            match.event = ", ".join(filter(None, pair.names[:2])) or None
        elif pair.key == "pn":
            match.names = pair.names
            if record and record.cards is None:
                record.names = match.names
        elif pair.key == "rs":
            match.results = pair.value.split(",")
        elif pair.key == "qx" or _is_another_deal(pair, record):
            opened = _opened_by(pair, match)
            opened.event, opened.names = match.event, match.names
            if record and pair.key == "qx" and record.room is None and record.cards is None:
                opened.deal = record.deal  # it came just before its `qx`
            elif record:
                yield record
            record = opened
        elif record:
            _note(pair, record, reading)
        elif pair.key in ("mb", "pc"):
            record = _Record(pair.offset)
            _note(pair, record, reading)
    if record:
        yield record


def _is_another_deal(pair: _Pair, record: _Record | None) -> bool:
    if pair.key != "md":
        return False
    if record is None or record.room is None:
        return True
    # Under one `qx` an operator may enter the deal again. After play, a new one is a new board.
    return bool(record.cards and record.deal and record.deal.value != pair.value)


def _opened_by(pair: _Pair, match: _Match) -> _Record:
    if pair.key == "md":
        return _Record(pair.offset, deal=pair)
    if named := _ROOM_AND_BOARD.match(pair.value):
        room, board = named[1], int(named[2])
        return _Record(pair.offset, _ROOMS.get(room, ""), str(board), match.result_of(room, board))
    return _Record(pair.offset, "", label_of(pair.value))


def _note(pair: _Pair, record: _Record, reading: Reading) -> None:
    match pair.key:
        case "md":
            record.deal = pair
        case "ah" if record.label is None and (number := _NUMBER.search(pair.value)):
            record.label = number[0]
        case "mb":
            for call in _CALL.findall(plain(pair.value)):
                record.calls += CALLS.get(call, [call])
        case "pc":
            record.cards = [*(record.cards or ()), *_cards(pair, reading)][:MAX_CARDS]
        case "mc" if _NUMBER.fullmatch(pair.value):
            record.claimed = int(pair.value)
        case "mc" if pair.value:
            reading.warn(
                pair.offset, f"the claim {quoted(pair.value)} is not a number; it is left out"
            )


def _cards(pair: _Pair, reading: Reading) -> list[str | None]:
    """Old files put several cards in one `pc`."""
    value = plain(pair.value).rstrip("!")
    cards = [card_of(value[start : start + 2]) for start in range(0, len(value), 2)]
    if None in cards:
        reading.warn(
            pair.offset, f"{quoted(pair.value)} is not a card; it is taken as an unknown one"
        )
        return [None]
    return cards


def _board(record: _Record, cards: list[str | None], hands: Hands, index: int) -> Board:
    dealer = _DEALERS.get(record.deal.value[:1]) if record.deal else None
    auction = None if dealer is None else contract_of(record.calls, dealer)
    listed = _RESULT.match(record.listed_result)
    trump = declarer = result = None
    if auction and (auction.final or not listed):
        trump, declarer = auction.trump, auction.declarer
    elif listed:
        trump, declarer = trump_of(listed[2]), SEATS.index(listed[3])
    if listed and listed[4]:
        result = 6 + int(listed[1]) + (0 if listed[4] == "=" else int(listed[4]))
    passed = all_passed(record.calls) or record.listed_result.startswith("P")
    return Board(
        index=index,
        label=record.label,
        room=record.room or None,
        hands=hands,
        trump=trump,
        declarer=declarer,
        tricks=tuple(Trick.padded(cards[start : start + 4]) for start in range(0, len(cards), 4)),
        by_seat=False,
        claimed=record.claimed,
        result=result,
        passed_out=passed and not trump and not cards,
    )


def _caption(record: _Record) -> Caption:
    names = (record.room == "closed" and record.names[4:]) or record.names
    south, west, north, east = [*names, *[None] * 4][:4]
    return Caption(record.event, (north, east, south, west))


def _hands(deal: _Pair | None, reading: Reading) -> Hands:
    hands: list[tuple[str, ...]] = [()] * 4
    if deal is None:
        return tuple(hands)
    listed = deal.value[1:] if deal.value[:1].isdigit() else deal.value
    for turn, hand in enumerate(plain(listed).replace("-", "").split(",", 4)[:4], _SOUTH):
        if _HAND.fullmatch(hand):
            holdings = _HOLDING.findall(hand)
            hands[turn % 4] = tuple(rank + suit for suit, ranks in holdings for rank in ranks)
        else:
            reading.warn(
                deal.offset, f"the hand {quoted(hand)} is not suits and ranks, as SAK2HQTDC987"
            )
            return tuple(hands)
    dealt = {card for hand in hands for card in hand}
    east = (_SOUTH + 3) % 4
    if not hands[east] and len(dealt) == 39:
        hands[east] = tuple(card for card in DECK if card not in dealt)
    return tuple(hands)
