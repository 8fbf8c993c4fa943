"""A throwaway Redis, which keeps nothing across a restart."""

import redis

from scripts.programs import find_program
from tests.harness.processes import Process


class Redis(Process):
    def __init__(self, *flags):
        super().__init__()
        self._flags = flags

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        program = find_program("redis-server")
        return [program, "--bind", "127.0.0.1", "--port", self.port, "--save", "", *self._flags]

    def call(self, *words):
        with redis.Redis.from_url(self.url, socket_timeout=5, decode_responses=True) as client:
            return client.execute_command(*words)

    def flush(self):
        """Forgets every key and every script."""
        self.call("FLUSHALL")
        self.call("SCRIPT FLUSH")
