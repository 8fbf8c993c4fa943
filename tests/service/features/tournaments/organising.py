"""A tournament, driven through the API."""

from functools import cache

from tests.harness import ok, play_out, wait_until

# Two players and one deal: the shortest game there is.
SINGLES = {"ruleset": "trumps-individual", "options": {"players": 2, "hands": 1}}
DUPLICATE = {"ruleset": "trumps", "format": "duplicate", "deals_per_round": 1}


@cache
def organizer_of(server):
    return server.add_player("organizer")


def try_create(organizer, **conditions):
    body = {"name": "Club night", "format": "swiss", "auto_advance": False} | conditions
    return organizer.post("/v1/tournaments", json=body)


class Event:
    def __init__(self, server, players=0, **conditions):
        self.api, self.organizer = server.api, organizer_of(server)
        self.id = ok(try_create(self.organizer, **conditions))["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.players = {}
        for _ in range(players):
            self.enter(server.api.register())

    def enter(self, player, **entry):
        self.players[player.id] = player
        return ok(player.post(f"{self.path}/entries", json=entry))

    def post(self, action, by=None, **body):
        return (by or self.organizer).post(f"{self.path}/{action}", json=body)

    def start(self):
        ok(self.post("start"))
        return self

    def view(self):
        return ok(self.api.get(self.path))

    def items(self, what, **query):
        return self.api.items(f"{self.path}/{what}", **query)

    def tables(self, number=1):
        return wait_until(lambda: self.items("tables", round=number))

    def seated(self, table):
        return [self.players[seat["player"]] for seat in table["seats"] if seat["player"]]

    def play(self, table, **how):
        return play_out(table["game"], self.seated(table), **how)

    def resign(self, table, seat=0):
        self.players[table["seats"][seat]["player"]].act(table["game"], {"type": "resign"})

    def take_all_tricks(self, table, seat=0):
        """Ends a deal of Trumps at once, with a claim that the others accept."""
        game, players = table["game"], self.seated(table)
        tricks = len(players[seat].view(game)["hand"])
        view = players[seat].act(game, {"type": "claim", "tricks": tricks})["view"]
        for opponent in view["to_act"]:
            players[opponent].act(game, {"type": "accept_claim"})

    def rule(self, game, remedy):
        ruling = {"verdict": "upheld", "reason": "The claim was false.", "remedy": remedy}
        return ok(self.organizer.post(f"/v1/games/{game}/rulings", json=ruling))
