"""Reads PBN with endplay, in the older Python that it needs. Each line in and out is JSON."""

import json
import sys

from endplay.parsers.pbn import loads

SUITS = "SHDC"


def named(card):
    return card.rank.abbr + SUITS[card.suit]


def essence(board):
    trump = (*SUITS, None)[board.contract.denom]
    hands = [sorted(map(named, hand)) for _, hand in board.deal]
    return board.contract.declarer, trump, hands, list(map(named, board.play))


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(list(map(essence, loads(json.loads(line))))), flush=True)
