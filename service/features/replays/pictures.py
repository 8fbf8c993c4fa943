"""A position as SVG, and as PNG. Cards are all outlines, so that they look alike everywhere."""

import hashlib
import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from gettext import NullTranslations
from html import escape
from importlib.resources import files

import fontpkg
import resvg_py

from domain.cards.deck import SUITS, Card
from domain.rulesets import find_ruleset
from domain.view.explanation import Speaker
from domain.view.game_view import View
from projections.bridge.board import SEAT_NAMES

SVG, PNG = "image/svg+xml", "image/png"
HEADERS = {"content-security-policy": "default-src 'none'", "cache-control": "private, no-cache"}

WIDTH, HEIGHT = 1200, 630
CARD_WIDTH, CARD_HEIGHT = 48, 72
LONGEST_NAME = 26
LONGEST_LINE = 38
FONT = "Rubik"
"""It comes in a package, since a server may have no font. The machine's own fill its gaps."""

_INKS = {"hearts": "#b3261e", "diamonds": "#b3261e", "cups": "#b3261e", "coins": "#8a6100"}
# Strokes in a box of 10 by 16. N is the knight.
_LETTERS = {
    "A": "M0 16L5 0L10 16M2 11H8",
    "K": "M1 0V16M9 0L1 9M4 6L10 16",
    "Q": "M5 0C-1 0 -1 15 5 15S11 0 5 0M6 11L10 17",
    "J": "M8 0V11C8 18 1 17 1 12",
    "N": "M-1 0V16M5 0L-1 8L5 16M8 16V8M8 10C10 7 13 8 13 11V16",
    "T": "M-2 3L1 0V16M8 0C3 0 3 16 8 16S13 0 8 0",
    "9": "M9 5C9 11 1 11 1 5S9 -2 9 5C9 13 7 16 2 16",
    "8": "M5 7C0 7 0 0 5 0S10 7 5 7C-1 7 -1 16 5 16S11 7 5 7",
    "7": "M0 0H10L4 16",
    "6": "M1 11C1 5 9 5 9 11S1 18 1 11C1 3 3 0 8 0",
    "5": "M9 0H2L1 7C11 3 12 18 1 15",
    "4": "M7 16V0L0 11H10",
    "3": "M1 1C10 -3 11 7 4 7C12 7 11 19 1 15",
    "2": "M1 3C3 -2 11 0 9 6C8 9 3 12 1 16H10",
}


def position(view: View, recorded_names: Sequence[str | None] | None = None) -> str:
    """Whoever's hand it is sits at the bottom. An imported board has South there."""
    ruleset = find_ruleset(view.ruleset, view.rules_version)
    pack = _Pack(dict(ruleset.suit_names), dict(ruleset.rank_names))
    deal, players = view.deal, len(view.seats)
    bottom = 2 if view.imported else view.you or 0
    direction = 1 if ruleset.direction == "clockwise" else -1
    angles = [math.tau * (0.25 + direction * (seat - bottom) / players) for seat in range(players)]
    names = [_name(view, number, recorded_names) for number in range(players)]
    parts = [_text(ruleset.name, 24, 42, size=28, anchor="start")]
    if deal:
        facts = [
            f"Deal {deal.board if view.boards else deal.number}",
            (deal.contract or "").replace("_", " "),
        ]
        facts.append(f"trumps: {pack.suits[deal.trump]}" if deal.trump else "")
        parts.append(_text(" · ".join(filter(None, facts)), 24, 72, anchor="start"))
    for number, seat in enumerate(view.seats):
        x = WIDTH / 2 + 412 * math.cos(angles[number])
        y = HEIGHT / 2 + 14 + 240 * math.sin(angles[number])
        known = (view.hand or []) if number == view.you else seat.shown
        cards = [*[None] * (seat.cards - len(known)), *sorted(known, key=_order)]
        step = min(24, (300 if players <= 4 else 170) / max(len(cards), 1))
        parts += pack.row(cards, x, y, step)
        parts.append(
            _text(f"\u2068{names[number]}\u2069 · {view.official_scores[number]}", x, y - 48)
        )
    if why := Speaker(NullTranslations(), ruleset, names.__getitem__).ending(view.ending):
        lines = textwrap.wrap(why, LONGEST_LINE, break_on_hyphens=False)
        top = HEIGHT / 2 + 20 - 14 * len(lines)
        parts += [_text(line, WIDTH / 2, top + 28 * n, size=22) for n, line in enumerate(lines)]
    elif deal and deal.rows:
        for place, row in enumerate(deal.rows):
            parts += pack.row(row, WIDTH / 2, 215 + 66 * place, 24)
    elif deal:
        for play in deal.trick or (deal.history[-1].plays if deal.history else ()):
            x = WIDTH / 2 + 80 * math.cos(angles[play.seat])
            parts += pack.row([play.card], x, HEIGHT / 2 + 78 * math.sin(angles[play.seat]), 0)
    return _document(ruleset.name, parts)


def emblem() -> str:
    """For a link to something that has no position to show."""
    pack = _Pack(dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True)), {})
    cards = "".join(pack.row(["AS", "KH", "QC", "JD"], 0, 0, 30))
    return _document("Triomphe", [f'<g transform="translate(600 315) scale(5)">{cards}</g>'])


def raster(svg: str) -> bytes:
    font_files = [str(fontpkg.path(FONT))]
    return resvg_py.svg_to_bytes(svg_string=svg, font_files=font_files, sans_serif_family=FONT)


def digest(svg: str) -> bytes:
    return hashlib.sha256(svg.encode()).digest()


class _Pack:
    def __init__(self, suits: dict[str, str], ranks: dict[str, str]) -> None:
        self.suits = suits
        self._ranks = ranks

    def row(self, cards: Sequence[Card | None], x: float, y: float, step: float) -> Iterator[str]:
        """Overlapping, around that middle. None lies face down."""
        left = x - (CARD_WIDTH + step * (len(cards) - 1)) / 2
        for place, card in enumerate(cards):
            corner = f"translate({left + step * place:.0f} {y - CARD_HEIGHT / 2:.0f})"
            paper = f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" stroke="#938b78"'
            if card is None:
                yield f'{paper} fill="#7c2f33" transform="{corner}"/>'
            else:
                face = f'{paper} fill="#fffdf8"/>{self._face(card)}'
                yield f'<g data-card="{card}" transform="{corner}">{face}</g>'

    def _face(self, card: Card) -> str:
        rank, suit = card[0], self.suits[card[1]]
        letter = _LETTERS["N" if self._ranks.get(rank) == "knight" else rank]
        ink = _INKS.get(suit, "#232a27")
        return (
            f'<path d="{letter}" transform="translate(7 8)" fill="none" stroke="{ink}" '
            'stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"/>'
            f'<path d="{_outlines()[suit]}" transform="translate(3 31) scale(.18)" fill="{ink}"/>'
        )


@cache
def _outlines() -> dict[str, str]:
    """The suits as the site draws them."""
    source = files("service").joinpath("web/static/cards/shapes.js").read_text()
    found = re.findall(r'(\w+):((?:\s*"[^"]*"\s*\+?)+)', source)
    return {name: "".join(re.findall('"([^"]*)"', pieces)) for name, pieces in found}


def _order(card: Card) -> tuple[int, int]:
    return "SHCD".index(card[1]), "AKQJT98765432".index(card[0])


def _name(view: View, number: int, recorded: Sequence[str | None] | None) -> str:
    seat = view.seats[number]
    if view.imported:
        name = (recorded[number] if recorded else None) or SEAT_NAMES[number]
    elif view.ending and seat.leaver:
        name = seat.leaver.name or f"Seat {number + 1}"
    else:
        name = f"Bot {number + 1}" if seat.bot else seat.name or f"Seat {number + 1}"
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _text(words: str, x: float, y: float, size: int = 20, anchor: str = "middle") -> str:
    words = escape(re.sub("[\x00-\x1f\ufffe\uffff]", "", words))
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" text-anchor="{anchor}">{words}</text>'


def _document(title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" fill="#f6f2e6" role="img">'
        f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="#1f5c49"/>'
        f"{''.join(parts)}</svg>"
    )
