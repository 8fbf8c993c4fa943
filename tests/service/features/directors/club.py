"""A table with a director, driven through the API."""

import json
import re
from functools import cache

from tests.harness import OPEN, ok, play_out, triomphe

CARD = re.compile(r"\b[AKQJT2-9][SHDC]\b")


@cache
def admin_of(server):
    return server.add_player("admin")


def cards_in(*bodies):
    return set(CARD.findall(json.dumps(bodies)))


def verify(folder, record, *flags):
    path = folder / "record.json"
    path.write_text(json.dumps(record))
    return triomphe("verify", path, *flags)


class Table:
    """Four new players at Trumps. Seat 0 leads, and a fifth player is appointed to direct."""

    def __init__(self, server, *, hands=1, options=None, appointed=True, **body):
        self.admin, self.visitor = admin_of(server), server.api
        *self.players, self.director = (server.api.register() for _ in range(5))
        view = self.admin.create(
            body.pop("ruleset", "trumps"),
            options={"hands": hands, "first_dealer": 3} | (options or {}),
            seats=[OPEN] * 4,
            directors=[self.director.id] if appointed else [],
            **body,
        )
        self.id, self.path = view["id"], f"/v1/games/{view['id']}"
        self.invite = {"invite": view["invite"]} if "invite" in view else {}
        for player in self.players:
            player.sit(self.id, entropy=player.name, **self.invite)

    def view(self, seat=0, **query):
        return self.players[seat].view(self.id, **query)

    def get(self, reader, what, **query):
        return reader.get(f"{self.path}/{what}", params=query)

    def play(self, **how):
        return play_out(self.id, self.players, **how)

    def play_tricks(self, count):
        return self.play(until=lambda view: sum(view["deal"]["tricks"]) >= count)

    def claim(self, seat, tricks):
        """The others accept."""
        view = self.players[seat].act(self.id, {"type": "claim", "tricks": tricks})["view"]
        for opponent in view["to_act"]:
            self.players[opponent].act(self.id, {"type": "accept_claim"})

    def try_dispute(self, seat=0, key=None, **body):
        body = {"event": 3, "statement": "That cannot be right."} | body
        return self.players[seat].post(f"{self.path}/disputes", json=body, key=key)

    def dispute(self, seat=0, **body):
        return ok(self.try_dispute(seat, **body))

    def try_withdraw(self, seat, dispute, key=None):
        return self.players[seat].post(f"{self.path}/disputes/{dispute['seq']}/withdraw", key=key)

    def try_rule(self, by=None, key=None, **body):
        body = {"verdict": "upheld", "reason": "As the log shows."} | body
        return (by or self.director).post(f"{self.path}/rulings", json=body, key=key)

    def rule(self, by=None, **body):
        return ok(self.try_rule(by, **body))

    def looks(self):
        events = self.players[0].events(self.id)
        return [e["by"]["id"] for e in events if e["data"]["type"] == "director_looked"]
