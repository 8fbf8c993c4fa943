"""A game in this process: the server's rules, views and actions, with no server."""

import copy
import hashlib
import secrets
from collections.abc import Mapping
from typing import Any, Self

import msgspec

from domain import bots
from domain.actions import Action
from domain.events import Event
from domain.events.base import GAME, Actor
from domain.events.game import BotLevel, Seat
from domain.game.aggregate import decide_and_evolve
from domain.game.chain import GENESIS, Sealed, seal
from domain.game.commands import Act, Command, CreateGame
from domain.refusal import Refusal, RefusedError
from domain.rules.turn import to_act
from domain.rulesets import find_ruleset
from domain.search.kernel import PLAIN
from domain.state.game import Game
from domain.state.results import table_result
from domain.view.game_view import View, view
from domain.view.redaction import AFTER_RELEASE, SPECTATOR, Viewer, redact, seated
from triomphe import compiled
from triomphe.errors import Refused
from triomphe.types import Json

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode
_decode_action = msgspec.json.Decoder(Action).decode


class Table:
    """One game of any ruleset, at which you act for every seat. Seats count from 0."""

    def __init__(
        self,
        ruleset: str,
        options: Mapping[str, bool | int | str | None] | None = None,
        *,
        seed: int | str | None = None,
    ) -> None:
        """The same `seed` gives the same deals. Without one, `self.seed` is drawn at random."""
        self.seed = secrets.randbits(64) if seed is None else seed
        given = dict(options or {})
        try:
            players = find_ruleset(ruleset).parse(given).players
        except RefusedError as refused:
            raise Refused(refused.refusal.code, refused.refusal.detail) from None
        self._names = {f"player{seat}": f"Player {seat + 1}" for seat in range(players)}
        self._log: list[Sealed[Event]] = []
        create = CreateGame(
            0,
            GAME,
            id="table",
            ruleset=ruleset,
            secret=hashlib.sha256(str(self.seed).encode()).hexdigest(),
            options=given,
            seats=tuple(map(Seat, self._names)),
            rated=False,
        )
        self._game = self._decide(None, create)

    @property
    def over(self) -> bool:
        return self._game.ended is not None

    @property
    def to_act(self) -> list[int]:
        """The seats that the game waits for."""
        return list(to_act(self._game))

    @property
    def result(self) -> Json | None:
        """`scores` and `places`, one of each for a seat, once the game is over."""
        result: Json | None = _as_json(table_result(self._game))
        return result

    def view(self, seat: int | None = None) -> Json:
        """What that seat sees, or else a spectator."""
        shown: Json = _as_json(self._view(seat))
        return shown

    def act(self, seat: int, action: Json) -> None:
        """Takes one of the view's `legal` or `may` actions. Raises Refused, and changes nothing."""
        self._check_seat(seat)
        try:
            parsed = _decode_action(_encode(action))
        except (msgspec.ValidationError, TypeError) as error:
            raise Refused("invalid_request", f"{action!r} is not an action: {error}.") from None
        by = Actor("player", self._game.seats[seat].player)
        self._game = self._decide(self._game, Act(0, by, parsed, seat))

    def house_bot(self, seat: int, level: BotLevel = "club") -> Json:
        """What a house bot would do for a seat that is to act. The seed fixes its luck too."""
        seen = self._view(seat)
        if not seen.legal:
            raise Refused("not_your_turn", f"Seat {seat} is not to act.")
        if level not in bots.LEVELS:
            raise Refused("invalid_request", f"The house bots are {', '.join(bots.LEVELS)}.")
        if level == "expert" and not compiled.is_installed():
            raise Refused("invalid_request", compiled.MISSING)
        kernel = compiled.kernel() if level == "expert" else PLAIN
        action: Json = _as_json(bots.choose(level, seen, int(seen.hash[:8], 16), kernel))
        return action

    def events(self, seat: int | None = None) -> list[Json]:
        """The whole log with every card in it, or what one seat has seen of it."""
        viewer = AFTER_RELEASE if seat is None else self._viewer(seat)
        events: list[Json] = _as_json([redact(one.event, one.hash, viewer) for one in self._log])
        return events

    def copy(self) -> Self:
        """A table at the same position, with the same deals to come, that plays on by itself."""
        other = copy.copy(self)
        other._log = self._log.copy()
        return other

    def _decide(self, game: Game | None, command: Command) -> Game:
        draft = decide_and_evolve(game, command)
        if isinstance(draft, Refusal):
            raise Refused(draft.code, draft.detail)
        self._log += seal(self._log[-1].hash if self._log else GENESIS, draft.events)
        return draft.game

    def _view(self, seat: int | None) -> View:
        return view(
            self._game, self._viewer(seat), seat, head=self._log[-1].hash, names=self._names
        )

    def _viewer(self, seat: int | None) -> Viewer:
        if seat is not None:
            self._check_seat(seat)
        if self._game.released:
            return AFTER_RELEASE
        return SPECTATOR if seat is None else seated(seat)

    def _check_seat(self, seat: int) -> None:
        if not isinstance(seat, int) or not 0 <= seat < len(self._names):
            last = len(self._names) - 1
            raise Refused("invalid_request", f"`seat` is {seat!r}, but the seats are 0 to {last}.")


def _as_json(value: object) -> Any:
    """Through the bytes, so that it is just what a client of the server would get."""
    return _decode(_encode(value))
