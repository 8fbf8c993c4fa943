"""A relay on loopback that can be slow, or cut connections in the middle of a message."""

import contextlib
import random
import selectors
import socket
import threading
import time

CUT_ODDS = 0.25


class Wire:
    def __init__(self, far_port, delay_seconds=0):
        self.cuts = 0
        self.far_port = far_port
        self.is_severed = False
        self._delay_seconds = delay_seconds
        self._cutting = set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]

    @contextlib.contextmanager
    def cutting(self, direction):
        """Some of the "requests", or of the "replies", lose their second half and their line."""
        self._cutting.add(direction)
        try:
            yield
        finally:
            self._cutting.remove(direction)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=[near], daemon=True).start()

    def _relay(self, near):
        with (
            contextlib.suppress(OSError),
            near,
            socket.create_connection(("127.0.0.1", self.far_port)) as far,
            selectors.DefaultSelector() as ends,
        ):
            for source, sink, direction in (near, far, "requests"), (far, near, "replies"):
                source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                ends.register(source, selectors.EVENT_READ, (sink, direction))
            while all(self._pass_on(end.fileobj, *end.data) for end, _ in ends.select()):
                pass

    def _pass_on(self, source, sink, direction):
        data = source.recv(2**16)
        if self.is_severed:
            return False
        if self._delay_seconds:
            time.sleep(self._delay_seconds)
        if data and direction in self._cutting and random.random() < CUT_ODDS:
            self.cuts += 1
            sink.sendall(data[: len(data) // 2])
            return False
        sink.sendall(data)
        return bool(data)
