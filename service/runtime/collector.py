"""Runs Python's garbage collector so that it never holds a move up for long.

Left alone, it waits for allocations to outnumber deallocations. A server in a steady state frees
as much as it makes, so young objects pile up unseen, and are then all walked at once.
"""

import asyncio
import gc
import sys

YOUNG_SECONDS = 0.05
YOUNG_PASSES_A_LOOK = 1200
GROWTH_FOR_A_FULL_PASS = 1.5
BLOCKS_A_TASK = 150
"""More than a connected player's share. Growth that a crowd explains is not worth its pause."""


async def collect_garbage() -> None:
    """The young objects often, and so few at a time. All of them only once memory has grown."""
    gc.collect()
    gc.freeze()  # what exists by now lives for good
    gc.disable()
    try:
        blocks = sys.getallocatedblocks()
        while True:
            for _ in range(YOUNG_PASSES_A_LOOK):
                await asyncio.sleep(YOUNG_SECONDS)
                gc.collect(1)
            of_the_crowd = BLOCKS_A_TASK * len(asyncio.all_tasks())
            if sys.getallocatedblocks() - of_the_crowd > GROWTH_FOR_A_FULL_PASS * blocks:
                gc.collect()
                blocks = sys.getallocatedblocks()
    finally:
        gc.enable()
