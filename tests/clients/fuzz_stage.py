"""Real games, players and tournaments for the fuzzer, whose own ids would only ever meet a 404.

A scene sets up what one operation needs. It returns path parameters, and a `body` that succeeds
where the fuzzer could not invent one.
"""

from tests.harness import BOT, ME, OPEN, ok, play_out, start_game, wait_until
from tests.harness.client import new_name
from tests.projections.bridge.samples import PBN
from tests.service.features.oauth.flow import ASKED

ROUND_ROBIN = {"name": "Cup", "ruleset": "trumps", "format": "round_robin"}
DUPLICATE = {**ROUND_ROBIN, "format": "duplicate", "deals_per_round": 1}
GUESTS = [{"type": "guest", "name": name} for name in ("East", "South", "West")]
SLIP = {"scores": [7, 6, 7, 6]}


class Stage:
    def __init__(self, admin, backend):
        self.admin = admin
        self.backend = backend
        self.finished = self._play_everything_out()

    def scene(self, operation):
        return self.finished | getattr(self, operation, dict)()

    def _play_everything_out(self):
        """What is read: a rated game with a ruling, and a tournament that was played out."""
        players = [self.admin.register() for _ in range(4)]
        game = start_game(players, "trumps")
        play_out(game, players)
        ok(players[0].post(f"/v1/games/{game}/disputes", json={"event": 9, "statement": "Slow."}))
        ruling = {"verdict": "dismissed", "reason": "It was in time."}
        ok(self.admin.post(f"/v1/games/{game}/rulings", json=ruling))
        wait_until(lambda: self.admin.items("/v1/leaderboards/trumps"))

        tournament, entrants = self._tournament(DUPLICATE | {"broadcast": True}, start=True)
        for table in self.admin.items(f"/v1/tournaments/{tournament}/tables"):
            seated = {seat["player"] for seat in table["seats"]}
            play_out(table["game"], [each for each in entrants if each.id in seated])
        return {
            "game_id": game,
            "player_id": players[0].id,
            "other_id": players[1].id,
            "ruleset": "trumps",
            "tournament_id": tournament,
            "season_id": self._season(),
        }

    def revoke_token(self):
        return {"token_id": ok(self.admin.post("/v1/me/tokens", json={}))["id"]}

    def erase_player(self):
        return {"player_id": self.admin.register().id}

    set_role = exclude_player = remove_password = erase_player

    def rename_player(self):
        return self.erase_player() | {"body": {"name": new_name()}}

    def create_session(self):
        link = ok(self.admin.post(f"/v1/players/{self.admin.register().id}/sign-in-links"))
        return {"body": {"code": link["code"]}}

    def cancel_sign_in_link(self):
        other = self.admin.register()
        ok(self.admin.put(f"/v1/players/{other.id}/role", json={"role": "admin"}))
        ok(other.post(f"/v1/players/{self.admin.id}/sign-in-links"))
        return {"link_id": self.admin.items("/v1/me/sign-in-links")[0]["id"]}

    def set_password(self):
        return {"body": {"password": "correct horse"}}

    def create_authorization(self):
        return {"body": ASKED}

    def get_backend_player(self):
        self.backend.provision(external_id := new_name())
        return {"external_id": external_id}

    put_backend_player = erase_backend_player = create_backend_player_token = get_backend_player

    def create_webhook(self):
        """The server under test sends none."""
        for old in self.admin.items("/v1/me/webhooks")[5:]:
            ok(self.admin.delete(f"/v1/me/webhooks/{old['id']}"))
        return {"body": {"url": "https://bot.example/", "events": ["your_turn"]}}

    def delete_webhook(self):
        made = ok(self.admin.post("/v1/me/webhooks", json=self.create_webhook()["body"]))
        return {"webhook_id": made["id"]}

    list_deliveries = ping_webhook = delete_webhook

    def readmit_player(self):
        player = self.admin.register().id
        ok(self.admin.put(f"/v1/players/{player}/exclusion", json={"reason": "A second account."}))
        return {"player_id": player}

    def take_seat(self):
        return {"game_id": self.admin.create("trumps")["id"], "body": {}}

    def seat_bot(self):
        return {"game_id": self.admin.create("trumps")["id"], "body": {}}

    def leave_seat(self):
        return {"game_id": self.admin.create("trumps", seats=[ME, ME, OPEN, BOT])["id"], "seat": 1}

    def take_action(self):
        view = self.admin.create("trumps", options={"enforcement": "table"}, seats=[ME] * 4)
        return {"game_id": view["id"], "body": {"action": view["legal"][0]}}

    def find_match(self):
        return {"body": {"ruleset": "trumps"}}

    def rematch(self):
        game = self.admin.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]
        self.admin.act(game, {"type": "resign"})
        return {"game_id": game}

    def write_slip(self):
        game = self.admin.create("trumps", venue="in_person", seats=[ME, *GUESTS])["id"]
        return {"game_id": game, "body": SLIP}

    def confirm_slip(self):
        host = self.admin.register()
        game = host.create("trumps", venue="in_person", seats=[ME, OPEN, *GUESTS[:2]])["id"]
        self.admin.sit(game)
        ok(host.post(f"/v1/games/{game}/slips", json=SLIP))
        return {"game_id": game, "body": {}}

    def open_dispute(self):
        game = self.admin.create("trumps", seats=[ME] * 4)["id"]
        return {"game_id": game, "body": {"event": 1, "statement": "Misdealt."}}

    def withdraw_dispute(self):
        scene = self.open_dispute()
        dispute = ok(self.admin.post(f"/v1/games/{scene['game_id']}/disputes", json=scene["body"]))
        return {"game_id": scene["game_id"], "seq": dispute["seq"]}

    get_case = withdraw_dispute

    def reply_to_dispute(self):
        return self.withdraw_dispute() | {"body": {"statement": "It was not."}}

    def make_ruling(self):
        game = self.admin.register().create("trumps", seats=[ME] * 4)["id"]
        return {"game_id": game, "body": {"verdict": "dismissed", "reason": "No fault."}}

    def get_broadcast(self):
        return {"game_id": self._tables(self.finished["tournament_id"])[0]}

    get_broadcast_playback = get_broadcast

    def name_commentators(self):
        return {"body": {"commentators": [self.admin.id]}}

    def play_record(self):
        return {"body": self.admin.get(f"/v1/games/{self.finished['game_id']}/record").text}

    def get_imported_board(self):
        return {"game_id": ok(self.admin.post("/v1/imports", content=PBN))["boards"][0]["game"]}

    def write_note(self):
        return {"body": {"at": 9, "text": "A fine lead."}}

    def delete_note(self):
        path = f"/v1/games/{self.finished['game_id']}/notes"
        return {"note_id": ok(self.admin.post(path, json=self.write_note()["body"]))["id"]}

    def get_import(self):
        return {"import_id": ok(self.admin.post("/v1/imports", content=PBN))["id"]}

    erase_import = get_import

    def start_tournament(self):
        return {"tournament_id": self._tournament(ROUND_ROBIN)[0]}

    upload_entry_list = finish_tournament = start_tournament

    def upload_deals(self):
        return {"tournament_id": self._tournament(DUPLICATE)[0]}

    def enter_tournament(self):
        return self.start_tournament() | {"body": {}}

    def appoint_directors(self):
        directors = [self.admin.id, self.admin.register().id]
        return self.start_tournament() | {"body": {"directors": directors}}

    def withdraw_entry(self):
        tournament, entrants = self._tournament(ROUND_ROBIN)
        return {"tournament_id": tournament, "player_id": entrants[0].id}

    def change_tournament(self):
        return self.start_tournament() | {"body": {"name": "Plate"}}

    def reinstate_entry(self):
        tournament, entrants = self._tournament(ROUND_ROBIN, start=True)
        ok(entrants[0].delete(f"/v1/tournaments/{tournament}/entries/{entrants[0].id}"))
        return {"tournament_id": tournament, "player_id": entrants[0].id}

    def remove_from_season(self):
        season = self._season()
        ok(self.admin.put(f"/v1/seasons/{season}/tournaments/{self.finished['tournament_id']}"))
        return {"season_id": season}

    def substitute_player(self):
        tournament, entrants = self._tournament(ROUND_ROBIN, start=True)
        body = {"player": entrants[0].id, "substitute": self.admin.register().id}
        return {"tournament_id": tournament, "body": body}

    def forfeit_table(self):
        tournament, _ = self._tournament(ROUND_ROBIN, start=True)
        return {
            "tournament_id": tournament,
            "body": {"game": self._tables(tournament)[0], "seat": 0},
        }

    def undo_forfeit(self):
        scene = self.forfeit_table()
        tournament, forfeit = scene["tournament_id"], scene["body"]
        ok(self.admin.post(f"/v1/tournaments/{tournament}/forfeits", json=forfeit))
        return {"tournament_id": tournament, "game_id": forfeit["game"]}

    def preview_draw(self):
        scene = self.forfeit_table()
        return scene | {"body": {"game": scene["body"]["game"], "seats": [0]}}

    def redraw_round(self):
        return {"tournament_id": self._tournament(ROUND_ROBIN, start=True)[0], "number": 1}

    def open_round(self):
        tournament, _ = self._tournament(ROUND_ROBIN | {"auto_advance": False}, start=True)
        path = f"/v1/tournaments/{tournament}"
        for table in self._tables(tournament):
            ok(self.admin.post(f"{path}/forfeits", json={"game": table, "seat": 0}))
        return {"tournament_id": tournament}

    def _tournament(self, conditions, start=False):
        tournament = ok(self.admin.post("/v1/tournaments", json=conditions))["id"]
        entrants = [self.admin.register() for _ in range(8)]
        for entrant in entrants:
            ok(entrant.post(f"/v1/tournaments/{tournament}/entries", json={}))
        if start:
            ok(self.admin.post(f"/v1/tournaments/{tournament}/start"))
        return tournament, entrants

    def _season(self):
        return ok(self.admin.post("/v1/seasons", json={"name": "Winter", "points": [3, 1]}))["id"]

    def _tables(self, tournament):
        return [table["game"] for table in self.admin.items(f"/v1/tournaments/{tournament}/tables")]
