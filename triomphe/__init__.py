"""Trick-taking card games for programs. This is the only package that a program imports."""

from triomphe.errors import Refused
from triomphe.types import Bot, Json

# Loaded when first used: a program that only calls a server may have a `domain` of its own.
lazy from triomphe.client import AsyncClient, Client
lazy from triomphe.table import Table

__all__ = ["AsyncClient", "Bot", "Client", "Json", "Refused", "Table"]
