import os
import subprocess
import sys

import pytest

import triomphe
from examples.webhook_bot import attend
from tests.clients.test_client import web_site
from tests.clients.typescript import compile_strictly, install_client
from tests.harness import BOT, ME, ROOT, Process, ok, start_game, wait_until
from tests.service.features.games.test_away import clocked_game, playing_at_once
from tests.service.features.webhooks.receiver import ALLOW_LOOPBACK

__all__ = ["web_site"]


class Bot(Process):
    def __init__(self, program, server, token):
        super().__init__()
        self.words = [*program, server.url]
        self.env = os.environ | {"TOKEN": token, "no_proxy": "*", "PYTHONPATH": str(ROOT)}

    def command(self):
        return self.words

    def popen_options(self):
        return {"env": self.env}

    def wait_ready(self):
        """It listens on no port."""

    def close(self):
        print(self.log)
        super().close()


@pytest.fixture(scope="module", params=["python", "typescript"])
def program(request, tmp_path_factory):
    if request.param == "python":
        return [sys.executable, ROOT / "examples/bot.py"]
    folder = tmp_path_factory.mktemp("bot")
    install_client(folder)
    return compile_strictly(ROOT / "examples/bot.mts", folder)


def watch_until(client, game, kind):
    with client.stream(f"/v1/games/{game}/stream") as frames:
        assert kind in (frame.data["data"]["type"] for frame in frames)


@pytest.mark.deep
def test_a_bot_plays_on_through_its_rate_limit_and_a_crash(program, serve, sqlite_store):
    server = serve(sqlite_store, "--rate-limit=6", "--rate-burst=6", rate_limit=True)
    owner = server.api.register()
    token = ok(owner.post("/v1/me/tokens", json={"scopes": ["play"]}))["token"]
    first = owner.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]

    with Bot(program, server, token):
        wait_until(lambda: '"status":429' in server.log, 30)
        server.kill()
        server.start()
        watch_until(owner, first, "game_ended")
        # It can hear of this one only on a new stream.
        second = owner.create("triomphe", seats=[ME, BOT, BOT, BOT])["id"]
        watch_until(owner, second, "deal_scored")

    plays = [event["data"] for event in owner.events(first)]
    assert sum(data["type"] == "card_played" and data["seat"] == 0 for data in plays) == 13


def test_a_bot_rejects_every_claim(program, sqlite_server):
    human, owner = sqlite_server.api.register(), sqlite_server.api.register()
    games = [
        start_game([human, owner], "trumps-individual", options={"players": 2}) for _ in range(10)
    ]
    for game in games:
        human.act(game, {"type": "claim", "tricks": 26})
    with Bot(program, sqlite_server, owner.token):
        for game in games:
            watch_until(human, game, "claim_rejected")


def test_a_bot_with_a_bad_token_stops_and_says_why(program, sqlite_server):
    with Bot(program, sqlite_server, "unknown") as bot:
        wait_until(lambda: not bot.running)
        assert "unauthenticated" in bot.log


def test_the_webhook_bot_takes_its_seat_and_plays_without_a_stream(serve, sqlite_store):
    server = serve(sqlite_store, *ALLOW_LOOPBACK)
    owner, host = server.api.register(), server.api.register()
    token = ok(owner.post("/v1/me/tokens", json={"scopes": ["play"]}))["token"]
    games = [owner.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]]
    bot = Bot([sys.executable, ROOT / "examples/webhook_bot.py"], server, token)
    bot.words += [f"http://127.0.0.1:{bot.port}/", bot.port]
    with bot:
        wait_until(lambda: "Waiting to be called" in bot.log)
        assert server.api.post(f"http://127.0.0.1:{bot.port}/", json={}).status_code == 401
        seats = [{"type": "reserved", "player": owner.id}, BOT, BOT, BOT]
        games.append(host.create("trumps", seats=seats)["id"])
        wait_until(lambda: all(host.view(game)["status"] == "finished" for game in games), 30)
    assert "stream" not in server.log


def test_a_bot_that_is_given_a_web_sites_address_says_so_and_ends(program, web_site):
    env = os.environ | {"TOKEN": "unused", "no_proxy": "*", "PYTHONPATH": str(ROOT)}
    done = subprocess.run([*program, web_site.url], env=env, capture_output=True, timeout=60)
    assert (done.returncode, b"address" in done.stderr) == (1, True)


def test_the_webhook_bot_comes_back_although_its_turn_has_gone(sqlite_server, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    owner, human = sqlite_server.api.register(), sqlite_server.api.register()
    game = clocked_game(owner, human, hands=1)
    with triomphe.Client(sqlite_server.url, owner.token) as client:
        with playing_at_once(human, game):
            wait_until(lambda: human.view(game)["seats"][0]["away"], 20)
        wait_until(lambda: human.view(game)["legal"])
        attend(client, game)
    assert not human.view(game)["seats"][0]["away"]
