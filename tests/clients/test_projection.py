"""examples/projection.py, held against what the games' records say."""

import random
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing, suppress
from statistics import fmean

import pytest

from domain.state.results import official_result, official_sheet
from projections.records.record import read_record
from projections.records.verify import verify
from tests.clients.test_examples import Bot
from tests.harness import BOT, ME, ROOT, ok, play_out, wait_until

GUEST = {"type": "guest", "name": "Samir"}
VOID = {"type": "void"}


class Projection(Bot):
    def __init__(self, server):
        super().__init__([sys.executable, ROOT / "examples/projection.py"], server, "")
        self.file = self.folder / "trix.db"
        self.words.append(self.file)

    def rows(self, query):
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self.file)) as db:
            return db.execute(query).fetchall()
        return []

    @property
    def cursor(self):
        return self.rows("SELECT cursor FROM progress WHERE cursor IS NOT NULL")

    def assert_agrees_with_the_records(self, api):
        def averages():
            return {(one, two): (n, round(mean, 6)) for one, two, n, mean in self.rows(query)}

        query, expected = "SELECT * FROM averages", averages_in_the_records(api)
        with suppress(TimeoutError):
            wait_until(lambda: averages() == expected or not self.running)
        assert averages() == expected != {}


def averages_in_the_records(api):
    points = defaultdict(list)
    for listed in api.items("/v1/games", limit=1000):
        if listed["ruleset"].startswith("trix") and listed["released"]:
            record = read_record(api.get(f"/v1/games/{listed['id']}/record").content)
            game = verify(record).game
            for row in official_sheet(game) if official_result(game) else ():
                for seat, scored in zip(game.seats, row.points, strict=True):
                    if seat.player:
                        points[seat.player, row.contract].append(scored)
    return {key: (len(some), round(fmean(some), 6)) for key, some in points.items()}


class Club:
    def __init__(self, server):
        self.admin, self.dice = server.add_player("admin"), random.Random(1)
        self.players = [server.api.register() for _ in range(5)]
        self.hosts = {}

    def play_online(self, ruleset):
        host = self.dice.choice(self.players)
        seats = self.dice.sample([ME, BOT, BOT, BOT], 4)
        game = host.create(ruleset, options={"kingdoms": 1}, seats=seats)["id"]
        play_out(game, [host], self.dice.choice)
        return game

    def play_with_real_cards(self):
        host = self.dice.choice(self.players)
        seats = self.dice.sample([ME, GUEST, GUEST, GUEST], 4)
        game = host.create("trix", venue="in_person", seats=seats)["id"]
        self.hosts[game] = host
        self.write_slips(game)
        ok(host.post(f"/v1/games/{game}/slips", json={"scores": [1, 2, 3, 4]}))
        return game

    def write_slips(self, game):
        """The second time, they are corrections."""
        for deal, contract, counted in (1, "tricks", "tricks"), (2, "diamonds", "counts"):
            slip = {"deal": deal, "contract": contract, counted: self.dice.sample([0, 2, 4, 7], 4)}
            ok(self.hosts[game].post(f"/v1/games/{game}/slips", json=slip))

    def rule(self, game, remedy=None, **more):
        body = {"verdict": "upheld", "reason": "As the log shows.", "remedy": remedy, **more}
        return ok(self.admin.post(f"/v1/games/{game}/rulings", json=body))["seq"]

    def some_remedy(self):
        penalty = {"type": "penalty", "seat": self.dice.randrange(4), "points": 25, "deal": 2}
        points = self.dice.sample([-10, -20, -30, -40], 4)
        return self.dice.choice(
            [penalty, {"type": "adjust_score", "deal": 1, "points": points}, VOID]
        )


@pytest.mark.deep
def test_it_is_killed_three_times_during_200_games_with_rulings(serve, sqlite_store):
    server = serve(sqlite_store)
    club, untouched, ruled, at_its_start = Club(server), [], [], []
    with Projection(server) as projection:
        for number in range(1, 201):
            if number % 33:
                untouched.append(club.play_with_real_cards())
            else:
                untouched.append(club.play_online(club.dice.choice(["trix", "trix-complex"])))
            # Corrections come to games that it has counted long before.
            if number % 3 == 0:
                game = untouched.pop(club.dice.randrange(len(untouched)))
                ruled.append((game, club.rule(game, club.some_remedy())))
            if number % 15 == 0:
                game, ruling = ruled.pop(club.dice.randrange(len(ruled)))
                club.rule(game, supersedes=ruling)
            if number % 7 == 0:
                club.write_slips(club.dice.choice([one for one in untouched if one in club.hosts]))
            if number % 50 == 0 and number < 200:
                wait_until(lambda seen=at_its_start: projection.cursor != seen)
                projection.kill()
                at_its_start = projection.cursor
                projection.start()
        projection.assert_agrees_with_the_records(server.api)


def test_it_starts_again_by_itself_after_a_restore(serve, sqlite_store):
    server = serve(sqlite_store)
    club = Club(server)
    kept = club.play_with_real_cards()
    with Projection(server) as projection:
        with server.going_back():
            club.play_with_real_cards()
            club.rule(kept, VOID)
            projection.assert_agrees_with_the_records(server.api)
        club.play_with_real_cards()
        projection.assert_agrees_with_the_records(server.api)
        assert projection.log.count("Starting again") == 1
