import asyncio
import inspect
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx
import pytest

from examples.bot import choose
from projections.records.record import read_record
from projections.records.verify import verify
from tests.harness import BOT, ME, OPEN, ROOT, triomphe
from tests.harness.client import new_name
from triomphe import AsyncClient, Client, Refused, Table
from triomphe.client import protocol

AGAINST_BOTS = [ME, BOT, BOT, BOT]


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


def test_both_clients_have_the_same_methods():
    def methods(kind):
        public = (one for one in inspect.getmembers(kind) if not one[0].startswith("_"))
        return {name: list(inspect.signature(method).parameters) for name, method in public}

    assert methods(Client) == methods(AsyncClient)


def test_the_client_works_in_a_program_with_packages_of_the_same_names():
    taken = "import sys; sys.modules.update(domain=None, projections=None, service=None)"
    program = f"{taken}; from triomphe import AsyncClient, Client"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
