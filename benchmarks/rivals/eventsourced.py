"""Whist on the `eventsourcing` package and PostgreSQL, with no HTTP, token or view.

It plays the games on standard input, and prints plays a second. It is tuned: aggregates are
cached, and neither copied nor caught up. Arguments: the database's URL, and how many threads.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

RANKS = "23456789TJQKA"


class Whist(Aggregate):
    def __init__(self, deals: list[dict[str, Any]]) -> None:
        self.deals = list(deals)
        self.trick: list[tuple[int, str]] = []
        self.tricks = [0, 0, 0, 0]
        self._start_deal()

    def play(self, seat: int, card: str) -> None:
        hand, led = self.hands[seat], self.trick[0][1][1] if self.trick else None
        revokes = card[1] != led and any(held[1] == led for held in hand)
        if seat != self.turn or card not in hand or revokes:
            raise ValueError(f"seat {seat} cannot play {card}")
        self._played(seat, card)

    @event("CardPlayed")
    def _played(self, seat: int, card: str) -> None:
        self.hands[seat].remove(card)
        self.trick.append((seat, card))
        self.turn = (seat + 1) % 4
        if len(self.trick) == 4:
            self.turn, _ = max(self.trick, key=self._power)
            self.tricks[self.turn] += 1
            self.trick = []
            if self.deals and not self.hands[seat]:
                self._start_deal()

    def _power(self, play: tuple[int, str]) -> tuple[bool, bool, int]:
        rank, suit = play[1][0], play[1][1]
        return suit == self.trump, suit == self.trick[0][1][1], RANKS.index(rank)

    def _start_deal(self) -> None:
        deal = self.deals.pop(0)
        self.hands = [list(hand) for hand in deal["hands"]]
        self.trump, self.turn = deal["trump"], deal["leader"]


def plays_a_second(games: list[dict[str, Any]], database_url: str, threads: int) -> float:
    url = urlsplit(database_url)
    club = Application[UUID](
        env={
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": url.path.removeprefix("/"),
            "POSTGRES_HOST": str(url.hostname),
            "POSTGRES_PORT": str(url.port),
            "POSTGRES_USER": str(url.username),
            "POSTGRES_PASSWORD": "unused",
            "POSTGRES_POOL_SIZE": str(threads),
            "AGGREGATE_CACHE_MAXSIZE": "1000",
            "AGGREGATE_CACHE_FASTFORWARD": "no",
            "DEEPCOPY_FROM_AGGREGATE_CACHE": "no",
        }
    )
    tables = [Whist(game["deals"]) for game in games]
    club.save(*tables)

    def play_out(table: Whist, game: dict[str, Any]) -> int:
        for seat, card in game["plays"]:
            whist: Whist = club.repository.get(table.id)
            whist.play(seat, card)
            club.save(whist)
        return len(game["plays"])

    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        plays = sum(pool.map(play_out, tables, games))
    seconds = time.perf_counter() - start
    club.close()
    return plays / seconds


if __name__ == "__main__":
    print(plays_a_second(json.load(sys.stdin), sys.argv[1], int(sys.argv[2])))
