"""DDS, the double-dummy solver of bridge, through the optional `endplay`."""

from functools import cache, lru_cache
from importlib.util import find_spec

from domain.cards.deck import ALL_CARDS, SUITS, Card, Cards, Suit, cards_of, of_suit
from domain.cards.ranking import ACE_HIGH
from domain.rules.duty import FOLLOW
from domain.rules.rules import partnerships, rules_of
from domain.state.deal import Play
from domain.state.game import Game


@cache
def is_installed() -> bool:
    return find_spec("endplay") is not None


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
    # The import takes seconds, and only a process that solves should pay for it.
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    position = Deal(
        " ".join(map(_holdings, hands)),
        first=Player((turn - len(trick)) % 4),
        trump=Denom(SUITS.index(trump)) if trump else Denom.nt,
    )
    for play in trick:
        position.play(play.card[::-1], from_hand=False)
    solved = solve_board(position, SolveMode.Default if every_card else SolveMode.OptimalOne)
    return [(card.rank.abbr + SUITS[card.suit], int(tricks)) for card, tricks in solved]


def _holdings(hand: Cards) -> str:
    return ".".join("".join(card[0] for card in cards_of(hand & of_suit(suit))) for suit in SUITS)
