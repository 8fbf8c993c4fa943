import asyncio
import inspect
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from types import SimpleNamespace

import httpx
import pytest

from examples.bot import choose
from projections.records.record import read_record
from projections.records.verify import verify
from tests.harness import BOT, ME, OPEN, ROOT, triomphe, wait_until
from tests.harness.client import new_name
from tests.projections.bridge.samples import PLAYED_OUT
from triomphe import AsyncClient, Client, Refused, Table
from triomphe.client import feed, protocol

AGAINST_BOTS = [ME, BOT, BOT, BOT]
PASSWORD = "seven lanterns by the weir"


class Awaited:
    """An AsyncClient behind Client's face, so that both pass the same tests."""

    def __init__(self, *arguments, **options):
        self.inner, self.loop = AsyncClient(*arguments, **options), asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def wait(self, awaitable):
        return asyncio.run_coroutine_threadsafe(awaitable, self.loop).result()

    def __getattr__(self, name):
        if not callable(method := getattr(self.inner, name)):
            return method

        def call(*arguments, **options):
            made = method(*arguments, **options)
            if inspect.isasyncgen(made):
                return iter(lambda: self.wait(next_of(made)), None)
            return self.wait(made)

        return call


async def next_of(items):
    return await anext(items, None)


@pytest.fixture(params=[Client, Awaited], ids=["Client", "AsyncClient"])
def connect(request, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    made = []

    def connect(server, token=None, **options):
        made.append(client := request.param(server.url, token, **options))
        if token is None:
            client.register(new_name())
        return client

    yield connect
    for client in made:
        client.close()


def test_one_bot_plays_at_a_table_in_the_arena_and_online(connect, sqlite_server):
    table = Table("trumps", seed=7)
    while not table.over:
        table.act(table.to_act[0], choose(table.view(table.to_act[0])))
    arena = triomphe("arena", "trumps", "examples.bot:choose", "random", "--games=4", "--json")
    assert json.loads(arena.stdout)["games"] == 4

    ann, bob = connect(sqlite_server), connect(sqlite_server)
    game = ann.create_game("trumps", seats=[ME, OPEN, ME, BOT])["id"]
    with ThreadPoolExecutor() as pool:
        hers = pool.submit(ann.play, game, choose)
        bob.take_seat(game)
        assert bob.play(game, choose)["result"] == hers.result()["result"] is not None
    assert verify(read_record(json.dumps(ann.record(game)).encode()), []).fault is None


def test_run_takes_reserved_seats_and_plays_all_games(connect, sqlite_server):
    ann, bob = connect(sqlite_server), connect(sqlite_server)
    invited = {"type": "reserved", "player": ann.me()["id"]}
    left = {
        ann.create_game("trumps", seats=AGAINST_BOTS)["id"],
        bob.create_game("trumps", seats=[invited, BOT, BOT, BOT])["id"],
    }
    games = set(left)

    def all_have_ended(news):
        if news["type"] == "game_ended":
            left.remove(news["game"])
        return not left

    ann.run(choose, until=all_have_ended)
    assert {ann.view(game)["status"] for game in games} == {"finished"}


def test_a_seat_that_run_cannot_take_holds_up_no_game(connect, serve, sqlite_store):
    server = serve(sqlite_store, "--max-open-games", "1", rate_limit=True)
    ann, bob = connect(server), connect(server)
    game = ann.create_game("trumps", seats=AGAINST_BOTS)["id"]
    bob.create_game("trumps", seats=[{"type": "reserved", "player": ann.me()["id"]}, *[BOT] * 3])
    heard = set()

    def both_are_heard(news):
        heard.add(news["type"])
        return {"seat_reserved", "game_ended"} <= heard

    ann.run(lambda view: {"type": "resign"}, until=both_are_heard)
    assert ann.view(game)["status"] == "finished"


def test_none_turns_a_tournaments_clock_off(connect, sqlite_server):
    admin = connect(sqlite_server, sqlite_server.add_player("admin").token)
    assert admin.create_tournament("A", "trix", "swiss", turn_seconds=None)["turn_seconds"] is None
    path = f"/v1/tournaments/{admin.create_tournament('B', 'trix', 'swiss')['id']}"
    assert admin.request("PATCH", path, {"turn_seconds": None})["turn_seconds"] is None


def test_a_tournaments_stream_resumes_only_from_the_event_that_was_read():
    request = protocol.Request("GET", protocol.path("tournaments", "cup", "stream"))
    resumed = protocol.resuming(request, {"seq": 3, "hash": "abc"})
    assert resumed.query == {"after": 3, "after_hash": "abc"}


def test_a_refusal_is_raised_with_its_code(connect, sqlite_server):
    ann = connect(sqlite_server)
    game = ann.create_game("trumps", seats=AGAINST_BOTS)["id"]
    for code, attempt in {
        "illegal_action": lambda: ann.play(game, lambda view: {"type": "pass"}),
        "not_found": lambda: list(ann.stream_game("no such game?")),
        "unauthenticated": lambda: connect(sqlite_server, "unknown").run(choose),
    }.items():
        with pytest.raises(Refused) as refused:
            attempt()
        assert refused.value.code == code


@pytest.mark.deep(except_for="^Client")
def test_a_stream_and_a_game_go_on_through_a_crash_and_the_rate_limit(connect, serve, sqlite_store):
    server = serve(sqlite_store, "--rate-limit=8", "--rate-burst=8", rate_limit=True)
    ann, hasty = connect(server), connect(server, "unused", patience=0)
    game = ann.create_game("trumps", seats=AGAINST_BOTS)["id"]
    stream = ann.stream_game(game)
    seen = list(islice(stream, 3))
    server.kill()
    with pytest.raises(Refused, match="cannot be reached"):
        hasty.me()
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(ann.play, game, choose)
        server.start()
        seen += stream
    assert [event["seq"] for event in seen] == list(range(1, playing.result()["seq"] + 1))
    assert 1 <= server.log.count('"status":429') <= 6, "it waits as long as it is told to"
    assert [one["hash"] for one in ann.events(game, limit=30)] == [one["hash"] for one in seen]


def test_a_request_whose_reply_is_lost_takes_effect_once(connect, sqlite_server, monkeypatch):
    tried, read = set(), httpx.Response.read

    def lose_first(reply):
        request = reply.request
        sent = request.headers.get("Idempotency-Key") or (request.method, request.url)
        if sent not in tried:
            tried.add(sent)
            raise httpx.ReadError("lost")

    async def lose_first_async(reply, read=httpx.Response.aread):
        lose_first(reply)
        return await read(reply)

    monkeypatch.setattr(httpx.Response, "read", lambda r: lose_first(r) or read(r))
    monkeypatch.setattr(httpx.Response, "aread", lose_first_async)
    ann = connect(sqlite_server)
    view = ann.create_game("trumps", seats=AGAINST_BOTS)
    assert len(ann.act(view["id"], view["legal"][0])["view"]["hand"]) == 12
    assert len(list(ann.games(player=ann.me()["id"]))) == 1
    unused = next(ann.items("/v1/me/tokens"))["id"]  # the one in the first reply to `register`
    assert ann.request("DELETE", f"/v1/me/tokens/{unused}") == {}


def test_a_tournament_is_run_followed_disputed_and_exported(connect, sqlite_server):
    admin, ann = (
        connect(sqlite_server, sqlite_server.add_player("admin").token),
        connect(sqlite_server),
    )
    others = [connect(sqlite_server) for _ in range(2)]
    options = {"players": 2}
    event = admin.create_tournament("Cup", "trumps-individual", "swiss", options=options, rounds=1)[
        "id"
    ]
    for player in (ann, *others):
        player.enter_tournament(event)
    admin.withdraw_entry(event, others[1].me()["id"])
    assert len(list(ann.entries(event))) == 2
    admin.start_tournament(event)
    (game,) = (table["game"] for table in ann.tables(event))
    mistaken = ann.open_dispute(game, 1, "Misdealt?")
    ann.withdraw_dispute(game, mistaken["seq"])
    ann.act(game, {"type": "resign"})
    assert list(ann.stream_tournament(event))[-1]["data"]["type"] == "tournament_ended"
    assert (
        next(one for one in ann.results(follow=True) if one.get("game") == game)["tournament"]
        == event
    )

    dispute = ann.open_dispute(game, 1, "Misdealt.")
    admin.make_ruling(game, "dismissed", "It was not.", dispute=dispute["seq"])
    assert [one["status"] for one in ann.disputes(game)] == ["withdrawn", "ruled"]
    assert [one["verdict"] for one in ann.rulings(game)] == ["dismissed"]
    assert [row["rank"] for row in ann.standings(event, limit=1)] == [1, 2]
    assert game.encode() in ann.export_tournament(event)


def test_a_slip_is_written_confirmed_and_counted_in_a_season(connect, sqlite_server):
    organizer = connect(sqlite_server, sqlite_server.add_player("organizer").token)
    terms = {"options": {"players": 2, "hands": 1}, "venue": "in_person", "auto_advance": False}
    event = organizer.create_tournament("Cup", "trumps-individual", "swiss", **terms)["id"]
    ann, bob = connect(sqlite_server), connect(sqlite_server)
    for player in ann, bob:
        player.enter_tournament(event)
    organizer.start_tournament(event)
    (table,) = ann.tables(event)
    waiting = ann.write_slip(table["game"], deal=1, tricks=[20, 6])["view"]["slip"]
    assert bob.confirm_slip(table["game"], waiting["seq"])["view"]["scores"] == [20, 6]
    organizer.finish_tournament(event)

    season = organizer.create_season("Winter", (10, 6))["id"]
    organizer.add_to_season(season, event)
    assert season in [one["id"] for one in ann.seasons()]
    first, second = ann.season_standings(season)
    assert first["player"] == table["seats"][0]["player"]
    assert (first["points"], second["points"]) == (10, 6)


def test_games_are_found_played_again_and_declined(connect, sqlite_server):
    ann, bob = connect(sqlite_server), connect(sqlite_server)
    terms = {"options": {"players": 2}, "turn_seconds": 987}
    game = ann.find_game("trumps-individual", **terms)["id"]
    view = bob.find_game("trumps-individual", **terms)
    waiting = [[one["id"] for one in player.games(my_turn=True)] for player in (ann, bob)]
    assert waiting == [[game] if seat in view["to_act"] else [] for seat in (0, 1)]
    ann.act(game, {"type": "resign"})
    again = ann.rematch(game)
    (seat,) = (
        n for n, seat in enumerate(again["seats"]) if seat["reserved"] and not seat["player"]
    )
    assert bob.leave_seat(again["id"], seat)["seats"][seat]["reserved"] is None


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_query_in_the_address_is_sent_with_the_keywords(connect, sqlite_server, visibility):
    ann, url = connect(sqlite_server), f"/v1/imports?visibility={visibility}"
    (board,) = ann.request("POST", url, PLAYED_OUT.encode(), filename="club.pbn")["boards"]
    assert ann.view(board["game"])["visibility"] == visibility


def test_a_filter_in_the_address_holds_on_every_page(connect, sqlite_server):
    ann, bob = connect(sqlite_server), connect(sqlite_server)
    games = [player.create_game("trumps")["id"] for player in (ann, bob, ann, bob, ann)]
    listed = ann.items(f"/v1/games?player={ann.me()['id']}&limit=1")
    assert {game["id"] for game in listed} == set(games[::2])


def test_after_sign_in_the_client_acts_as_that_player(connect, sqlite_server):
    client, name = connect(sqlite_server), new_name()
    earlier = client.me()["id"]
    bob = client.register(name, PASSWORD)["id"]
    assert client.me()["id"] == earlier, "as an organiser must, who adds players"
    client.sign_in(name, PASSWORD)
    assert client.me()["id"] == bob


def test_a_client_whose_token_has_ended_can_sign_in(connect, sqlite_server):
    client, name = connect(sqlite_server, "ended"), new_name()
    bob = connect(sqlite_server).register(name, PASSWORD)["id"]
    client.sign_in(name, PASSWORD)
    assert client.me()["id"] == bob


def test_every_try_at_a_sign_in_link_has_the_same_long_key(connect, sqlite_server, monkeypatch):
    ann, phone, keys = connect(sqlite_server), connect(sqlite_server), []
    link = ann.request("POST", f"/v1/players/{ann.me()['id']}/sign-in-links")

    def failing_at_first(send):
        def send_or_fail(http, request, **options):
            if request.url.path == "/v1/sessions":
                keys.append(request.headers["Idempotency-Key"])
                if len(keys) == 1:
                    raise httpx.WriteError("lost")
            return send(http, request, **options)

        return send_or_fail

    for kind in (httpx.Client, httpx.AsyncClient):
        monkeypatch.setattr(kind, "send", failing_at_first(kind.send))
    phone.sign_in_with_link(link["code"])
    first, second = keys
    assert first == second
    assert len(first) >= 16
    assert phone.me()["id"] == ann.me()["id"]


@pytest.fixture(scope="module")
def web_site():
    """Answers every address with a page, as a captive portal or the wrong site does."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(b"<!doctype html><h1>Welcome</h1>")

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{site.server_port}")
        site.shutdown()


@pytest.mark.timeout(10)
@pytest.mark.parametrize(
    "use",
    [
        pytest.param(lambda client: client.run(choose), id="run"),
        pytest.param(lambda client: client.me(), id="json"),
        pytest.param(lambda client: client.export_tournament("cup"), id="file"),
    ],
)
def test_a_web_page_in_place_of_the_api_is_a_clear_error(connect, web_site, use):
    with pytest.raises(Refused, match=r"answered with text/html.*address of a Triomphe server"):
        use(connect(web_site, "unused"))


def test_download_gives_a_page_that_is_asked_for(connect, sqlite_server):
    assert b"<!doctype html>" in connect(sqlite_server).download("/docs").lower()


def finish(server, player, *visibilities):
    """Adds a game of each visibility to the results, in that order."""
    for visibility in visibilities:
        position = len(server.api.items("/v1/results"))
        game = player.create_game("trumps", seats=AGAINST_BOTS, visibility=visibility)["id"]
        player.act(game, {"type": "resign"})
        wait_until(lambda after=position: server.api.items("/v1/results", after=after))


@pytest.mark.deep(except_for="^Client")
def test_a_follower_of_results_is_told_when_a_restore_loses_one(connect, serve, sqlite_store):
    server = serve(sqlite_store)
    ann = connect(server)
    finish(server, ann, "public")
    with server.going_back():
        follower, unharmed = ann.results(follow=True), ann.results(follow=True)
        assert next(follower) == next(unharmed)
        finish(server, ann, "public")
        lost = next(follower)
    with pytest.raises(Refused, match="log_rewound"):
        next(ann.results(after=lost["position"]))

    finish(server, ann, "public", "public")
    with pytest.raises(Refused, match="log_rewound"):
        next(follower)
    with pytest.raises(Refused, match="log_rewound"):
        next(ann.results(after=lost, follow=True))
    assert list(islice(unharmed, 2)) == server.api.items("/v1/results", after=1)


@pytest.mark.deep(except_for="^Client")
def test_private_results_that_look_alike_do_not_hide_a_restore(connect, serve, sqlite_store):
    server = serve(sqlite_store)
    ann = connect(server)
    finish(server, ann, "public")
    with server.going_back():
        finish(server, ann, "private", "private", "private")
        followers = ann.results(follow=True), ann.results(after=3, follow=True)
        assert list(islice(followers[0], 4))[-1] == next(followers[1]) == {"position": 4}
    finish(server, ann, "public", "private", "private", "private")
    for follower in followers:
        with pytest.raises(Refused, match="log_rewound"):
            next(follower)


def test_the_feed_is_read_to_its_end_by_type_and_from_any_item(
    connect, serve, sqlite_store, monkeypatch
):
    monkeypatch.setattr(feed, "LARGEST_PAGE", 2)
    server = serve(sqlite_store)
    ann, bob = connect(server), connect(server)
    finish(server, ann, "public", "private", "public")
    items = list(ann.feed())
    assert items == server.api.http.get("/v1/feed?limit=1000", headers=bearer(ann)).json()["items"]
    assert list(ann.feed(cursor=items[2]["cursor"])) == items[3:]
    ends = [item for item in items if item["event"]["data"]["type"] == "game_ended"]
    assert list(bob.feed(types=["game_ended", "ruling_made"])) == [ends[0], ends[2]]
    assert list(ann.feed(types="game_ended")) == ends
    assert list(ann.feed("now")) == []
    with pytest.raises(Refused, match="no event has the type"):
        next(ann.feed(types=["game_over"]))


def bearer(client):
    return {"Authorization": f"Bearer {client.token}"}


@pytest.mark.deep(except_for="^Client")
def test_a_follower_of_the_feed_outlasts_its_node_and_is_told_of_a_restore(
    connect, serve, sqlite_store
):
    server = serve(sqlite_store)
    ann = connect(server)
    finish(server, ann, "public")
    follower = connect(server, patience=0).feed(types=["game_ended"], follow=True)
    kept = next(follower)
    with server.going_back(), ThreadPoolExecutor() as pool:
        with server.stopped():
            coming = pool.submit(next, follower)
        finish(server, ann, "public")
        lost = coming.result()
    finish(server, ann, "public", "public")
    for reader in (follower, ann.feed(cursor=lost["cursor"])):
        with pytest.raises(Refused, match="log_rewound"):
            next(reader)
    assert len(list(ann.feed(cursor=kept["cursor"], types=["game_ended"]))) == 2


def test_both_clients_have_the_same_methods():
    def methods(kind):
        public = (one for one in inspect.getmembers(kind) if not one[0].startswith("_"))
        return {name: list(inspect.signature(method).parameters) for name, method in public}

    assert methods(Client) == methods(AsyncClient)


def test_the_client_works_in_a_program_with_packages_of_the_same_names():
    taken = "import sys; sys.modules.update(domain=None, projections=None, service=None)"
    program = f"{taken}; from triomphe import AsyncClient, Client"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


@pytest.mark.deep(except_for="^Client")
def test_a_bot_that_was_away_plays_on_although_the_turns_it_missed_are_still_announced(
    connect, sqlite_server
):
    owner = sqlite_server.api.register()
    game = owner.create("trumps", seats=AGAINST_BOTS, options={"hands": 1}, turn_seconds=1)["id"]

    def times_away():
        return sum(event["data"]["type"] == "seat_away" for event in owner.events(game))

    def slow_at_first(view):
        if not times_away():
            wait_until(times_away, 20)
            owner.view(game, after=owner.view(game)["seq"], wait=5)
            owner.view(game, after=owner.view(game)["seq"], wait=5)
        return choose(view)

    client = connect(sqlite_server, owner.token)
    client.run(slow_at_first, until=lambda news: news["type"] == "game_ended")
    assert (times_away(), owner.view(game)["ending"]["reason"]) == (1, "played_out")
