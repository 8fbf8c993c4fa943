"""One JSON object a line on standard error, written off the event loop."""

import logging
import multiprocessing
import os
import re
import select
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

BACKLOG_LINES = 20_000
WRITE_EVERY_SECONDS = 0.1

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_SECRET = re.compile(rb"tri_[A-Za-z0-9_-]{20,}|whsec_[A-Za-z0-9+/=]{20,}")
_encode = msgspec.json.Encoder().encode

# If nothing reads the log, the oldest lines are dropped and play goes on.
_backlog: deque[bytes] = deque(maxlen=BACKLOG_LINES)
_writing = threading.Lock()


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        line = {
            "at": datetime.now(UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().encode(errors="replace").decode(),
        }
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info:
            traceback = logging.Formatter().formatException(record.exc_info)
            line["traceback"] = traceback.encode(errors="replace").decode()
        write(line)


def configure(level: str) -> None:
    root = logging.getLogger()
    root.setLevel(level.upper())
    if not any(isinstance(handler, _Handler) for handler in root.handlers):
        root.addHandler(_Handler())
        logging.captureWarnings(True)
        threading.Thread(target=_write_for_ever, name="log", daemon=True).start()


def write(line: object) -> None:
    """The fast way in, for the line of each request: `logging` costs ten times as much."""
    _backlog.append(_encode(line))


def flush() -> None:
    """Waits a little for the backlog to be written, before the process ends."""
    writer = threading.Thread(target=_write_backlog, daemon=True)
    writer.start()
    writer.join(timeout=1)


def _write_for_ever() -> None:
    while True:
        time.sleep(WRITE_EVERY_SECONDS)
        _write_backlog()


def _write_backlog() -> None:
    with _writing:
        lines = [_backlog.popleft() for _ in range(len(_backlog))]
        text = _SECRET.sub(b"[secret]", b"\n".join([*lines, b""]))
        # Workers share one pipe, on which only a short write is kept in one piece. Otherwise one
        # long write is better, since each takes the interpreter's lock from the event loop.
        longest = select.PIPE_BUF if multiprocessing.parent_process() else len(text)
        start = 0
        with suppress(OSError):  # a full disk or a closed pipe must not end the thread
            while start < len(text):
                end = text.rfind(b"\n", start, start + longest)
                end = text.index(b"\n", start) if end < 0 else end
                start += os.write(sys.stderr.fileno(), text[start : end + 1])
