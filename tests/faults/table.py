"""Bots that play one game after another, and write down all that they are told."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.faults.ledger import ACTIONS, Game
from tests.faults.line import PATIENCE_SECONDS, Line, Violation
from tests.harness import BOT, ME, OPEN

RESIGN = {"type": "resign"}

GAMES = [
    {"ruleset": "trumps", "options": {"hands": 1}, "seats": [ME, OPEN, OPEN, OPEN]},
    {"ruleset": "trix", "options": {"kingdoms": 1}, "seats": [ME, OPEN, OPEN, OPEN]},
    {"ruleset": "triomphe", "options": {"target": 2}, "seats": [ME, OPEN, OPEN, OPEN]},
    {"ruleset": "french-ruff", "options": {"players": 2, "target": 2}, "seats": [ME, OPEN]},
    {"ruleset": "bourre", "options": {"players": 3, "hands": 2}, "seats": [ME, OPEN, OPEN]},
    {"ruleset": "loo", "options": {"players": 5, "hands": 1}, "seats": [ME, *[OPEN] * 4]},
    # In these two the house writes to the log as well.
    {"ruleset": "trumps", "options": {"hands": 2}, "seats": [ME, BOT, OPEN, BOT]},
    {"ruleset": "triunfo", "turn_seconds": 1, "seats": [ME, OPEN, OPEN, OPEN]},
]


class Table:
    """Its seats move one at a time, so only a clock can give the service cause to refuse one."""

    def __init__(self, urls, players, ledger, seed, closing_time):
        self._players = {player.id: player for player in players}
        self._ledger = ledger
        self._closing_time = closing_time
        self._dice = random.Random(seed)
        self._line = Line(urls, random.Random(f"{seed} moves"), ledger)
        self._stream_line = Line(urls, random.Random(f"{seed} streams"), ledger)

    def run(self):
        with closing(self._line), closing(self._stream_line), ThreadPoolExecutor(1) as watcher:
            try:
                while not self._closing_time.is_set():
                    self._play_a_game(self._dice.choice(GAMES), watcher)
            except Violation as violation:
                self._ledger.violations.append(str(violation))

    def _play_a_game(self, request, watcher):
        people = 1 + request["seats"].count(OPEN)
        host, *guests = self._dice.sample(list(self._players.values()), people)
        view = self._line.call(host, "POST", "/v1/games", json=request)
        self._ledger.games.append(game := Game(view["id"]))
        watching = watcher.submit(self._stream_line.follow, host, game)
        try:
            for guest in guests:
                view = self._line.call(guest, "POST", f"/v1/games/{game.id}/seats", json={})
                game.seated.append(guest.id)
            while view["status"] == "playing":
                view = self._take_a_turn(game, view, host, is_timed="turn_seconds" in request)
            watching.result(PATIENCE_SECONDS)
            self._line.call(host, "GET", f"/v1/leaderboards/{view['ruleset']}")  # fills its cache
        except TimeoutError:
            raise Violation(f"stream: that of game {game.id} did not end") from None
        finally:
            game.given_up = True

    def _take_a_turn(self, game, known, host, is_timed):
        path = f"/v1/games/{game.id}"
        player = self._players.get(known["seats"][known["to_act"][0]]["player"])
        if player is None:
            return self._line.call(host, "GET", path, params={"after": known["seq"], "wait": 1})
        view = self._line.call(player, "GET", path)
        if view["seq"] < known["seq"]:
            raise Violation(f"stale view: game {game.id} at {view['seq']}, after {known['seq']}")
        if not view["legal"]:
            return view

        gives_up = self._closing_time.is_set() and RESIGN in view["may"]
        move = {"action": RESIGN if gives_up else self._dice.choice(view["legal"])}
        # Without `decision`, nothing but its key keeps a repeated request from counting twice.
        if is_timed or self._dice.random() < 0.5:
            move["decision"] = view["decision"]
        reply = self._line.call(player, "POST", f"{path}/actions", json=move, may_conflict=is_timed)
        if reply is None:
            return view
        game.actions.append(reply["events"])
        self._ledger.count(ACTIONS)
        return reply["view"]
