"""Random events are run twice: once entered rightly, and once with mistakes that are put right.

What really happened at a table follows from the seed, the round and who met. So the two runs can be
compared line by line, though each has its own draw and its own cards.
"""

import os
from random import Random

import pytest

from tests.harness import ok, triomphe
from tests.service.features.tournaments.organising import Event
from tests.service.features.tournaments.surfaces import check_files, check_table

SEEDS = range(12 if os.environ.get("EXHAUSTIVE") else 2)
FORMATS = {
    "swiss": {"rounds": 3, "options": {"hands": 2}},
    "round_robin": {"rounds": 3, "options": {"hands": 2}},
    "knockout": {"options": {"hands": 2}},
    "duplicate": {"rounds": 2, "deals_per_round": 2},
}
NOTHING = [0] * 4


def points(tricks):
    """By seat, when the side of seats 0 and 2 takes so many."""
    return [tricks, 13 - tricks] * 2


def added(*rows):
    return [sum(column) for column in zip(*rows, strict=True)]


class Table:
    """One table of a run. Each mistake gives the step that puts it right."""

    def __init__(self, run, shown):
        self.run, self.event, self.shown, self.game = run, run.event, shown, shown["game"]
        first, second = (seat["entrant"] for seat in shown["seats"][:2])
        truth = Random(f"{run.seed} {shown['round']} {sorted((first, second))}")
        self.absent = truth.choice([None] * 8 + [0, 1])
        self.fined = truth.random() < 0.2
        # Any two of these differ from 13 together, so the game never needs a third deal.
        self.tricks = [truth.randrange(2, 12, 2) for _ in range(2)]
        if first > second:
            self.absent = None if self.absent is None else 1 - self.absent
            self.tricks = [13 - tricks for tricks in self.tricks]
        self.offender = int(first > second)
        self.rows, self.fines, self.claims = [], [], []

    def check(self, scores=...):
        if self.run.luck:
            due = added(NOTHING, *self.rows, *self.fines) if scores is ... else scores
            check_table(self.event, self.game, due)

    def play_rightly(self):
        if self.absent is not None:
            self.forfeit(self.absent)
            return
        for tricks in self.tricks[len(self.rows) :]:
            self.deal(tricks)
        if self.fined:
            self.fine(self.offender)

    def deal(self, tricks):
        self.rows.append(points(tricks))
        if self.run.in_person:
            self.slip(len(self.rows))
        else:
            players = self.event.seated(self.shown)
            claimed = players[0].act(self.game, {"type": "claim", "tricks": tricks})
            self.claims.append(claimed["events"][0]["seq"])
            for seat in claimed["view"]["to_act"]:
                players[seat].act(self.game, {"type": "accept_claim"})
        self.check()

    def slip(self, deal):
        slip = {"deal": deal, "points": self.rows[deal - 1]}
        ok(self.event.organizer.post(f"/v1/games/{self.game}/slips", json=slip))

    def forfeit(self, seat, **how):
        ok(self.event.post("forfeits", game=self.game, seat=seat, **how))
        self.check()

    def fine(self, seat):
        ruling = self.event.rule(self.game, {"type": "penalty", "seat": seat, "points": 20})
        self.fines.append([-20 * (other % 2 == seat) for other in range(4)])
        self.check()
        return ruling["seq"]

    def hear_appeal(self, ruling, verdict):
        appeal = {"event": ruling, "statement": "That is not what happened."}
        path = f"/v1/games/{self.game}"
        dispute = ok(self.event.seated(self.shown)[0].post(f"{path}/disputes", json=appeal))["seq"]
        decision = {"dispute": dispute, "verdict": verdict, "reason": "We looked again."}
        if verdict == "upheld":
            decision["supersedes"] = ruling
        return ok(self.event.organizer.post(f"{path}/rulings", json=decision))["seq"]

    def wrong_score(self):
        """A slip that is written backwards, or a false claim that is accepted."""
        if self.absent is not None:
            return self.wrong_forfeit()
        right = self.tricks[0]
        self.deal(self.run.luck.choice([n for n in range(right % 2, 14, 2) if n != right]))

        def correct():
            self.rows[0] = points(right)
            if self.run.in_person:
                self.slip(1)
            else:
                remedy = {"type": "settle_claim", "claim": self.claims[0], "tricks": right}
                self.event.rule(self.game, remedy)
            self.check()

        if in_play := self.run.luck.random() < 0.3:
            correct()
        self.play_rightly()
        return None if in_play else correct

    def wrong_forfeit(self):
        if self.absent is not None and (self.run.shows_cards or self.run.luck.random() < 0.5):
            self.forfeit(1 - self.absent)
            return lambda: self.forfeit(self.absent, move=True)
        if self.run.shows_cards:
            return self.wrong_score()
        if self.run.in_person and self.absent is None and self.run.luck.random() < 0.5:
            self.deal(self.tricks[0])
        self.forfeit(self.run.luck.randrange(2) if self.absent is None else 1 - self.absent)

        def undo():
            ok(self.event.organizer.delete(f"{self.event.path}/forfeits/{self.game}"))
            self.check()
            self.play_rightly()

        return undo

    def wrong_ruling(self):
        self.play_rightly()
        kind = self.run.luck.choice(["penalty", "void", "set_result"])
        if kind == "penalty":
            ruling = self.fine(self.run.luck.randrange(2))
        elif kind == "void":
            ruling = self.event.rule(self.game, {"type": "void"})["seq"]
            self.check(None)
        else:
            scores = points(self.run.luck.randrange(14))
            ruling = self.event.rule(self.game, {"type": "set_result", "scores": scores})["seq"]
            self.check(scores)
        if self.run.luck.random() < 0.5:
            ruling = self.hear_appeal(ruling, "dismissed")

        def overturn():
            self.hear_appeal(ruling, "upheld")
            if kind == "penalty":
                self.fines.pop()
            self.check()

        return overturn


class Run:
    """Without `luck` it makes no mistake."""

    def __init__(self, server, form, venue, seed, luck=None):
        self.seed, self.luck, self.in_person = f"{form} {venue} {seed}", luck, venue == "in_person"
        # Nobody can play on with duplicate cards that were broadcast, so a forfeit can only move.
        self.shows_cards = form == "duplicate" and not self.in_person
        truth = Random(self.seed)
        conditions = {"ruleset": "trumps", "format": form, "venue": venue, **FORMATS[form]}
        if not self.in_person:
            conditions |= {"broadcast": True, "turn_seconds": None, "fill": "byes"}
        self.event = Event(server, 2 * truth.randint(5, 6), **conditions)
        self.event.results_before = len(server.api.items("/v1/results"))
        self.leaver = truth.choice([None, truth.randint(1, 5)])

    def to_the_end(self):
        event = self.event.start()
        while True:
            number = event.view()["round"]
            corrections = self.play_round(number)
            if number == 1 and self.leaver:
                self.withdraw(self.leaver)
            late = self.put_some_right(corrections) + self.wrong_withdrawal()
            if event.view()["can_go_on"]:
                ok(event.post("rounds"))
            for correction in late:
                correction()
            view = event.view()
            if view["round"] > number and late and not self.shows_cards:
                ok(event.post(f"rounds/{number + 1}/redraw"))
            for table in self.tables:
                table.check()
            if view["round"] == number:
                if not view["can_go_on"]:
                    break
                ok(event.post("rounds"))
        ok(event.post("finish"))
        return self

    def play_round(self, number):
        corrections = []
        self.tables = [Table(self, shown) for shown in self.event.tables(number)]
        for table in self.tables:
            ways = [table.play_rightly, table.wrong_score, table.wrong_forfeit, table.wrong_ruling]
            corrections.append(self.luck.choice(ways)() if self.luck else table.play_rightly())
            if corrections[-1] and self.luck.random() < 0.3:
                corrections.pop()()
        return list(filter(None, corrections))

    def put_some_right(self, corrections):
        """Gives the rest, which are noticed only once the next round is on the wall."""
        late = []
        for correction in corrections:
            if self.luck.random() < 0.5:
                late.append(correction)
            else:
                correction()
        if self.luck:
            check_files(self.event)
        return late

    def withdraw(self, entrant):
        player = next(e["player"] for e in self.event.items("entries") if e["entrant"] == entrant)
        ok(self.event.organizer.delete(f"{self.event.path}/entries/{player}"))
        return player

    def wrong_withdrawal(self):
        if not self.luck or self.luck.random() < 0.6:
            return []
        player = self.withdraw(self.luck.choice([n for n in range(1, 6) if n != self.leaver]))

        def reinstate():
            ok(self.event.post(f"entries/{player}/reinstate"))

        if self.shows_cards:  # there the next round has begun as soon as it is dealt
            reinstate()
            return []
        return self.put_some_right([reinstate])

    def standings(self):
        """Less what differs from run to run: who was drawn as which entrant, and the games' ids."""
        lines = self.event.items("standings")
        for line in lines:
            del line["players"]
            for played in line["games"]:
                del played["game"], played["table"]
        return lines


@pytest.mark.deep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("venue", ["online", "in_person"])
@pytest.mark.parametrize("form", FORMATS)
def test_an_event_whose_mistakes_were_put_right_ends_as_one_entered_rightly(
    server, tmp_path, form, venue, seed
):
    right = Run(server, form, venue, seed).to_the_end()
    mended = Run(server, form, venue, seed, Random(f"mistakes {form} {venue} {seed}")).to_the_end()
    assert mended.standings() == right.standings()
    (tmp_path / "event.ndjson").write_bytes(check_files(mended.event))
    verified = triomphe("verify", tmp_path / "event.ndjson")
    assert verified.returncode == 0, verified.stdout + verified.stderr
