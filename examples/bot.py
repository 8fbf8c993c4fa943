"""A complete bot. It plays every game that its account sits in, whatever the ruleset.

Run it as: TOKEN=... python bot.py http://127.0.0.1:8000
"""

import os
import random
import sys

import triomphe


def choose(view: triomphe.Json) -> triomphe.Json:
    """Your strategy goes here. This one accepts no claim, and otherwise picks at random."""
    legal: list[triomphe.Json] = view["legal"]
    return legal[0] if legal[0]["type"] == "reject_claim" else random.choice(legal)


if __name__ == "__main__":
    with triomphe.Client(sys.argv[1], os.environ["TOKEN"]) as client:
        client.run(choose)
