"""A node's memory with 10,000 games in play, and as they end and others take their place.

Each is a game of Trumps in its third deal, which the node has folded from the log.
"""

from collections.abc import Sequence

from benchmarks.club import Club, Table, club_at, dealt_out
from benchmarks.load import drive, request
from benchmarks.playthroughs import Playthrough, whist
from benchmarks.rounds import Report, run
from benchmarks.servers import megabytes, triomphe
from domain.actions import Resign
from tests.harness import Postgres

GAMES, AT_A_TIME, GENERATIONS = 10_000, 250, 4
MOVES_PLAYED = 2 * 52 + 26
MEGABYTES_TARGET, LEVEL_TARGET = 500, 1.05


async def start(club: Club, games: Sequence[Playthrough]) -> list[Table]:
    tables = await club.seat(games, played=MOVES_PLAYED)
    next_cards = (game.moves[MOVES_PLAYED : MOVES_PLAYED + 1] for game in games)
    await drive(
        club.server.port, dealt_out(list(map(Table.plays, tables, next_cards, strict=True)))
    )
    return tables


async def end(club: Club, tables: Sequence[Table]) -> None:
    resigning = [
        [request(f"/v1/games/{table.id}/actions", {"action": Resign()}, table.players[0].headers)]
        for table in tables
    ]
    await drive(club.server.port, dealt_out(resigning))


async def main(report: Report) -> None:
    games = whist(AT_A_TIME, deals=3)
    with Postgres() as postgres, triomphe(postgres) as server:
        async with club_at(server) as club:
            idle = megabytes(server.pid)
            in_play = [await start(club, games) for _ in range(GAMES // AT_A_TIME)]
            sizes = [megabytes(server.pid)]
            while len(sizes) < GENERATIONS:
                for number, tables in enumerate(in_play):
                    await end(club, tables)
                    in_play[number] = await start(club, games)
                sizes.append(megabytes(server.pid))
        peak = megabytes(server.pid, peak=True)
    what = f"peak memory with {GAMES:,} games in play"
    report.at_most(what, peak, MEGABYTES_TARGET, " MB", f"{idle:.0f} MB with none")
    steps = ", ".join(f"{size:.0f}" for size in sizes)
    what = f"after {(GENERATIONS - 1) * GAMES:,} have ended, against {GAMES:,}"
    report.at_most(what, sizes[-1] / sizes[1], LEVEL_TARGET, note=f"{steps} MB")


if __name__ == "__main__":
    run(main)
