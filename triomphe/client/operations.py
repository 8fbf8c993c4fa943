"""The API's operations, written once for both clients.

Keyword arguments that are not spelled out are the API's own fields and parameters. None leaves
one out, except that `turn_seconds=None` is no clock. `request` sends its body as it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from triomphe.client.feed import feed_after
from triomphe.client.paging import Steps, by_cursor
from triomphe.client.protocol import Request, given, path, sign_in
from triomphe.client.results import results_after
from triomphe.types import Json


class Operations[One, Many, File](ABC):
    @abstractmethod
    def _one(self, request: Request) -> One: ...

    @abstractmethod
    def _registering(self, request: Request) -> One: ...

    @abstractmethod
    def _signing_in(self, request: Request) -> One: ...

    @abstractmethod
    def _file(self, request: Request, *, may_be_page: bool = False) -> File: ...

    @abstractmethod
    def _items(self, steps: Steps) -> Many: ...

    @abstractmethod
    def _stream(self, request: Request) -> Many: ...

    # Any operation

    def request(self, method: str, url: str, body: Json | bytes | None = None, **query: Any) -> One:
        """For what has no method of its own, as in `request("GET", "/v1/keys")`."""
        return self._one(Request(method.upper(), url, query, body))

    def items(self, url: str, **query: Any) -> Many:
        """Every item of a list. A page is fetched when it is reached."""
        return self._items(by_cursor(Request("GET", url, query)))

    def download(self, url: str, **query: Any) -> File:
        return self._file(Request("GET", url, query), may_be_page=True)

    # Accounts

    def register(self, name: str, password: str | None = None, *, bot: bool | None = None) -> One:
        """Makes an account. A client that has no token takes this one's."""
        body = given({"name": name, "password": password, "bot": bot})
        return self._registering(Request("POST", path("players"), body=body))

    def sign_in(self, name: str, password: str, *, label: str = "Python") -> One:
        """From now on the client acts as that player."""
        return self._signing_in(sign_in({"name": name, "password": password, "label": label}))

    def sign_in_with_link(self, code: str, *, label: str = "Python") -> One:
        """As `sign_in`, with the `code` of a sign-in link."""
        return self._signing_in(sign_in({"code": code, "label": label}))

    def me(self) -> One:
        return self.request("GET", path("me"))

    def player(self, player: str) -> One:
        return self.request("GET", path("players", player))

    def create_token(self, label: str, scopes: Sequence[str] = ("play",), **fields: Any) -> One:
        return self._post(path("me", "tokens"), label=label, scopes=list(scopes), **fields)

    def create_webhook(self, url: str, events: Sequence[str], tournament: str | None = None) -> One:
        return self._post(
            path("me", "webhooks"), url=url, events=list(events), tournament=tournament
        )

    def webhooks(self) -> Many:
        return self.items(path("me", "webhooks"))

    def delete_webhook(self, webhook: str) -> One:
        return self.request("DELETE", path("me", "webhooks", webhook))

    # With a back end's key

    def put_backend_player(self, external_id: str, name: str, *, bot: bool = False) -> One:
        """Makes the player, or renames them."""
        body = {"name": name, "bot": bot}
        return self.request("PUT", path("backend", "players", external_id), body)

    def backend_player(self, external_id: str) -> One:
        return self.request("GET", path("backend", "players", external_id))

    def erase_backend_player(self, external_id: str) -> One:
        return self.request("DELETE", path("backend", "players", external_id))

    def create_backend_player_token(self, external_id: str, expires_in: int | None = None) -> One:
        return self._post(path("backend", "players", external_id, "tokens"), expires_in=expires_in)

    # Games

    def rulesets(self) -> Many:
        return self.items(path("rulesets"))

    def rules(self, ruleset: str, **query: Any) -> File:
        """As Markdown."""
        return self._file(Request("GET", path("rulesets", ruleset, "rules"), query))

    def games(self, **filters: Any) -> Many:
        """`games(my_turn=True)` are those that wait for you."""
        return self.items(path("games"), **filters)

    def create_game(self, ruleset: str, options: Json | None = None, **fields: Any) -> One:
        return self._post(path("games"), ruleset=ruleset, options=options, **fields)

    def find_game(self, ruleset: str, options: Json | None = None, **fields: Any) -> One:
        """Matchmaking, which also takes `partner` and `mixed`.

        You may be moved to another table as you wait. `play` follows you there.
        """
        return self._post(path("matchmaking"), ruleset=ruleset, options=options, **fields)

    def rematch(self, game: str) -> One:
        return self._post(path("games", game, "rematch"))

    def take_seat(self, game: str, seat: int | None = None, **fields: Any) -> One:
        return self._post(path("games", game, "seats"), seat=seat, **fields)

    def seat_bot(self, game: str, seat: int | None = None, level: str | None = None) -> One:
        """Gives an empty seat of your waiting table to a house bot."""
        return self._post(path("games", game, "bots"), seat=seat, level=level)

    def leave_seat(self, game: str, seat: int) -> One:
        """Also declines a seat that is reserved for you."""
        return self.request("DELETE", path("games", game, "seats", seat))

    def view(self, game: str, **query: Any) -> One:
        return self.request("GET", path("games", game), **query)

    def act(self, game: str, action: Json, decision: int | None = None, **fields: Any) -> One:
        """Gives `events` and the new `view`. With the view's `decision`, a late move is refused."""
        return self._post(
            path("games", game, "actions"), action=action, decision=decision, **fields
        )

    def events(self, game: str, **query: Any) -> Many:
        return self.items(path("games", game, "events"), **query)

    def write_slip(self, game: str, *, ask_first: bool | None = None, **slip: Any) -> One:
        """For a table with real cards. Giving a `deal` again corrects it.

        With `ask_first`, a slip that looks like a mistake is refused.
        """
        return self.request("POST", path("games", game, "slips"), given(slip), ask_first=ask_first)

    def confirm_slip(self, game: str, seq: int | None = None) -> One:
        """`seq` is the view's `slip.seq`. It is needed if that slip has replaced another."""
        return self._post(path("games", game, "slips", "confirm"), seq=seq)

    # Streams, which go on from where they were after a lost connection

    def stream_game(self, game: str, after: int = 0, **query: Any) -> Many:
        """Each event once and in order, to the end of the game."""
        return self._stream(Request("GET", path("games", game, "stream"), {"after": after} | query))

    def stream_tournament(self, tournament: str, after: int = 0, **query: Any) -> Many:
        url = path("tournaments", tournament, "stream")
        return self._stream(Request("GET", url, {"after": after} | query))

    def stream_my_games(self) -> Many:
        """News of all your games, without end. What still stands is repeated on reconnecting."""
        return self._stream(Request("GET", path("me", "stream")))

    def feed(
        self, cursor: str | None = None, *, types: Sequence[str] | None = None, follow: bool = False
    ) -> Many:
        """Every event that you may read, or those of `types`. With `follow` it waits for more.

        `cursor` is that of the last item that you have, or `"now"`. If a restore of the database
        has lost what was read, it raises `Refused` with the code `log_rewound`.
        """
        return self._items(feed_after(cursor, types, follow=follow))

    def results(self, after: int | Json = 0, *, follow: bool = False) -> Many:
        """Finished and corrected games. With `follow` it waits for more, without end.

        `after` is the last entry with a `game` that you have. If a restore of the database has lost
        one that was read, it raises `Refused` with the code `log_rewound`. A position or a private
        game's entry also serves as `after`, but cannot show a restore that came before this call.
        """
        return self._items(results_after(after, follow=follow))

    # Tournaments

    def tournaments(self, **filters: Any) -> Many:
        return self.items(path("tournaments"), **filters)

    def tournament(self, tournament: str, **query: Any) -> One:
        return self.request("GET", path("tournaments", tournament), **query)

    def create_tournament(self, name: str, ruleset: str, format: str, **fields: Any) -> One:  # noqa: A002
        return self._post(path("tournaments"), name=name, ruleset=ruleset, format=format, **fields)

    def enter_tournament(self, tournament: str, **fields: Any) -> One:
        return self._post(path("tournaments", tournament, "entries"), **fields)

    def withdraw_entry(self, tournament: str, player: str) -> One:
        return self.request("DELETE", path("tournaments", tournament, "entries", player))

    def entries(self, tournament: str, **query: Any) -> Many:
        return self.items(path("tournaments", tournament, "entries"), **query)

    def start_tournament(self, tournament: str) -> One:
        return self._post(path("tournaments", tournament, "start"))

    def open_round(self, tournament: str) -> One:
        return self._post(path("tournaments", tournament, "rounds"))

    def redraw_round(self, tournament: str, number: int) -> One:
        return self._post(path("tournaments", tournament, "rounds", str(number), "redraw"))

    def finish_tournament(self, tournament: str) -> One:
        return self._post(path("tournaments", tournament, "finish"))

    def tables(self, tournament: str, **filters: Any) -> Many:
        return self.items(path("tournaments", tournament, "tables"), **filters)

    def standings(self, tournament: str, **query: Any) -> Many:
        return self.items(path("tournaments", tournament, "standings"), **query)

    def leaderboard(self, ruleset: str, **query: Any) -> Many:
        """`bots="only"` or `"none"` chooses among bot accounts and people."""
        return self.items(path("leaderboards", ruleset), **query)

    # Seasons

    def seasons(self) -> Many:
        return self.items(path("seasons"))

    def create_season(self, name: str, points: Sequence[float], **fields: Any) -> One:
        return self._post(path("seasons"), name=name, points=list(points), **fields)

    def add_to_season(self, season: str, tournament: str) -> One:
        return self.request("PUT", path("seasons", season, "tournaments", tournament))

    def season_standings(self, season: str, **query: Any) -> Many:
        return self.items(path("seasons", season, "standings"), **query)

    # Disputes

    def open_dispute(self, game: str, event: int, statement: str, **fields: Any) -> One:
        url = path("games", game, "disputes")
        return self._post(url, event=event, statement=statement, **fields)

    def withdraw_dispute(self, game: str, dispute: int) -> One:
        return self._post(path("games", game, "disputes", dispute, "withdraw"))

    def disputes(self, game: str | None = None) -> Many:
        """A game's, or else those that wait for you as a director."""
        return self.items(path("games", game, "disputes") if game else path("disputes"))

    def make_ruling(self, game: str, verdict: str, reason: str, **fields: Any) -> One:
        return self._post(path("games", game, "rulings"), verdict=verdict, reason=reason, **fields)

    def rulings(self, game: str) -> Many:
        return self.items(path("games", game, "rulings"))

    # Records

    def replay(self, game: str, **query: Any) -> One:
        return self.request("GET", path("games", game, "replay"), **query)

    def audit(self, game: str, **query: Any) -> One:
        return self.request("GET", path("games", game, "audit"), **query)

    def analysis(self, game: str, **query: Any) -> One:
        return self.request("GET", path("games", game, "analysis"), **query)

    def record(self, game: str, **query: Any) -> One:
        """Saved as JSON, it is what `triomphe verify` takes."""
        return self.request("GET", path("games", game, "record"), **query)

    def export_tournament(self, tournament: str, **query: Any) -> File:
        return self._file(Request("GET", path("tournaments", tournament, "export"), query))

    def import_boards(self, file: bytes, **query: Any) -> One:
        """A PBN or LIN file."""
        return self.request("POST", path("imports"), file, **query)

    def imports(self) -> Many:
        return self.items(path("imports"))

    def import_report(self, import_id: str) -> One:
        return self.request("GET", path("imports", import_id))

    def broadcast(self, game: str, **query: Any) -> One:
        return self.request("GET", path("games", game, "broadcast"), **query)

    def notes(self, game: str, **query: Any) -> Many:
        return self.items(path("games", game, "notes"), **query)

    def write_note(self, game: str, at: int, text: str) -> One:
        return self._post(path("games", game, "notes"), at=at, text=text)

    def picture(self, game: str, **query: Any) -> File:
        return self._file(Request("GET", path("games", game, "picture"), query))

    def _post(self, url: str, /, **body: Any) -> One:
        clock = {"turn_seconds": body["turn_seconds"]} if "turn_seconds" in body else {}
        return self.request("POST", url, given(body) | clock)
