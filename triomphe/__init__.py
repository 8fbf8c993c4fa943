"""Trick-taking card games for programs. This is the only package that a program imports."""

from importlib import import_module
from typing import TYPE_CHECKING

from triomphe.errors import Refused
from triomphe.types import Bot, Json

if TYPE_CHECKING:
    from triomphe.client import AsyncClient, Client
    from triomphe.table import Table

__all__ = ["AsyncClient", "Bot", "Client", "Json", "Refused", "Table"]

# Loaded when first used: a program that only calls a server may have a `domain` of its own.
_HOMES = {"AsyncClient": "triomphe.client", "Client": "triomphe.client", "Table": "triomphe.table"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'triomphe' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
