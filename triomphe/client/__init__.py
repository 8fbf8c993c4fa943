"""Clients of a server. They import none of the rules, and need only httpx and httpx-sse."""

from triomphe.client.asynchronous import AsyncClient
from triomphe.client.blocking import Client

__all__ = ["AsyncClient", "Client"]
