"""Trick-taking card games for programs. This is the only package that a new program imports."""

from triomphe.errors import Refused
from triomphe.types import Bot, Json

__all__ = ["Bot", "Json", "Refused"]
