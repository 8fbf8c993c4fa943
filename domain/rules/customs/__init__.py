"""Rules that run beside the phases of a deal."""

from domain.rules.customs.claiming import Claiming
from domain.rules.customs.resigning import Resigning

COMMON = (Claiming(), Resigning())
"""What every game has."""
