"""The rules: pure functions with no I/O, no clock and no randomness."""

from domain.forwarding import forward
from domain.moved import MOVED

forward(MOVED)
