"""An HTTP connection that throws away what it reads, and so costs the machine little."""

import asyncio
from typing import Self

import httptools


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
        self._parser = httptools.HttpResponseParser(self)
        self._is_complete = False
        self.bytes_read = 0

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def ask(self, request: bytes) -> int:
        """The reply's status, once all of it has come."""
        self._is_complete = False
        self._writer.write(request)
        while not self._is_complete:
            data = await self._reader.read(2**18)
            if not data:
                raise ConnectionError(request[:200])
            self.bytes_read += len(data)
            self._parser.feed_data(data)
        return self._parser.get_status_code()

    def on_message_complete(self) -> None:
        self._is_complete = True
