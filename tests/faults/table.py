"""Bots that play one game after another, and write down all that they are told."""

import random
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from tests.faults.ledger import ACTIONS, Action, Game, Span
from tests.faults.line import PATIENCE_SECONDS, Line, Refused, Violation
from tests.harness import BOT, ME, OPEN

RESIGN = {"type": "resign"}
LONGEST_THINK_SECONDS = 0.05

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
    """Its seats move one at a time, so only a clock or a loss is cause to refuse one."""

    def __init__(self, urls, players, ledger, seed, closing_time):
        self._players = {player.id: player for player in players}
        self._ledger = ledger
        self._closing_time = closing_time
        self._dice = random.Random(seed)
        self._line = Line(urls, random.Random(f"{seed} moves"), ledger)
        self._stream_line = Line(urls, random.Random(f"{seed} streams"), ledger)
        self._watcher = ThreadPoolExecutor(1)
        self._games = {}
        """Each game and its people, the host first, by its id."""

    def run(self):
        with closing(self._line), closing(self._stream_line), self._watcher:
            try:
                while not self._closing_time.is_set():
                    self._play_one()
                self._finish_what_came_back()
            except Violation as violation:
                self._ledger.violations.append(str(violation))

    def _play_one(self):
        request = self._dice.choice(GAMES)
        people = self._dice.sample(list(self._players.values()), 1 + request["seats"].count(OPEN))
        began = time.time()
        view = self._line.call(people[0], "POST", "/v1/games", json=request)
        self._note(game := Game(view["id"], made=Span.since(began)), people)
        self._play_out(game, people)
        self._line.call(people[0], "GET", f"/v1/leaderboards/{view['ruleset']}")  # fills its cache

    def _note(self, game, people):
        self._ledger.games.append(game)
        self._games[game.id] = game, people

    def _finish_what_came_back(self):
        """A game whose end was lost is in play again, and an ended one may have a new event."""
        for game, people in self._games.values():
            self._play_out(game, people)

    def _play_out(self, game, people):
        game.given_up, self._moved_at = False, time.time()
        watching = self._watcher.submit(self._stream_line.follow, people[0], game)
        try:
            while self._play_to_the_end(game, people):
                # The stream goes on if the end is lost before it is sent.
                if not wait([watching], timeout=1).not_done:
                    break
                if time.time() > self._moved_at + PATIENCE_SECONDS:
                    raise Violation(f"stream: that of game {game.id} did not end")
        finally:
            game.given_up = True
        watching.result()

    def _play_to_the_end(self, game, people):
        """False if the game itself was lost."""
        view, known_at = None, time.time()
        while view is None or view["status"] in ("waiting", "playing"):
            began = time.time()
            try:
                if view is None:
                    view = self._line.call(people[0], "GET", f"/v1/games/{game.id}")
                elif view["status"] == "waiting":
                    view = self._seat_a_guest(game, view, people)
                else:
                    view = self._take_a_turn(game, view, people[0], bool(view["turn_seconds"]))
                    self._moved_at = time.time()
            except Refused as refused:
                if view is None and refused.status == 404 and self._ledger.may_be_lost(game.made):
                    return False
                if not self._ledger.may_be_lost(Span.since(known_at)):
                    raise
                self._ledger.count("refusals after a loss")
                view = None
            known_at = began
        return True

    def _seat_a_guest(self, game, view, people):
        seated = {seat["player"] for seat in view["seats"]}
        guest = next(one for one in people if one.id not in seated)
        view = self._line.call(guest, "POST", f"/v1/games/{game.id}/seats", json={})
        game.seated.append(guest.id)
        game.seated_at = time.time()
        return view

    def _take_a_turn(self, game, known, host, is_timed):
        path = f"/v1/games/{game.id}"
        player = self._players.get(known["seats"][known["to_act"][0]]["player"])
        if player is None:
            return self._line.call(host, "GET", path, params={"after": known["seq"], "wait": 1})
        view = self._line.call(player, "GET", path)
        if view["seq"] < known["seq"]:
            raise Refused(200, f"stale view: game {game.id} at {view['seq']}, after {known['seq']}")
        if not view["legal"]:
            return view

        gives_up = self._closing_time.is_set() and RESIGN in view["may"]
        move = {"action": RESIGN if gives_up else self._dice.choice(view["legal"])}
        # Without `decision`, nothing but its key keeps a repeated request from counting twice.
        if is_timed or self._dice.random() < 0.5:
            move["decision"] = view["decision"]
        time.sleep(self._dice.uniform(0, LONGEST_THINK_SECONDS))
        began = time.time()
        reply = self._line.call(player, "POST", f"{path}/actions", json=move, may_conflict=is_timed)
        if reply is None:
            return view
        game.actions.append(Action(reply["events"], Span.since(began)))
        self._ledger.count(ACTIONS)
        return reply["view"]
