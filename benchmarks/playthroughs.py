"""Whole games, worked out beforehand, so that a load generator has nothing to think about.

The shuffles follow from the secret alone, so any game that is given it takes the same moves.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from domain.actions import Action
from domain.events import Event
from domain.events.base import GAME, Actor
from domain.events.game import OptionValues, Seat
from domain.game.aggregate import decide, fold
from domain.game.commands import Act, Command, CreateGame
from domain.refusal import Refusal
from domain.rules.turn import legal, to_act
from domain.state.game import Game
from service.runtime.clock import now_ms

Chooser = Callable[[list[Action]], Action]


class Move(NamedTuple):
    seat: int
    action: Action
    decision: int
    deal: int


@dataclass(frozen=True)
class Playthrough:
    ruleset: str
    options: OptionValues
    secret: str
    moves: list[Move]
    events: list[Event]

    def creation(self, game_id: str, players: Sequence[str]) -> CreateGame:
        return CreateGame(
            now_ms(),
            GAME,
            id=game_id,
            ruleset=self.ruleset,
            options=self.options,
            secret=self.secret,
            seats=tuple(map(Seat, players)),
        )


def accepted(game: Game | None, command: Command) -> list[Event]:
    events = decide(game, command)
    assert not isinstance(events, Refusal), events
    return events


def act(game: Game, seat: int, action: Action) -> list[Event]:
    return accepted(game, Act(now_ms(), Actor("player", game.seats[seat].player), action))


def play_out(game: Game, choose: Chooser) -> tuple[list[Move], list[Event]]:
    moves, events = [], []
    while not game.ended:
        seat = to_act(game)[0]
        move = Move(seat, choose(legal(game, seat)), game.decision, game.current.dealt.number)
        news = act(game, seat, move.action)
        game = fold(news, game)
        moves.append(move)
        events += news
    return moves, events


def playthrough(ruleset: str, options: OptionValues, random: Random) -> Playthrough:
    """Four players who choose at random."""
    made = Playthrough(ruleset, options, random.randbytes(32).hex(), [], [])
    game_id, *players = (random.randbytes(8).hex() for _ in range(5))
    opening = accepted(None, made.creation(game_id, players))
    moves, events = play_out(fold(opening), random.choice)
    return Playthrough(ruleset, options, made.secret, moves, opening + events)


def whist(count: int, deals: int) -> list[Playthrough]:
    """Games of Trumps that need no tie-break, so that all connections are busy to the end."""
    random, games = Random(deals), list[Playthrough]()
    while len(games) < count:
        game = playthrough("trumps", {"hands": deals}, random)
        if len(game.moves) == 52 * deals:
            games.append(game)
    return games
