import resource
import socket
from contextlib import ExitStack

from tests.harness import Server, wait_until


def test_the_soft_limit_is_raised_and_nearing_the_hard_one_is_logged(sqlite_store):
    server = Server(sqlite_store)
    limited = 'ulimit -Sn 64 && ulimit -Hn 200 && exec "$@"'
    server.program = ["sh", "-c", limited, "sh", *server.program]
    with server, ExitStack() as connections:
        assert resource.prlimit(server.pid, resource.RLIMIT_NOFILE) == (200, 200)
        for _ in range(200):
            connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        wait_until(lambda: "of 200 open files are in use" in server.log)
