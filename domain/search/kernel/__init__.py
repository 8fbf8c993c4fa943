"""Trick play on bit masks, in the part of Python that a compiler can take.

Its functions use only whole numbers and flat arrays of them: no objects, and no recursion.
They run as they are, and `triomphe.compiled` makes the same source much faster.
"""

from collections.abc import Callable
from typing import NamedTuple

from domain.search.kernel import exact, playouts
from domain.search.kernel.slots import Words


class Kernel(NamedTuple):
    """The entry points, compiled or not."""

    solve: Callable[[Words, Words, Words, int, int], int] = exact.solve
    redeal: Callable[[Words], None] = playouts.redeal
    play_tricks: Callable[[Words, Words, int, int, Words], None] = playouts.play_tricks
    play_layout: Callable[[Words, int, int, Words], None] = playouts.play_layout


PLAIN = Kernel()
