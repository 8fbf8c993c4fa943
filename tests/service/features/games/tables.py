"""A deal whose play is known: each seat holds one whole suit, and seat 0 leads with the trumps."""

import json
import re

from tests.harness import start_game

SUITS = [[rank + suit for rank in "AKQJT98765432"] for suit in "SHDC"]
ONE_DEAL = {"options": {"hands": 1}, "deals": [{"dealer": 3, "trump": "S", "hands": SUITS}]}
RESIGN = {"type": "resign"}


def play(card):
    return {"type": "play", "card": card}


def suited_game(players, **body):
    return start_game(players, "trumps", **ONE_DEAL | body)


def play_trick(game, players, number):
    """Seat 0 leads and wins every trick. Tricks count from 0."""
    for player, suit in zip(players, SUITS, strict=True):
        reply = player.act(game, play(suit[number]))
    return reply["view"]


def of_type(events, kind):
    return [event for event in events if event["data"]["type"] == kind]


def cards_in(anything):
    return set(re.findall(r'"([AKQJT2-9][SHDC])"', json.dumps(anything)))
