"""The processes that benchmarks measure."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import httpx

from tests.harness import ROOT, Client, Postgres, Process, Redis, Server, Store, ok
from tests.harness.client import new_name

# Requests are still counted against their limit, but the load never reaches it.
HIGH_LIMITS = ("--rate-limit", "10000", "--rate-burst", "100000", "--max-streams", "10000")


class BareApp(Process):
    """One of this package's Litestar apps, on the same uvicorn as the service."""

    def __init__(self, module: str, env: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._module = module
        self._env = env

    def command(self) -> list[object]:
        flags = ["--host", "127.0.0.1", "--port", self.port, "--no-access-log"]
        return [sys.executable, "-m", "uvicorn", f"benchmarks.{self._module}:app", *flags]

    def popen_options(self) -> dict[str, Any]:
        return {"cwd": ROOT, "env": self._env}


@contextmanager
def triomphe(
    postgres: Postgres | None, *flags: str, kind: type[Server] = Server
) -> Iterator[Server]:
    """One worker as it is deployed, with metrics, the request log and rate limits on.

    On an empty database of `postgres` with a Redis, or else on SQLite.
    """
    with ExitStack() as stack:
        urls = (postgres.new_database(), stack.enter_context(Redis()).url) if postgres else ()
        store = stack.enter_context(Store(*urls))
        yield stack.enter_context(kind(store, *HIGH_LIMITS, *flags, rate_limit=True))


def patiently(send: Callable[..., httpx.Response], *arguments: Any, **options: Any) -> Any:
    """The body of the reply, once the rate limit lets the request through."""
    while (reply := send(*arguments, **options)).status_code == 429:
        assert "unfinished games" not in reply.text
        time.sleep(0.2)
    return ok(reply)


def newcomer(server: Server) -> Client:
    api = server.api
    return Client(api.http, patiently(api.post, "/v1/players", json={"name": new_name()}))


def megabytes(pid: int | str = "self", *, peak: bool = False) -> float:
    """A process's resident memory. It is read from /proc, and so needs Linux."""
    name = "VmHWM" if peak else "VmRSS"
    [kibibytes] = re.findall(rf"{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


def processor_seconds(pid: int) -> float:
    """What all of a process's threads have used."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
