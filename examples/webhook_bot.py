"""A bot that holds no connection open: the server calls it when it has something to do.

Run it as: TOKEN=... python webhook_bot.py SERVER_URL PUBLIC_URL PORT
PUBLIC_URL is where the server reaches this program's PORT. On a serverless host, create the
webhook once, keep its secret, and call `handle` from your function.
"""

import os
import random
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

import triomphe

MAX_BODY = 10_000
COME_BACK = {"type": "come_back"}
TOO_LATE = ("stale_decision", "not_your_turn", "seat_taken", "game_over")


def choose(view: triomphe.Json) -> triomphe.Json:
    legal: list[triomphe.Json] = view["legal"]
    return legal[0] if legal[0]["type"] == "reject_claim" else random.choice(legal)


def handle(client: triomphe.Client, secret: str, body: bytes, headers: dict[str, str]) -> int:
    """Gives the status to answer with. If it raises, the server calls again later."""
    try:
        news = Webhook(secret).verify(body, headers)
    except WebhookVerificationError:
        return 401
    if news["type"] in ("seat_reserved", "your_turn"):
        attend(client, news["data"]["game"])
    return 204


def attend(client: triomphe.Client, game: str) -> None:
    """A call may come twice, or late, so this goes by how the game stands now."""
    view = client.view(game)
    try:
        if COME_BACK in view["may"]:  # offered after three timeouts
            view = client.act(game, COME_BACK, view["decision"])["view"]
        if view["status"] == "waiting" and view["you"] is None:
            client.take_seat(game)
        elif view["legal"]:
            client.act(game, choose(view), view["decision"])
    except triomphe.Refused as refusal:
        if refusal.code not in TOO_LATE:
            raise


def serve(client: triomphe.Client, public_url: str, port: int) -> None:
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            length = int(self.headers.get("Content-Length", 0))
            body = self.rfile.read(length) if 0 < length <= MAX_BODY else b""
            self.send_response(handle(client, hook["secret"], body, dict(self.headers)))
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", port), Receiver) as server:
        for old in client.webhooks():  # those that this token made in an earlier run
            if old["url"] == public_url:
                client.delete_webhook(old["id"])
        hook = client.create_webhook(public_url, ["seat_reserved", "your_turn"])
        for game in client.games(my_turn=True):  # these turns came before the webhook
            attend(client, game["id"])
        print("Waiting to be called.", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    with triomphe.Client(sys.argv[1], os.environ["TOKEN"]) as client:
        serve(client, sys.argv[2], int(sys.argv[3]))
