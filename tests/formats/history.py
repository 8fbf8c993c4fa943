"""A small club's history, with something in every table of the store."""

from random import Random

from domain.rulesets import RULESETS
from tests.domain.random_games import SHORTER
from tests.harness import BOT, ME, OPEN, ok, play_out, start_game, triomphe, wait_until
from tests.projections.bridge.samples import PBN
from tests.service.directors.club import Table, admin_of
from tests.service.tournaments.organising import DUPLICATE, SINGLES, Event, organizer_of

NAMES = ("Ada", "ليلى", "Zoë", "=1+1", "Edmond", "Fen")
RETRY_KEY = "sent-before-the-upgrade"
SAME_EVERYWHERE = ("/v1/keys", "/v1/games", "/v1/results", "/v1/tournaments", "/v1/exclusions")


class History:
    def __init__(self, server):
        self.server, self.luck = server, Random(1)
        self.admin = admin_of(server)
        self.players = [server.api.register(name) for name in NAMES]
        self.accounts = [self.admin, organizer_of(server), *self.players]
        self.games = {}
        self.paths = [*SAME_EVERYWHERE]
        for key in RULESETS:
            self._two_games_of(key)
        self._odd_games()
        self._disputes()
        self._tournaments()
        self.retry = self._play_with_a_key()
        self.last = start_game(self.players[:2], **SINGLES)
        play_out(self.last, self.players)
        assert triomphe("rotate-key", *server.store.flags).returncode == 0

    def notes(self):
        """Once the results are in. The admin reads what is public, and each player their own."""
        wait_until(lambda: any(r.get("game") == self.last for r in self.admin.items("/v1/results")))
        asked = [(self.admin, path) for path in self.paths]
        for player in self.players:
            asked += [(player, "/v1/me/tokens"), (player, f"/v1/players/{player.id}")]
        asked += [(self.players[0], f"/v1/games/{game}") for game in self.games.values()]
        return {
            "accounts": [client.account for client in self.accounts],
            "games": self.games,
            "retry": self.retry,
            "replies": [[reader.id, path, ok(reader.get(path))] for reader, path in asked],
        }

    def _two_games_of(self, key):
        defaults = RULESETS[key].defaults
        options = {name: value for name, value in SHORTER.items() if name in defaults}
        players = self.players[: defaults["players"]]
        finished = self.games[f"{key}.finished"] = start_game(players, key, options=options)
        play_out(finished, players, self.luck.choice)
        options |= {"enforcement": "table"} if "enforcement" in defaults else {}
        begun = self.games[f"{key}.unfinished"] = start_game(players, key, options=options)
        play_out(begun, players, self.luck.choice, until=_in_a_trick)
        self.paths.append(f"/v1/leaderboards/{key}")

    def _odd_games(self):
        ada, guest, *_, excluded = self.players
        private = ada.create("trumps", seats=[ME, OPEN, BOT, BOT], visibility="private")
        guest.sit(private["id"], invite=private["invite"], entropy="a lucky phrase")
        ada.act(private["id"], {"type": "resign"})
        left = ada.create("trix")["id"]
        ok(guest.delete(f"/v1/games/{left}/seats/{guest.sit(left)['you']}"))
        aborted = ada.create("king")["id"]
        ada.act(aborted, {"type": "abort"})
        leaver = self.server.api.register()
        erased = start_game([ada, leaver], **SINGLES)
        play_out(erased, [ada, leaver], self.luck.choice)
        ok(leaver.delete("/v1/me"))
        [board] = ok(ada.post("/v1/imports", content=PBN))["boards"]
        ok(self.admin.put(f"/v1/players/{excluded.id}/exclusion", json={"reason": "Two accounts."}))
        self.games |= {"private": private["id"], "waiting": left, "aborted": aborted}
        self.games |= {"erased": erased, "imported": board["game"]}

    def _disputes(self):
        table = Table(self.server)
        table.play_tricks(2)
        ok(table.try_withdraw(1, table.dispute(1)))
        table.director.view(table.id, all_hands=True)
        table.play(choose=self.luck.choice)
        penalty = {"type": "penalty", "seat": 1, "points": 2}
        table.rule(dispute=table.dispute(0)["seq"], remedy=penalty)
        table.dispute(2, statement="لم أرَ الورقة")
        self.games["disputed"] = table.id
        self.paths += [f"{table.path}/disputes", f"{table.path}/rulings", "/v1/disputes"]

    def _tournaments(self):
        duplicate = Event(self.server, 8, **DUPLICATE, name="تركس").start()
        one, two = duplicate.tables()
        stand_in = {"player": one["seats"][3]["player"], "substitute": self.players[4].id}
        ok(duplicate.post("substitutions", **stand_in))
        ok(duplicate.post("forfeits", game=one["game"], seat=2))
        duplicate.take_all_tricks(two, seat=1)
        swiss = Event(self.server, 4, **SINGLES, rounds=2).start()
        swiss.play(swiss.tables()[0], choose=self.luck.choice)
        wait_until(lambda: duplicate.items("deals"))
        self.accounts += swiss.players.values()
        self.games["forfeited"] = one["game"]
        for event in duplicate, swiss:
            parts = ("", "/entries", "/tables", "/standings", "/events")
            self.paths += [event.path + part for part in parts]

    def _play_with_a_key(self):
        ada = self.players[0]
        view = ada.create("trumps", seats=[ME, BOT, BOT, BOT])
        action = view["legal"][0]
        self.games["bots"] = view["id"]
        reply = ada.act(view["id"], action, key=RETRY_KEY)
        return {"player": ada.id, "game": view["id"], "action": action, "events": reply["events"]}


def _in_a_trick(view):
    return any(view["deal"]["tricks"]) and view["deal"]["trick"]
