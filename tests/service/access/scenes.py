"""A game and a tournament in each state that the policy tells apart, with each kind of caller."""

from functools import cache, cached_property

from tests.harness import ME, OPEN, ok, wait_until
from tests.harness.client import new_name
from tests.service.features.directors.club import admin_of
from tests.service.features.imports.test_reports import PBN
from tests.service.features.oauth.flow import connect_app

STATES = ("public", "private", "in_play", "embargo", "released", "imported")
KEYS = ("backend", "organising_backend", "foreign_backend", "all_games_backend")
CASTS = {
    "others": (
        *("visitor", "stranger", "player", "opponent"),
        *("organiser", "director", "admin", "app"),
    ),
    "playing_organiser": ("playing_organiser",),
    "backends": (*KEYS, "backends_player"),
}
CALLERS = tuple(who for cast in CASTS.values() for who in cast)
GAME = {"ruleset": "trumps-individual", "options": {"players": 2}}


@cache
def key_of(server, who):
    return server.add_backend(*["--all-games"] * (who == "all_games_backend"))


class Scene:
    """
    | State    | The game                                | The tournament       |
    |----------|-----------------------------------------|----------------------|
    | public   | the organiser's, with a seat still open | public, not started  |
    | private  | a table in play                         | private              |
    | in_play  | a table in play                         | public               |
    | embargo  | a table that has finished first         | public duplicate     |
    | released | a table that has finished               | public               |
    | imported | the player's, with no option set        | private, not started |

    An event has one organiser, so the one who plays has a scene of her own. She is also named as
    a director. She sits at the player's table, or under embargo at the other one. The app is the
    player's, with the scope `play`. Every tournament has a broadcast.

    Back ends have a scene of their own too. There one of them is the organiser, and all entrants
    but the player are another's. The foreign one has no part in it.
    """

    def __init__(self, server, state, cast):
        self.state, self.visitor = state, server.api
        self.cursor = ok(server.api.get("/v1/feed?cursor=now"))["cursor"]
        self.name, self.statement, self.comment = (f"{one} {new_name()}" for one in "ABC")
        people = [server.api.register() for _ in range(8)]
        self.stranger, self.organiser, self.director, self.admin, *entrants = people
        for person, role in (self.organiser, "organizer"), (self.admin, "admin"):
            ok(admin_of(server).put(f"/v1/players/{person.id}/role", json={"role": role}))
        self.playing_organiser = self.organiser if cast == "playing_organiser" else None
        entrants[-1] = self.playing_organiser or entrants[-1]
        self.external_id, self.room, self.has_backends = new_name(), new_name(), cast == "backends"
        if self.has_backends:
            vars(self).update({who: key_of(server, who) for who in KEYS})
            self.organiser = self.organising_backend
            entrants[1:] = map(self.backend.provision, (self.external_id, None, None))
        self.player, self.opponent = entrants[:2]
        self.seat, self.dispute, self.hand, self.invites = 0, 1, [], []
        self._make_tournament(entrants)
        if state == "public":
            self._make_waiting_game()
        elif state == "imported":
            self.game = self.imported["boards"][0]["game"]
        else:
            self._start(entrants)
        if state != "public":
            self._dispute()
        if state in ("embargo", "released"):
            self._finish()
        self.app = connect_app(self.player)
        self.backends_player = self.opponent

    def _make_tournament(self, entrants):
        directors = [one.id for one in (self.director, self.playing_organiser) if one]
        body = GAME | {
            "name": self.name,
            "format": "swiss",
            "visibility": "private" if self.state in ("private", "imported") else "public",
            "directors": directors,
            "turn_seconds": None,
            "auto_advance": False,
            "broadcast": True,
        }
        if self.state == "embargo":
            body |= {"format": "duplicate", "deals_per_round": 1}
        made = ok(self.organiser.post("/v1/tournaments", json=body))
        self.tournament, self.path = made["id"], f"/v1/tournaments/{made['id']}"
        self.invites += filter(None, [made["invite"]])
        for entrant in entrants:
            if self.has_backends:
                ok(entrant.post(f"{self.path}/entries", json={"invite": made["invite"]}))
            else:
                ok(self.organiser.post(f"{self.path}/entries", json={"player": entrant.id}))

    def _make_waiting_game(self):
        seats = [OPEN, OPEN, ME if self.playing_organiser else {"type": "bot"}, OPEN]
        body = {"seats": seats, "directors": [self.director.id], "metadata": {"room": self.room}}
        self.game = self.organiser.create("trumps", **body)["id"]
        for one in (self.player, self.opponent):
            one.sit(self.game)

    def _start(self, entrants):
        ok(self.organiser.post(f"{self.path}/start"))
        by_id = {one.id: one for one in entrants}
        tables = [
            (table, [by_id[seat["player"]] for seat in table["seats"]])
            for table in self.organiser.items(f"{self.path}/tables")
        ]
        tables.sort(key=lambda one: self.organiser in one[1], reverse=self.state != "embargo")
        if self.has_backends:
            tables.sort(key=lambda one: self.player not in one[1])
        table, seated = tables[0]
        is_other_first = self.has_backends and seated[0] is not self.player
        self.game, self.seat = table["game"], int(is_other_first or seated[0] is self.organiser)
        self.player, self.opponent = seated[self.seat], seated[1 - self.seat]
        view = self.player.view(self.game)
        self.hand = set(view["hand"]) - {view["deal"]["turned"]}

    def _dispute(self):
        body = {"event": 3, "statement": self.statement}
        self.dispute = ok(self.player.post(f"/v1/games/{self.game}/disputes", json=body))["seq"]

    def _finish(self):
        self.opponent.act(self.game, {"type": "resign"})
        if self.state == "released":
            wait_until(lambda: any(t["result"] for t in self.visitor.items(f"{self.path}/tables")))

    @cached_property
    def imported(self):
        return ok(self.player.post("/v1/imports", content=PBN))

    @cached_property
    def note(self):
        body = {"at": 1, "text": self.comment}
        return ok(self.admin.post(f"/v1/games/{self.game}/notes", json=body))["id"]

    @cached_property
    def season(self):
        body = {"name": "Winter", "points": [1]}
        return ok(
            (self.admin if self.has_backends else self.organiser).post("/v1/seasons", json=body)
        )["id"]

    @cached_property
    def webhook(self):
        body = {"url": "https://bot.example/hook", "events": ["game_ended"]}
        return ok(self.player.post("/v1/me/webhooks", json=body))["id"]

    @cached_property
    def token(self):
        return ok(self.player.post("/v1/me/tokens"))["id"]

    @cached_property
    def link(self):
        ok(self.admin.post(f"/v1/players/{self.player.id}/sign-in-links"))
        return self.player.items("/v1/me/sign-in-links")[0]["id"]

    def address(self, template):
        return template.format_map(_Ids(self))


class _Ids:
    """Makes a thing only when an address names it."""

    def __init__(self, scene):
        self.scene = scene

    def __getitem__(self, name):
        scene = self.scene
        special = {
            "player_id": lambda: scene.player.id,
            "other_id": lambda: scene.opponent.id,
            "import_id": lambda: scene.imported["id"],
            "external_id": lambda: scene.external_id,
            "seq": lambda: scene.dispute,
            "number": lambda: 1,
            "ruleset": lambda: "trumps",
            "name": lambda: "main.js",
            "folder": lambda: "site",
            "version": lambda: "any",
        }
        return special[name]() if name in special else getattr(scene, name.removesuffix("_id"))
