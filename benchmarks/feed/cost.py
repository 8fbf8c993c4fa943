"""Plays a second under the load of `plays`, against a server with no notes and no sequencer."""

import sys

from benchmarks.club import club_at
from benchmarks.plays import CONNECTIONS, Triomphe
from benchmarks.playthroughs import whist
from benchmarks.rounds import Report, interleave
from benchmarks.servers import triomphe
from tests.harness import Postgres, Server

TARGET = 0.95
# The difference is smaller than the machine's swings, so this takes many short rounds.
ROUNDS, DEALS = 41, 1


class WithoutFeed(Server):
    program = (sys.executable, "-m", "benchmarks.feed.without")


async def measure(report: Report) -> None:
    games = whist(CONNECTIONS, DEALS)
    with Postgres(durable=True) as postgres:
        for store in postgres, None:
            with triomphe(store) as ours, triomphe(store, kind=WithoutFeed) as bare:
                async with club_at(ours) as first, club_at(bare) as second:
                    on_table = " ON events" if store else ""
                    await second.db.execute(f"DROP TRIGGER events_are_noted{on_table}")
                    trials = {"with": Triomphe(first, games), "without": Triomphe(second, games)}
                    rounds = await interleave({k: one.trial for k, one in trials.items()}, ROUNDS)
            what = f"{ours.store.dialect}: plays, against no feed"
            note = f"{rounds.median('with'):,.0f} a second, {rounds.spread('with', 'without')}"
            report.at_least(what, rounds.ratio("with", "without"), TARGET, note=note)
