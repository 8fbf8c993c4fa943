"""An event whose results are entered wrongly, and put right."""

from projections.records.export_check import check_export
from tests.harness import ok
from tests.service.features.tournaments.organising import SINGLES, Event

REAL_CARDS = SINGLES | {"venue": "in_person"}
ONLINE = SINGLES | {"turn_seconds": None}


class Evening(Event):
    """Its players are known by their numbers in the draw."""

    def table(self, number, table=1):
        return self.tables(number)[table - 1]

    def meetings(self, number):
        return [sorted(entrants(table)) for table in self.items("tables", round=number)]

    def slip(self, table, **slip):
        return self.organizer.post(f"/v1/games/{table['game']}/slips", json=slip)

    def win(self, table, entrant):
        ok(self.slip(table, scores=scores(table, entrant)))

    def try_forfeit(self, table, entrant, **more):
        seat = entrants(table).index(entrant)
        return self.post("forfeits", game=table["game"], seat=seat, **more)

    def forfeit(self, table, entrant, **more):
        ok(self.try_forfeit(table, entrant, **more))

    def undo(self, table):
        return self.organizer.delete(f"{self.path}/forfeits/{table['game']}")

    def next_round(self):
        return self.tables(ok(self.post("rounds"))["number"])

    def draw(self):
        return ok(self.organizer.get(f"{self.path}/draw"))["draw"]

    def draw_if(self, table, **correction):
        return ok(self.post("draw/preview", game=table["game"], **correction))["draw"]

    def ranking(self):
        return [line["entrant"] for line in self.items("standings")]

    def assert_verifies(self):
        verdict = check_export(self.api.get(f"{self.path}/export").content.splitlines())
        assert (verdict.fault, verdict.tournament.id) == (None, self.id)


def entrants(table):
    return [seat["entrant"] for seat in table["seats"]]


def scores(table, winner):
    return [9 if entrant == winner else 4 for entrant in entrants(table)]


def wrong_final(server, **conditions):
    """1 beat 4 in the first semi-final, which was written backwards. Gives that and the final."""
    event = Evening(server, 4, format="knockout", **REAL_CARDS | conditions).start()
    semi, other = event.tables()
    event.win(semi, 4)
    event.win(other, 2)
    return event, semi, event.next_round()[0]


def wrong_swiss_round(server):
    """Round 2 is open. Gives a table of round 1, and who really won there."""
    event = Evening(server, 8, **REAL_CARDS).start()
    first = event.tables()
    for table in first:
        event.win(table, min(entrants(table)))
    event.next_round()
    return event, first[0], max(entrants(first[0]))


def organisers_wrong_final(server):
    """As `wrong_final`, but entrant 1 is the organiser, who wrote her own semi-final backwards."""
    event = Evening(server, format="knockout", **REAL_CARDS)
    for player in event.organizer, *(server.api.register() for _ in range(3)):
        event.enter(player)
    semi, other = event.start().tables()
    event.win(semi, 4)
    event.win(other, 2)
    return event, semi, event.next_round()[0]
