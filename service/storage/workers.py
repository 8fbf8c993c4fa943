"""Background work that depends on the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from service.storage.base import StoreUnavailable

RESTART_SECONDS = 1.0

log = logging.getLogger(__name__)


async def keep_running(work: Callable[[], Awaitable[None]]) -> None:
    """Starts `work` again after any failure, so that it need not guard against an outage."""
    while True:
        try:
            return await work()
        except StoreUnavailable as error:
            log.warning("%s waits for the database: %s", work.__qualname__, error)
        except Exception:
            log.exception("%s failed, and will start again", work.__qualname__)
        await asyncio.sleep(RESTART_SECONDS)
