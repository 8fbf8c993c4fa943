"""A play at the end of a 20-deal Trix game in a store of a million events, beside one at the
start of a game in a store that began empty.

Both are the cards of one deal under the same contract, at 64 tables at once.
"""

import asyncio
from random import Random

from benchmarks.club import Club, club_at
from benchmarks.load import drive
from benchmarks.playthroughs import Playthrough, playthrough
from benchmarks.rounds import Report, Trial, interleave, run
from benchmarks.servers import triomphe
from domain.actions import ChooseContract, PlayCard
from domain.game.chain import GENESIS, seal
from service.eventlog.log import GameLog
from service.eventlog.rows import Append, EventRow
from service.runtime.ids import new_id
from tests.harness import Postgres

TABLES, FIRST_DEAL, LAST_DEAL = 64, 1, 20
STORED = 1_000_000
TARGET = 1.3


def long_game() -> Playthrough:
    random, all_tricks = Random(0), ChooseContract("tricks")
    while True:
        game = playthrough("trix", {}, random)
        if {FIRST_DEAL, LAST_DEAL} <= {m.deal for m in game.moves if m.action == all_tricks}:
            return game


async def fill(club: Club, game: Playthrough) -> None:
    """Copies of one log, under ids that scatter them over the index. Nothing reads them."""
    log, sealed = GameLog(club.db), seal(GENESIS, game.events)
    while await club.db.fetch_value("SELECT COUNT(*) FROM events") < STORED:
        copies = (
            Append([EventRow(game_id, one.event.seq, one.body, one.hash) for one in sealed])
            for game_id in (new_id() for _ in range(20))
        )
        assert all(await asyncio.gather(*map(log.append, copies)))


def one_deal(club: Club, game: Playthrough, deal: int) -> Trial:
    # The game's very last card is left, or the late plays alone would pay for the ratings.
    cards = [m for m in game.moves if m.deal == deal and isinstance(m.action, PlayCard)][:-1]

    async def trial() -> float:
        tables = await club.seat([game] * TABLES, played=game.moves.index(cards[0]))
        return 1 / (await drive(club.server.port, [one.plays(cards) for one in tables])).rate

    return trial


async def main(report: Report) -> None:
    game = long_game()
    with Postgres(durable=True) as cluster:
        for postgres in cluster, None:
            with triomphe(postgres) as first, triomphe(postgres) as second:
                async with club_at(first) as empty, club_at(second) as full:
                    await fill(full, game)
                    early, late = one_deal(empty, game, FIRST_DEAL), one_deal(full, game, LAST_DEAL)
                    rounds = await interleave({"early": early, "late": late})
            what = f"{first.store.dialect}: a late play against an early one"
            spread = rounds.spread("late", "early")
            report.at_most(what, rounds.ratio("late", "early"), TARGET, note=spread)


if __name__ == "__main__":
    run(main)
