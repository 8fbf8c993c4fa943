"""Fair shares of a node's time: moves come first, and all other work queues by account."""

from service.runtime.shares.requester import Requester, charge, current_requester
from service.runtime.shares.slices import (
    between_slices,
    holding_transaction,
    in_slices,
    note_move,
    pause,
    require_no_transaction,
    sliced,
)

__all__ = [
    "Requester",
    "between_slices",
    "charge",
    "current_requester",
    "holding_transaction",
    "in_slices",
    "note_move",
    "pause",
    "require_no_transaction",
    "sliced",
]
