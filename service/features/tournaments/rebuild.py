"""Makes the tournaments' read models again from their logs, while nodes serve."""

from collections.abc import AsyncIterator

from domain.game.chain import GENESIS
from domain.tournament.log import decode_event
from service.eventlog.rewinds import BrokenChain
from service.features.tournaments import store
from service.storage.base import Database


async def count(db: Database) -> int:
    return int(await db.fetch_value("SELECT COUNT(*) FROM tournaments"))


async def rebuild(db: Database) -> AsyncIterator[int]:
    sql = "SELECT id FROM tournaments WHERE id > $1 ORDER BY id LIMIT 1"
    tournament, broken = "", []
    while tournament := await db.fetch_value(sql, tournament):
        members, entered, break_at = await _walk(db, tournament)
        if break_at:
            broken.append(f"tournament {tournament} at event {break_at}")
            yield 1
            continue
        folded = await store.load(db, tournament)
        assert folded is not None
        async with db.transaction() as tx:
            # Every append changes this row, so none commits between the catch-up and the writes.
            await tx.execute("SELECT 1 FROM tournaments WHERE id = $1 FOR UPDATE", tournament)
            head = (await store.catch_up(tx, folded)).head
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


async def _walk(db: Database, tournament: str) -> tuple[set[str], list[store.Entered], int | None]:
    """Whom the log names, who entered whom, and the first event, if any, that breaks the chain."""
    members: set[str] = set()
    entered: list[store.Entered] = []
    seq, previous = 0, GENESIS
    while events := await store.read_events(db, tournament, seq, store.PAGE):
        for event in events:
            if event.seq != seq + 1 or not store.follows(previous, event):
                return members, entered, event.seq
            seq, previous = event.seq, event.hash
            decoded = decode_event(event.body)
            members.update(store.named_in(decoded.data))
            entered += store.entered_in(decoded)
    return members, entered, None
