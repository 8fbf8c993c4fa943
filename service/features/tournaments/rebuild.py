"""Makes the tournaments' read models again from their logs, while nodes serve."""

from collections.abc import AsyncIterator

from service.eventlog.log import TournamentLog
from service.eventlog.rewinds import BrokenChain, first_break, has_gone_back, went_back_while_read
from service.features.tournaments import store
from service.storage.base import Database


async def count(db: Database) -> int:
    return int(await db.fetch_value("SELECT COUNT(*) FROM tournaments"))


async def rebuild(db: Database) -> AsyncIterator[int]:
    sql = "SELECT id FROM tournaments WHERE id > $1 ORDER BY id LIMIT 1"
    log, tournament, broken = TournamentLog(db), "", []
    while tournament := await db.fetch_value(sql, tournament):
        rows = await log.newer_than(tournament, 0)
        if seq := first_break(rows):
            broken.append(f"tournament {tournament} at event {seq}")
            yield 1
            continue
        entries = log.decoded(rows)
        loaded = store.advanced(None, rows, entries)
        members = {player for one in entries for player in store.named_in(one.event.data)}
        entered = [player for one in entries for player in store.entered_in(one.event)]
        async with db.transaction() as tx:
            # Every append changes this row, so none commits between the catch-up and the writes.
            await tx.execute("SELECT 1 FROM tournaments WHERE id = $1 FOR UPDATE", tournament)
            rows = await log.newer_than(tournament, loaded.seq - 1)
            if has_gone_back(loaded.hash, rows):
                raise went_back_while_read(tournament)
            if news := rows[1:]:
                loaded = store.advanced(loaded, news, log.decoded(news))
            head = loaded.head
            await tx.execute(
                "UPDATE tournaments SET seq = $2, status = $3, due_at = 0 WHERE id = $1",
                *(tournament, head.seq, head.state.status),
            )
            await store.list_directors(tx, head.state)
            await store.list_conditions(tx, head.state)
            await store.list_members(tx, tournament, members | {head.state.organizer})
            await store.list_entered(tx, entered)
            await tx.execute_many(
                """INSERT INTO tournament_tables VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (game_id) DO UPDATE
                   SET tournament = $2, round = $3, number = $4, scored_seq = $5""",
                [
                    (
                        table.game,
                        tournament,
                        round_.number,
                        table.number,
                        result.seq if result else 0,
                    )
                    for round_ in head.state.rounds
                    for table in round_.tables
                    for result in [round_.results.get(table.number)]
                ],
            )
        yield 1
    if broken:
        raise BrokenChain(broken)
