"""Connects to the first of a URL's hosts that answers.

asyncpg has one time limit for all hosts, so a frozen one would use it up. libpq, and this, give
each address its own.
"""

import asyncio
import socket
import ssl
from collections import defaultdict
from typing import Any, NamedTuple
from weakref import WeakSet

import asyncpg

from service.storage.postgres_url import Address, Host

type Connection = "asyncpg.Connection[Any]"

_TRY_THE_NEXT = (OSError, asyncpg.CannotConnectNowError, asyncpg.TargetServerAttributeNotMatched)


class _Server(NamedTuple):
    host: Host
    ip: str | None
    """None for a Unix socket."""


class Hosts:
    """Keeps to the server that answered last, so only one connection waits for a frozen one."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._last: _Server | None = None
        self._open: defaultdict[_Server, WeakSet[Connection]] = defaultdict(WeakSet)
        self._searches: set[asyncio.Task[Connection]] = set()

    async def connect(self, *_: object, **options: Any) -> Connection:
        """Takes the options of `asyncpg.connect`.

        The search goes on if its caller gives up, or an impatient caller would never get past a
        frozen host.
        """
        search = asyncio.create_task(self._search(options))
        self._searches.add(search)
        search.add_done_callback(self._searches.discard)
        try:
            return await asyncio.shield(search)
        except asyncio.CancelledError:
            search.add_done_callback(_close_unwanted)
            raise

    async def _search(self, options: dict[str, Any]) -> Connection:
        failed: list[_Server] = []
        errors: list[Exception] = []
        last = self._last
        for host in sorted(self._address.hosts, key=lambda host: not last or host != last.host):
            try:
                servers = await self._servers_of(host)
            except OSError as error:
                errors.append(error)
                continue
            for server in sorted(servers, key=lambda server: server != last):
                try:
                    connection = await self._connect_to(server, len(servers), options)
                except ssl.SSLCertVerificationError:
                    raise
                except _TRY_THE_NEXT as error:
                    errors.append(error)
                    failed.append(server)
                else:
                    self._leave(failed)
                    self._last = server
                    self._open[server].add(connection)
                    return connection
        raise errors[0]

    async def _servers_of(self, host: Host) -> list[_Server]:
        if host.ip or not host.name or host.name.startswith("/"):
            return [_Server(host, host.ip)]
        async with asyncio.timeout(self._address.connect_seconds):
            loop = asyncio.get_running_loop()
            found = await loop.getaddrinfo(host.name, None, type=socket.SOCK_STREAM)
        return [_Server(host, ip) for ip in dict.fromkeys(str(one[4][0]) for one in found)]

    async def _connect_to(self, server: _Server, of: int, options: dict[str, Any]) -> Connection:
        address, host = self._address, server.host
        options = address.options | options | {"timeout": address.connect_seconds}
        if server.ip not in (None, host.name):
            options["loop"] = _LoopToOneAddress(server.ip)
        if (len(address.hosts) > 1 or of > 1) and "target_session_attrs=" not in address.url:
            # We would otherwise keep to a standby that happened to answer first.
            options["target_session_attrs"] = "read-write"
        connection: Connection = await asyncpg.connect(
            address.url, host=host.name, port=host.port, **options
        )
        return connection

    def _leave(self, servers: list[_Server]) -> None:
        """An old primary that thaws must get no write through a connection that was left open."""
        for server in servers:
            for connection in list(self._open.pop(server, ())):
                connection.terminate()


class _LoopToOneAddress:
    """The event loop, except that it connects to `ip` whatever host it is asked for.

    asyncpg has no `hostaddr`. This way it still uses the host's name for TLS and the password file.
    """

    def __init__(self, ip: str | None) -> None:
        self._loop: Any = asyncio.get_running_loop()
        self._ip = ip

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loop, name)

    def create_connection(self, protocol: object, host: str, port: int, **options: Any) -> Any:
        if options.get("ssl"):
            options["server_hostname"] = host
        return self._loop.create_connection(protocol, self._ip, port, **options)


def _close_unwanted(search: asyncio.Task[Connection]) -> None:
    if not search.cancelled() and search.exception() is None:
        search.result().terminate()
