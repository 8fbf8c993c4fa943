"""What a feature consists of. Each folder's `feature.py` says so in its `FEATURE`."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from service.http import Operation
from service.storage.base import Database, Transaction


class ReadModel(NamedTuple):
    name: str
    unit: str
    size: Callable[[Database], Awaitable[int]]
    rebuild: Callable[[Database], AsyncIterator[int]]
    """Works in place, in short transactions, and yields how many units it has just done."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """The parameters of `parts` and `on_start` are given the parts of their annotated types."""

    routes: Sequence[Operation] = ()
    parts: Sequence[Callable[..., object]] = ()
    """Classes, or functions that each make one part."""
    on_start: Callable[..., Awaitable[None]] | None = None
    """Runs once all parts are made, before the node serves."""
    workers: Sequence[Callable[..., Awaitable[None]]] = ()
    """Methods of its parts. Each runs in the background, and starts again if it fails."""
    read_models: Sequence[ReadModel] = ()
    """What `triomphe rebuild` restores."""
    erase: Callable[[Transaction, str], Awaitable[None]] | None = None
    """Removes a player's words, in the transaction that erases the account."""
