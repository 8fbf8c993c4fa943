"""Reads PBN 2.1 in its import format."""

import re
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.cards.deck import RANKS, SUITS, Cards, mask_of
from projections.bridge.board import (
    LONGEST_NAME,
    MAX_CARDS,
    SEAT_NAMES,
    Board,
    Caption,
    Hands,
    Reading,
    Trick,
    Trump,
    UnreadableRecord,
    flaw_in,
    holders_of,
)
from projections.bridge.mending import DealBefore, with_columns_sorted
from projections.bridge.notation import (
    CALLS,
    all_passed,
    card_of,
    contract_of,
    label_of,
    plain,
    quoted,
    seat_of,
    trump_of,
)
from projections.bridge.pbn_records import Record, Tag, records_of

_UNKNOWN: Final = ("", "?", "-")
_NO_HANDS: Final[Hands] = ((),) * 4
_HAND: Final = re.compile(r"\.".join([f"([{RANKS}]*|-)"] * 4))
# An end position names a denomination and no level.
_CONTRACT: Final = re.compile(
    r"[1-7]? *(NT?|[SHDC]) *(?:X{0,2}|\*{1,2}|R?D(?:BL)?|R)(?: *[NESW])?(?: *(?:=|[+-]\d+))?"
)
_PASSED_OUT: Final = ("P", "AP", "ALL")
_TRICKS: Final = re.compile(r"\^? *(\d{1,2})")
_SIDE_TRICKS: Final = re.compile(r"(NS|EW) *(\d{1,2})\b")
# Annotations (=1=, $12, !?) match outside the group, and so are passed over.
_SECTION_TOKEN: Final = re.compile(r"=\d++=|\$\d++|[!?]++|(\^[A-Za-z]|[*+]|-++|[^\s=$!?^*+,-]++)")


def read_pbn(text: str) -> Reading:
    reading = Reading(text)
    before = DealBefore()
    for record in records_of(text, reading):
        deal, play = record.get("deal"), record.get("play")
        dealt = deal is not None and deal.value not in _UNKNOWN
        # What is wrong in a deal that was not played is nothing to warn of.
        hands = _hands(deal, reading if play else Reading(""))
        before.note(_label(record.get("board")), hands if dealt else None)
        if play:
            board = _board(record, hands, reading)
            board = board if dealt else before.lend(board, play.offset, reading)
            names = tuple(_name(record.get(seat.lower())) for seat in SEAT_NAMES)
            caption = Caption(_name(record.get("event")), names)
            reading.add(with_columns_sorted(board, play.offset, reading), play.offset, caption)
        reading.records += 1
    return reading


class DealtHands(Struct, frozen=True):
    """A sound deal, with the file's own dealer and its contract's suit where it gives them."""

    label: str | None
    hands: Hands
    dealer: int | None
    trump: Trump | None


def read_pbn_deals(text: str) -> list[DealtHands]:
    """The deals to be played again, so one bad deal refuses them all.

    A match lists each deal for both rooms. It counts once, or a later round would get known cards.
    """
    reading = Reading(text)
    deals: dict[tuple[Cards, ...], DealtHands] = {}
    for record in records_of(text, reading):
        if "deal" not in record:
            continue
        warned = len(reading.warnings)
        hands = _hands(record["deal"], reading)
        if flaw := flaw_in(hands):
            cause = reading.warnings[-1].detail if len(reading.warnings) > warned else flaw
            raise UnreadableRecord(reading.line_at(record["deal"].offset), cause)
        if (cards := tuple(map(mask_of, hands))) not in deals:
            dealer = _seat(record.get("dealer"), reading)
            trump = _trump(record.get("contract"), reading)
            deals[cards] = DealtHands(_label(record.get("board")), hands, dealer, trump)
    if not deals:
        raise UnreadableRecord(1, 'there is no deal: PBN gives each in a tag, as [Deal "N:…"]')
    return list(deals.values())


def _board(record: Record, hands: Hands, reading: Reading) -> Board:
    contract = record.get("contract")
    trump = _trump(contract, reading)
    declarer = _seat(record.get("declarer"), reading)
    calls, dealer = _calls(record.get("auction"))
    if (auction := contract_of(calls, dealer)) and auction.final:
        trump = trump or auction.trump
        declarer = auction.declarer if declarer is None else declarer
    first = _seat(record["play"], reading)
    if trump and declarer is None:
        first = _holder_of_lead(record["play"], hands) if first is None else first
        declarer = None if first is None else (first - 1) % 4
    if first is None:
        first = 0 if declarer is None else (declarer + 1) % 4
    tricks, ending = _play(record["play"], first, reading)
    result = _result(record.get("result"), declarer, reading)
    cards = sum(card is not None for trick in tricks for card in trick.cards)
    claimed = result if 0 < cards < 52 and ending != "+" else None
    passed = all_passed(calls) or bool(contract and plain(contract.value).startswith(_PASSED_OUT))
    room = _label(record.get("room"))
    return Board(
        index=reading.records,
        label=_label(record.get("board")),
        room=room and room.lower(),
        hands=hands,
        trump=trump,
        declarer=declarer,
        tricks=tricks,
        by_seat=True,
        claimed=claimed,
        result=result,
        passed_out=passed and not trump and not cards,
        result_only=claimed is not None and (cards == 1 or ending != "*"),
    )


def _holder_of_lead(play: Tag, hands: Hands) -> int | None:
    lead = next((card_of(token) for _, token in _section_tokens(play)), None)
    return next(iter(holders_of(hands, (lead,))), None)


def _label(tag: Tag | None) -> str | None:
    return label_of(tag.value) if tag else None


def _name(tag: Tag | None) -> str | None:
    return label_of(re.sub(r'\\(["\\])', r"\1", tag.value), LONGEST_NAME) if tag else None


def _hands(deal: Tag | None, reading: Reading) -> Hands:
    if deal is None or deal.value in _UNKNOWN:
        return _NO_HANDS
    seat, _, listed = plain(deal.value).partition(":")
    first, written = seat_of(seat), listed.split()
    if first is None or len(written) > 4:
        reading.warn(
            deal.offset, f"the deal {quoted(deal.value)} is not a seat, a colon and four hands"
        )
        return _NO_HANDS
    hands = list(_NO_HANDS)
    for turn, hand in enumerate(written, first):
        if holdings := _HAND.fullmatch(hand):
            suits = zip(SUITS, holdings.groups(), strict=True)
            hands[turn % 4] = tuple(
                rank + suit for suit, ranks in suits for rank in ranks.strip("-")
            )
        elif hand != "-":
            reading.warn(
                deal.offset, f"the hand {quoted(hand)} is not four suits of ranks, as AK2.QT..987"
            )
    return tuple(hands)


def _trump(contract: Tag | None, reading: Reading) -> Trump | None:
    if contract is None or contract.value in _UNKNOWN:
        return None
    value = plain(contract.value)
    if named := _CONTRACT.fullmatch(value):
        return trump_of(named[1])
    if not value.startswith(_PASSED_OUT):
        reading.warn(
            contract.offset, f"{quoted(contract.value)} is not a contract, such as 4SX or 3NT"
        )
    return None


def _seat(tag: Tag | None, reading: Reading) -> int | None:
    if tag is None or tag.value in _UNKNOWN:
        return None
    seat = seat_of(tag.value.removeprefix("^"))
    if seat is None:
        reading.warn(tag.offset, f"{quoted(tag.value)} is not a seat: N, E, S or W")
    return seat


def _result(result: Tag | None, declarer: int | None, reading: Reading) -> int | None:
    if result is None or result.value in _UNKNOWN:
        return None
    if tricks := _TRICKS.fullmatch(result.value):
        return int(tricks[1])
    by_side = {side: int(won) for side, won in _SIDE_TRICKS.findall(result.value.upper())}
    if not by_side:
        reading.warn(result.offset, f"{quoted(result.value)} is not a result, such as 9 or NS 9")
    if not by_side or declarer is None:
        return None
    ours, theirs = ("EW", "NS") if declarer % 2 else ("NS", "EW")
    return by_side[ours] if ours in by_side else 13 - by_side[theirs]


def _calls(auction: Tag | None) -> tuple[list[str], int]:
    """The calls, and who made the first."""
    calls: list[str] = []
    if auction is None or (first := seat_of(auction.value)) is None:
        return calls, 0
    for _, token in _section_tokens(auction):
        if token == "-" and not calls:
            first += 1
        elif token not in ("^I", "*"):
            calls += CALLS.get(token, [token])
    return calls, first


def _play(play: Tag, first: int, reading: Reading) -> tuple[tuple[Trick, ...], str]:
    """The tricks, and the `+` or `*` that ends them, if any. Columns are seats, from `first`."""
    columns: list[str | None] = []
    leaders = {0: first}
    ending = ""
    for offset, token in _section_tokens(play):
        if len(columns) == MAX_CARDS:
            break
        if token == "^L":
            leaders[len(columns) // 4] = (first + len(columns)) % 4
        elif token == "*":
            ending = ending or token
        elif not token.startswith("^"):
            card = card_of(token)
            columns.append(card)
            ending = token if token == "+" else ending
            if card is None and token[0] not in "+-":
                reading.warn(
                    offset, f"{quoted(token)} is not a card; it is taken as an unknown one"
                )
    tricks = []
    for start in range(0, len(columns), 4):
        row = Trick.padded(columns[start : start + 4]).cards
        tricks.append(Trick(row[-first:] + row[:-first], leaders.get(start // 4)))
    return tuple(tricks), ending


def _section_tokens(tag: Tag) -> Iterator[tuple[int, str]]:
    for offset, text in tag.section:
        for token in _SECTION_TOKEN.finditer(text):
            if token[1]:
                yield offset + token.start(), plain(token[1])
            if token[1] == "*":
                return
