"""Runs the app under uvicorn, in one process or several."""

import errno
import functools
import ipaddress
import os
import re
import signal
import socket
import sys
import tempfile

import uvicorn
from litestar.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from service.app import create_app
from service.features.games.wakeups import CHANNEL
from service.http.protocol import Protocol
from service.runtime import logs, open_files
from service.settings import Settings
from service.storage.database import open_database
from service.storage.redis_link import check_redis

SHUTDOWN_SECONDS = 10
# Longer than proxies keep an idle connection, so that they never reuse one that we are closing.
KEEP_ALIVE_SECONDS = 75
UNACKNOWLEDGED_MS = 30_000
THREAD_SWITCH_SECONDS = 0.0002


class CannotServeError(Exception):
    """The message tells the operator what to change."""


def bind(host: str, port: int) -> socket.socket:
    """Takes the port without listening, so that clients are refused until the app is ready."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # frees the socket of a peer that never reads again
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CannotServeError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from error
        raise CannotServeError(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
    return listener


async def check(settings: Settings) -> None:
    """Fails here, with one clear message, rather than in every worker with a traceback."""
    _trusted_proxies(settings)
    _networks("--webhooks-allow", settings.webhooks_allow)
    if settings.public_url and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", settings.public_url):
        raise CannotServeError("Cannot use --public-url: give only a scheme, a host and a port.")
    if settings.redis_url:
        try:
            await check_redis(settings.redis_url, CHANNEL)
        except ValueError as error:
            raise CannotServeError(f"Cannot use --redis-url: {error}") from error
    async with open_database(settings.database_url, settings.data_dir, serving=True) as db:
        await db.confirm_writes()


def _networks(flag: str, listed: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(one.strip()) for one in listed.split(",")] if listed else []
    except ValueError as error:
        raise CannotServeError(f"Cannot use {flag}: {error}") from error


def _trusted_proxies(settings: Settings) -> list[str]:
    if settings.trusted_proxies == "*":
        return ["*"]
    networks = _networks("--trusted-proxies", settings.trusted_proxies)
    # An IPv6 socket shows an IPv4 peer as ::ffff:127.0.0.1, which uvicorn takes for another.
    mapped = (f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4)
    return [*map(str, networks), *mapped]


def serve(settings: Settings, listener: socket.socket) -> None:
    logs.configure(settings.log_level)
    open_files.raise_limit()
    config = uvicorn.Config(
        functools.partial(_app_of_a_worker, settings),
        factory=True,
        interface="asgi3",
        lifespan="on",
        http=Protocol,
        ws="none",
        workers=settings.workers,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=_trusted_proxies(settings),
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=60,
    )
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    url = f"http://{host}:{listener.getsockname()[1]}"
    print(f"Triomphe is at {url}, and its API reference at {url}/docs", flush=True)
    try:
        if settings.workers == 1:
            _serve_alone(config, listener)
        else:
            _serve_with_workers(config, listener)
    finally:
        logs.flush()


def _app_of_a_worker(settings: Settings) -> ASGIApp:
    # Beside a thread that computes, the event loop waits this long after every system call.
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    return create_app(settings)


def _serve_alone(config: uvicorn.Config, listener: socket.socket) -> None:
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has stopped. Being asked to stop is no failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run(sockets=[listener])


def _serve_with_workers(config: uvicorn.Config, listener: socket.socket) -> None:
    with tempfile.TemporaryDirectory(prefix="triomphe-metrics-") as directory:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = directory
        supervisor = Multiprocess(config, sockets=[listener])
        supervisor.run()
    if any(worker.exitcode == uvicorn.config.STARTUP_FAILURE for worker in supervisor.processes):
        raise CannotServeError("A worker could not start. The log above says why.")
