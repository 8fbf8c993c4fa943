"""A table that runs one small tournament after another, and plays all of its games."""

import random
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from tests.faults.ledger import Game, Span
from tests.faults.line import PATIENCE_SECONDS, PAUSE_SECONDS, Line, Refused, Violation
from tests.faults.table import Table

SINGLES = {"ruleset": "trumps-individual", "options": {"players": 2, "hands": 1}}
TOURNAMENTS = [
    (4, {**SINGLES, "format": "swiss", "rounds": 2}),
    (3, {**SINGLES, "format": "round_robin"}),
    (4, {**SINGLES, "format": "duplicate", "deals_per_round": 1, "options": {"players": 2}}),
]


class TournamentTable(Table):
    def __init__(self, organizer, urls, players, ledger, seed, closing_time):
        super().__init__(urls, players, ledger, seed, closing_time)
        self._organizer = organizer
        self._fields = {}
        self._wall = Line(urls, random.Random(f"{seed} wall"), ledger)

    def run(self):
        with closing(self._wall):
            super().run()

    def _play_one(self):
        size, conditions = self._dice.choice(TOURNAMENTS)
        body = {"name": "Club night", "turn_seconds": None, **conditions}
        began = time.time()
        made = self._line.call(self._organizer, "POST", "/v1/tournaments", json=body)
        self._ledger.tournaments[made["id"]] = Game(made["id"], made=Span.since(began))
        self._fields[made["id"]] = self._dice.sample(list(self._players.values()), size)
        self._run(made["id"])

    def _finish_what_came_back(self):
        for tournament in self._fields:
            self._run(tournament)
        super()._finish_what_came_back()

    def _run(self, tournament):
        followed = self._ledger.tournaments[tournament]
        followed.given_up = False
        with ThreadPoolExecutor(1) as watcher:
            watching = watcher.submit(self._wall.follow, self._organizer, followed, "tournaments")
            try:
                for _ in range(PATIENCE_SECONDS):
                    self._see_it_through(tournament)
                    if wait([watching], timeout=1).done:
                        return watching.result()
            finally:
                followed.given_up = True
        raise Violation(f"stream: that of tournament {tournament} did not end")

    def _see_it_through(self, tournament):
        moved_at = time.time()
        while time.time() < moved_at + PATIENCE_SECONDS:
            began = time.time()
            try:
                status = self._line.call(self._organizer, "GET", _path(tournament))["status"]
                if status == "finished":
                    return
                if status == "waiting":
                    self._start(tournament)
                elif self._play_the_round(tournament):
                    moved_at = time.time()
            except Refused as refused:
                is_gone = refused.status == 404
                span = self._ledger.tournaments[tournament].made if is_gone else Span.since(began)
                if not self._ledger.may_be_lost(span):
                    raise
                if is_gone:
                    return
            time.sleep(PAUSE_SECONDS)
        raise Violation(f"tournament: {tournament} stands still")

    def _start(self, tournament):
        for player in self._fields[tournament]:
            self._line.call(player, "POST", f"{_path(tournament)}/entries", json={})
        self._line.call(self._organizer, "POST", f"{_path(tournament)}/start", json={})

    def _play_the_round(self, tournament):
        began, query = time.time(), {"tournament": tournament, "status": "playing"}
        tables = self._line.call(self._organizer, "GET", "/v1/games", params=query)["items"]
        for table in tables:
            if table["id"] not in self._games:
                self._note(Game(table["id"]), [])
            # A round that is opened again after a loss has the same ids, and maybe other players.
            game, _ = self._games[table["id"]]
            game.made = Span.since(began)
            seated = (self._players.get(seat["player"]) for seat in table["seats"])
            self._games[game.id] = game, list(filter(None, seated))
        for table in tables:
            self._play_out(*self._games[table["id"]])
        return bool(tables)


def _path(tournament):
    return f"/v1/tournaments/{tournament}"
