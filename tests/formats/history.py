"""A small club's history, with something in every table of the store."""

from random import Random

from domain.rulesets import RULESETS
from tests.domain.random_games import SHORTER
from tests.harness import BOT, ME, OPEN, ok, play_out, start_game, triomphe, wait_until
from tests.projections.bridge.samples import PBN
from tests.service.features.directors.club import Table, admin_of
from tests.service.features.directors.test_slips import GUESTS, TRICKS, write
from tests.service.features.oauth.flow import connect_app
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event, organizer_of
from tests.service.features.webhooks.receiver import Receiver

NAMES = ("Ada", "ليلى", "Zoë", "=1+1", "Edmond", "Fen")
RETRY_KEY = "sent-before-the-upgrade"
PASSWORD = "set before the upgrade"
PASSING = ("last_used_at", "deadline")
SAME_EVERYWHERE = ("/v1/keys", "/v1/games", "/v1/results", "/v1/tournaments", "/v1/exclusions")


class History:
    def __init__(self, server):
        self.server, self.luck = server, Random(1)
        self.admin = admin_of(server)
        self.players = [server.api.register(name) for name in NAMES]
        self.accounts = [self.admin, organizer_of(server), *self.players]
        self.games = {}
        self.paths = [*SAME_EVERYWHERE]
        self.own_paths = []
        for key in RULESETS:
            self._two_games_of(key)
        self._odd_games()
        self._disputes()
        self._tournaments()
        self._apps()
        self._hearing()
        self._real_cards()
        self._season()
        self.retry = self._play_with_a_key()
        self.last = start_game(self.players[:2], **SINGLES)
        play_out(self.last, self.players)
        assert triomphe("rotate-key", *server.store.flags).returncode == 0

    def notes(self):
        """Once the results are in. The admin reads what is public, and each player their own."""
        wait_until(lambda: any(r.get("game") == self.last for r in self.admin.items("/v1/results")))
        asked = [(self.admin, path) for path in self.paths]
        asked += self.own_paths
        for player in self.players:
            asked += [(player, "/v1/me/tokens"), (player, f"/v1/players/{player.id}")]
        asked += [(self.players[0], f"/v1/games/{game}") for game in self.games.values()]
        return {
            "accounts": [client.account for client in self.accounts],
            "games": self.games,
            "retry": self.retry,
            "sign_in": {"name": self.keeper.name, "password": PASSWORD},
            "replies": [[reader.id, path, _lasting(reader.get(path))] for reader, path in asked],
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
        report = ok(ada.post("/v1/imports?visibility=public", content=PBN))
        [board] = report["boards"]
        self.own_paths += [(ada, "/v1/imports"), (ada, f"/v1/imports/{report['id']}")]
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
        swiss = Event(self.server, 4, **SINGLES, rounds=2, turn_seconds=3600).start()
        swiss.play(swiss.tables()[0], choose=self.luck.choice)
        wait_until(lambda: duplicate.items("deals"))
        self.accounts += swiss.players.values()
        self.games["forfeited"] = one["game"]
        self._keep(duplicate, swiss)

    def _keep(self, *events):
        parts = ("", "/entries", "/tables", "/standings", "/events")
        self.paths += [event.path + part for event in events for part in parts]

    def _apps(self):
        """On an account of its own, since an app's token and a sign-in link expire."""
        self.keeper = keeper = self.server.api.register()
        ok(keeper.put("/v1/me/password", json={"password": PASSWORD}))
        ok(keeper.post(f"/v1/players/{keeper.id}/sign-in-links"))
        connect_app(keeper)
        with Receiver() as receiver:
            hook = receiver.subscribe(keeper, "game_ended")
            play_out(
                first := start_game([keeper, self.players[1]], **SINGLES), [keeper, *self.players]
            )
            log = f"/v1/me/webhooks/{hook['id']}/deliveries"
            wait_until(lambda: keeper.items(log))
        again = ok(keeper.post(f"/v1/games/{first}/rematch"))
        ok(self.players[1].delete(f"/v1/games/{again['id']}/seats/{1 - again['you']}"))
        filled = ok(keeper.post("/v1/matchmaking", json={"ruleset": "trumps", "fill_after": 0}))[
            "id"
        ]
        wait_until(lambda: keeper.view(filled)["legal"])
        ok(keeper.post("/v1/matchmaking", json={"ruleset": "king"}))
        options = {"players": 3, "hands": 1}
        taken_over = start_game(
            self.players[:3], SINGLES["ruleset"], options=options, on_leave="bot"
        )
        self.players[2].act(taken_over, {"type": "resign"})
        play_out(taken_over, self.players, self.luck.choice)
        self.accounts.append(keeper)
        self.own_paths.append((keeper, "/v1/me/webhooks"))
        self.games |= {"rematched": first, "declined": again["id"], "filled": filled}
        self.games["taken_over"] = taken_over

    def _hearing(self):
        table = Table(self.server)
        table.claim(0, 10)
        [claim] = (
            e["seq"] for e in table.visitor.events(table.id) if e["data"]["type"] == "claim_made"
        )
        dispute = table.dispute(1, event=claim, private=True)["seq"]
        reply = {"statement": "I had the ace."}
        ok(table.players[0].post(f"{table.path}/disputes/{dispute}/replies", json=reply))
        table.rule(dispute=dispute, remedy={"type": "settle_claim", "claim": claim, "tricks": 6})
        table.rule(remedy={"type": "transfer_tricks", "deal": 1, "from": 1, "to": 0, "tricks": 1})
        ok(table.players[1].post(f"{table.path}/notes", json={"at": claim, "text": "Too many."}))
        self.games["heard"] = table.id
        self.paths += [f"{table.path}/{part}" for part in ("disputes", "rulings", "notes")]

    def _real_cards(self):
        ada, other = self.players[:2]
        family = ada.create("trix", venue="in_person", seats=[ME, *GUESTS])["id"]
        for slip in TRICKS, TRICKS | {"tricks": [1, 2, 3, 7]}, {"scores": [1, 2, 3, 4]}:
            ok(write(ada, family, slip))
        confirmed = start_game([ada, other], **SINGLES, venue="in_person")
        ok(write(ada, confirmed, {"deal": 1, "tricks": [20, 6]}))
        ok(other.post(f"/v1/games/{confirmed}/slips/confirm"))
        self.games |= {"family": family, "confirmed": confirmed}

    def _season(self):
        cup = Event(self.server, 2, **SINGLES, broadcast=True, appeals=[self.players[1].id])
        ok(cup.organizer.patch(cup.path, json={"name": "Cup", "format": "knockout"}))
        ok(cup.organizer.put(f"{cup.path}/commentators", json={"commentators": [self.admin.id]}))
        [final] = cup.start().tables()
        ok(cup.post("forfeits", game=final["game"], seat=0))
        cup.rule(final["game"], {"type": "set_result", "scores": [1, 0]})
        ok(cup.post("finish"))

        evening = Event(self.server, 2, **SINGLES, rounds=2, venue="in_person").start()
        [table], leaver = evening.tables(), next(iter(evening.players.values()))
        ok(evening.post("entries", player=self.players[2].id))
        ok(leaver.delete(f"{evening.path}/entries/{leaver.id}"))
        ok(evening.post(f"entries/{leaver.id}/reinstate"))
        ok(write(evening.organizer, table["game"], {"scores": [15, 11]}))
        wait_until(lambda: evening.items("rounds")[0]["status"] == "finished")
        private = Event(self.server, **SINGLES, visibility="private")

        season = ok(cup.organizer.post("/v1/seasons", json={"name": "Winter", "points": [5, 2]}))
        ok(cup.organizer.put(f"/v1/seasons/{season['id']}/tournaments/{cup.id}"))
        self._keep(cup, evening, private)
        self.paths += [f"{cup.path}/commentators", f"/v1/seasons/{season['id']}/standings"]

    def _play_with_a_key(self):
        ada = self.players[0]
        view = ada.create("trumps", seats=[ME, BOT, BOT, BOT])
        action = view["legal"][0]
        self.games["bots"] = view["id"]
        reply = ada.act(view["id"], action, key=RETRY_KEY)
        return {"player": ada.id, "game": view["id"], "action": action, "events": reply["events"]}


def _lasting(response):
    """The body, less what reading it again would change."""
    ok(response)
    return response.json(object_hook=lambda one: {k: one[k] for k in one if k not in PASSING})


def _in_a_trick(view):
    return any(view["deal"]["tricks"]) and view["deal"]["trick"]
