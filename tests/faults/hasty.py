"""`triomphe`, with a log that acknowledges first and commits a moment later."""

import asyncio

from service.commands.cli import main
from service.eventlog.log import GameLog

LAG_SECONDS = 0.2

commit = GameLog.append
pending = {}


async def commit_later(log, append, earlier):
    await asyncio.sleep(LAG_SECONDS)
    if earlier:
        await asyncio.wait([earlier])
    await commit(log, append)


async def acknowledge_first(log, append):
    later = commit_later(log, append, pending.get(append.log_id))
    pending[append.log_id] = asyncio.create_task(later)
    return True


def once_committed(read):
    """So that nothing but a crash gives the haste away."""

    async def patient(log, game_id, *args, **kwargs):
        if game_id in pending:
            await asyncio.wait([pending[game_id]])
        return await read(log, game_id, *args, **kwargs)

    return patient


if __name__ == "__main__":
    GameLog.append = acknowledge_first
    GameLog.read, GameLog.page_after = (
        once_committed(GameLog.read),
        once_committed(GameLog.page_after),
    )
    main()
