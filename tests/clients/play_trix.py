"""Plays Trix against house bots through `triomphe_client`, made by openapi-python-client."""

import json
import secrets
import sys

from triomphe_client import AuthenticatedClient, Client
from triomphe_client.api.accounts import create_player
from triomphe_client.api.games import create_game, get_replay, list_events, take_action
from triomphe_client.models import (
    ActionRequest,
    BotSeat,
    DealScored,
    MySeat,
    NewGame,
    Registration,
    ViewStatus,
)

url = sys.argv[1]
name = f"python-{secrets.token_hex(4)}"
player = create_player.sync(client=Client(url), body=Registration(name=name))
client = AuthenticatedClient(url, token=player.token)

seats = [MySeat(type_="me"), *[BotSeat(type_="bot")] * 3]
view = create_game.sync(client=client, body=NewGame(ruleset="trix", seats=seats))
while view.status == ViewStatus.PLAYING:
    move = ActionRequest(action=view.legal[0], decision=view.decision)
    view = take_action.sync(view.id, client=client, body=move).view

points = [deal.points for deal in get_replay.sync(view.id, client=client).deals]
events = list_events.sync(view.id, client=client, limit=1000).items
assert next(e.data.points for e in events if isinstance(e.data, DealScored)) == points[0]
print(json.dumps({"game": view.id, "scores": view.result.scores, "points": points}))
