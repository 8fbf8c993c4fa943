"""The largest things that an account may have, all made through the API."""

from functools import cached_property
from typing import Any

from benchmarks.servers import newcomer, patiently
from tests.harness import BOT, ME, Client, Server, wait_until
from tests.projections.bridge.samples import PLAYED_OUT

FIELD = 1024
OPEN_GAMES = 499
SINGLES = {"ruleset": "trumps-individual", "options": {"players": 2, "hands": 1}}


class World:
    """Each part is made when it is first asked for."""

    def __init__(self, server: Server) -> None:
        self.server = server

    def newcomer(self) -> Client:
        return newcomer(self.server)

    @cached_property
    def organizer(self) -> Client:
        organizer: Client = self.server.add_player("organizer")
        return organizer

    @cached_property
    def long_game(self) -> dict[str, Any]:
        """The view of 200 deals between bots, at their end."""
        maker = self.newcomer()
        game = maker.create("trumps", options={"hands": 200}, seats=[BOT] * 4)["id"]
        wait_until(lambda: patiently(maker.get, f"/v1/games/{game}")["released"], seconds=300)
        view: dict[str, Any] = patiently(maker.get, f"/v1/games/{game}")
        return view

    @cached_property
    def holder(self) -> Client:
        """Has all but one of the games that an account may, each waiting for its move."""
        holder = self.newcomer()
        for _ in range(OPEN_GAMES):
            patiently(holder.try_create, "trumps", seats=[ME] * 4)
        return holder

    @cached_property
    def importer(self) -> Client:
        importer = self.newcomer()
        self.import_a_megabyte(importer)
        return importer

    def import_a_megabyte(self, importer: Client) -> None:
        file = "\n".join([PLAYED_OUT] * (2**20 // len(PLAYED_OUT)))
        patiently(importer.post, "/v1/imports", content=file, timeout=600)

    def new_tournament(self, **conditions: Any) -> str:
        body = {"name": "Open", "format": "swiss", "auto_advance": False, "turn_seconds": None}
        made = patiently(self.organizer.post, "/v1/tournaments", json=SINGLES | body | conditions)
        return f"/v1/tournaments/{made['id']}"

    def enter_a_field(self, tournament: str) -> None:
        names = "\n".join(["player", *(f"{tournament[-8:]} {n}" for n in range(FIELD))])
        path = f"{tournament}/entry-list?register=true"
        patiently(self.organizer.post, path, content=names, timeout=120)

    def end_the_round(self, tournament: str) -> None:
        tables = patiently(self.organizer.get, f"{tournament}/tables?limit=1000")["items"]
        for table in tables:
            body = {"game": table["game"], "seat": 0}
            patiently(self.organizer.post, f"{tournament}/forfeits", json=body)

    @cached_property
    def tournament(self) -> str:
        """The path of one with a full field, after its first round."""
        tournament = self.new_tournament()
        self.enter_a_field(tournament)
        patiently(self.organizer.post, f"{tournament}/start", json={}, timeout=120)
        self.end_the_round(tournament)
        return tournament

    @cached_property
    def admin(self) -> Client:
        admin: Client = self.server.add_player("admin")
        return admin

    @cached_property
    def disputed_game(self) -> dict[str, Any]:
        """The `id` of 200 claimed deals, the `claim` of the last, and the `dispute` over it."""
        player = self.newcomer()
        game = self.game_of_claims(player, 200)
        path, last = f"/v1/games/{game}", patiently(player.get, f"/v1/games/{game}")["seq"]
        events = patiently(player.get, f"{path}/events?after={last - 20}")["items"]
        claim = max(event["seq"] for event in events if event["data"]["type"] == "claim_made")
        body = {"event": claim, "statement": "That claim was false."}
        dispute = patiently(player.post, f"{path}/disputes", json=body)
        return {"id": game, "claim": claim, "dispute": dispute["seq"]}

    def game_of_claims(self, player: Client, deals: int) -> str:
        """Each deal is claimed at its first trick, where our own solver has the most to do."""
        view = patiently(
            player.try_create, "trumps-individual", options={"hands": deals}, seats=[ME] * 4
        )
        while view["status"] == "playing":
            offered = [*view["legal"], *view["may"]]
            wanted = (one for one in offered if one["type"] in ("accept_claim", "claim"))
            view = patiently(player.try_act, view["id"], next(wanted, offered[0]))["view"]
        return str(view["id"])
