"""Rules that run beside the phases of a deal."""

from domain.customs.claiming import Claiming
from domain.customs.resigning import Resigning

COMMON = (Claiming(), Resigning())
"""What every game has."""
