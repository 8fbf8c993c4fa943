"""A complete bot. It plays every game that its account sits in, whatever the ruleset.

Needs httpx. Run it as: TOKEN=... python bot.py http://127.0.0.1:8000
"""

import json
import os
import random
import sys
import time
import uuid
from typing import Any

import httpx

auth = {"Authorization": f"Bearer {os.environ['TOKEN']}"}
# A quiet stream is pinged, so a long silence means a dead connection.
http = httpx.Client(base_url=sys.argv[1], headers=auth, timeout=45)


def choose(view: Any) -> Any:
    """Your strategy goes here. This one accepts no claim, and otherwise picks at random."""
    legal = view["legal"]
    return legal[0] if legal[0]["type"] == "reject_claim" else random.choice(legal)


def call(method: str, path: str, body: Any = None, stream: bool = False) -> httpx.Response:
    """Sends a request until it is answered. With one key for all tries, it counts only once."""
    key = {"Idempotency-Key": str(uuid.uuid4())} if body else {}
    request = http.build_request(method, path, json=body, headers=key)
    while True:
        try:
            reply = http.send(request, stream=stream)
        except httpx.TransportError:
            time.sleep(1)
            continue
        if reply.is_success or reply.status_code == 409:
            return reply
        if reply.status_code != 429 and reply.status_code < 500:
            sys.exit(reply.read().decode())
        reply.close()
        time.sleep(int(reply.headers.get("Retry-After", 1)))


def take_turns(game: str) -> None:
    view = call("GET", game).json()
    while view["legal"]:
        move = {"action": choose(view), "decision": view["decision"]}
        reply = call("POST", f"{game}/actions", move)  # 409 if the table has moved on
        view = reply.json()["view"] if reply.is_success else call("GET", game).json()


while True:  # a new stream starts with the turns that are waiting, so reconnecting loses nothing
    try:
        for line in call("GET", "/v1/me/stream", stream=True).iter_lines():
            if line.startswith("data:") and (news := json.loads(line[5:]))["type"] == "your_turn":
                take_turns(f"/v1/games/{news['game']}")
    except httpx.TransportError as error:
        print(f"Reconnecting: {error}", file=sys.stderr)
    time.sleep(1)
