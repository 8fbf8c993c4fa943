"""DDS, the double-dummy solver of bridge, where the system has its library."""

import ctypes
from ctypes.util import find_library
from functools import cache, lru_cache

from domain.cards.deck import ALL_CARDS, SUITS, Card, Cards, Suit, cards_of
from domain.cards.ranking import ACE_HIGH
from domain.rules.duty import FOLLOW
from domain.rules.rules import partnerships, rules_of
from domain.state.deal import Play
from domain.state.game import Game

# DDS numbers the ranks from 2 for the two to 14 for the ace, and no trumps after the four suits.
_RANKS = "..23456789TJQKA"
_NO_TRUMPS = 4
_MOST_TRICKS, _ONE_BEST_CARD, _EVERY_CARD, _ALWAYS_SEARCH, _SOLVED = -1, 1, 3, 1, 1


class _Position(ctypes.Structure):
    """`struct deal` in dll.h. A holding has the bit of each of its ranks set."""

    _fields_ = (
        ("trump", ctypes.c_int),
        ("leader", ctypes.c_int),
        ("trick_suits", ctypes.c_int * 3),
        ("trick_ranks", ctypes.c_int * 3),
        ("holdings", ctypes.c_uint * 4 * 4),
    )


class _Solution(ctypes.Structure):
    """`struct futureTricks` in dll.h. `equals` holds the lower ranks that are worth the same."""

    _fields_ = (
        ("nodes", ctypes.c_int),
        ("count", ctypes.c_int),
        ("suits", ctypes.c_int * 13),
        ("ranks", ctypes.c_int * 13),
        ("equals", ctypes.c_int * 13),
        ("tricks", ctypes.c_int * 13),
    )


@cache
def _library_name() -> str | None:
    return find_library("dds")


def is_installed() -> bool:
    return _library_name() is not None


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(_library_name())
    library.SetMaxThreads(1)  # each worker process solves one position at a time
    return library


def can_solve(game: Game) -> bool:
    """Whether what is left of this deal is played exactly as in bridge."""
    rules, deal = rules_of(game), game.current
    return (
        (rules.sides, rules.pack, rules.order, rules.duty)
        == (partnerships(), ALL_CARDS, ACE_HIGH, FOLLOW)
        and rules.by_tricks
        and not deal.exposed & sum(deal.hands)
    )


def sure_tricks(game: Game, seat: int) -> int:
    return next(iter(_for_seat(game, seat, every_card=False).values()))


def tricks_after_each(game: Game, seat: int) -> dict[Card, int]:
    """The seat's `sure_tricks` for each lawful card of whoever is to play."""
    return _for_seat(game, seat, every_card=True)


def _for_seat(game: Game, seat: int, every_card: bool) -> dict[Card, int]:
    deal = game.current
    found = _tricks_for_turn(deal.hands, deal.trick, deal.turn, deal.trump, every_card)
    is_ours = seat % 2 == deal.turn % 2
    return {card: tricks if is_ours else deal.tricks_left - tricks for card, tricks in found}


@lru_cache(maxsize=4096)
def _tricks_for_turn(
    hands: tuple[Cards, ...],
    trick: tuple[Play, ...],
    turn: int,
    trump: Suit | None,
    every_card: bool,
) -> list[tuple[Card, int]]:
    position = _Position(SUITS.index(trump) if trump else _NO_TRUMPS, (turn - len(trick)) % 4)
    for number, play in enumerate(trick):
        position.trick_suits[number], position.trick_ranks[number] = _numbered(play.card)
    for seat, hand in enumerate(hands):
        for suit, rank in map(_numbered, cards_of(hand)):
            position.holdings[seat][suit] |= 1 << rank
    found, wanted = _Solution(), _EVERY_CARD if every_card else _ONE_BEST_CARD
    status = _library().SolveBoard(
        position, _MOST_TRICKS, wanted, _ALWAYS_SEARCH, ctypes.byref(found), 0
    )
    if status != _SOLVED:
        raise RuntimeError(f"DDS could not solve a position: error {status}.")
    return [
        (name + SUITS[found.suits[n]], found.tricks[n])
        for n in range(found.count)
        for rank, name in enumerate(_RANKS)
        if rank == found.ranks[n] or found.equals[n] >> rank & 1
    ]


def _numbered(card: Card) -> tuple[int, int]:
    return SUITS.index(card[1]), _RANKS.index(card[0])
