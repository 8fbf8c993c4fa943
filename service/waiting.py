"""Waiting for a signal, or else for a while."""

import asyncio


async def is_set_within(signal: asyncio.Event, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            return await signal.wait()
    except TimeoutError:
        return False
