"""The same site as a zip, made as it is sent."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from zipfile import ZIP_DEFLATED, ZipFile

from service.features.publishing import pages
from service.features.publishing.assets import Files, assets
from service.runtime.costly import run_costly


class _Sink:
    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: bytes, /) -> int:
        self.written.append(bytes(data))
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        taken, self.written = self.written, []
        return b"".join(taken)


async def zipped(title: str, export: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    """`export` is this server's own, so it is not verified. Each of its chunks is of one type."""
    sink = _Sink()
    archive = ZipFile(sink, "w", ZIP_DEFLATED)

    def add(files: Files) -> bytes:
        for name, content in files.items():
            archive.writestr(name, content)
        return sink.take()

    events, summaries = [], []
    async with aclosing(export):
        async for chunk in export:
            if chunk.startswith(b'{"type":"event"'):
                events += chunk.splitlines()
            elif chunk.startswith(b'{"type":"game"'):
                files, summary = await run_costly(pages.game_pages, title, chunk)
                summaries.append(summary)
                yield await asyncio.to_thread(add, files)
            elif chunk.startswith(b'{"type":"end"'):
                yield await asyncio.to_thread(
                    add, await run_costly(_the_rest, title, events, chunk, summaries)
                )
    await asyncio.to_thread(archive.close)
    yield sink.take()


def _the_rest(title: str, events: list[bytes], end: bytes, summaries: list[bytes]) -> Files:
    front = pages.front_pages(title, events, end, summaries)
    return assets() | {name: b"".join(pieces) for name, pieces in front}
