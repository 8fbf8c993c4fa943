"""Trick play on bit masks, in the part of Python that a compiler can take.

Its functions use only whole numbers and flat arrays of them: no objects, and no recursion.
They run as they are, and `triomphe.compiled` makes the same source much faster.

Throughout, `t` is the tables, `s` the state, and `f` the start of a frame in `s`. `slots.py` names
each place in them.
"""

from collections.abc import Callable
from typing import NamedTuple

from domain.search.kernel import exact, playouts
from domain.search.kernel.slots import Numbers


class Kernel(NamedTuple):
    """The entry points, compiled or not."""

    solve: Callable[[Numbers, Numbers, Numbers, int, int], int] = exact.solve
    redeal: Callable[[Numbers], None] = playouts.redeal
    play_tricks: Callable[[Numbers, Numbers, int, int, Numbers], None] = playouts.play_tricks
    play_layout: Callable[[Numbers, int, int, Numbers], None] = playouts.play_layout


PLAIN = Kernel()
