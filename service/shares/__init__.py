"""Fair shares of a node's time: moves come first, and all other work takes turns by account."""

from service.shares.computed import Computed
from service.shares.payer import Payer, paying
from service.shares.turns import note_move, pause, sliced, turn

__all__ = ["Computed", "Payer", "note_move", "pause", "paying", "sliced", "turn"]
