"""Fair shares of a node's time: moves come first, and all other work takes turns by account."""

from service.runtime.shares.computed import Computed
from service.runtime.shares.payer import Payer, paying
from service.runtime.shares.turns import note_move, pause, sliced, turn

__all__ = ["Computed", "Payer", "note_move", "pause", "paying", "sliced", "turn"]
