import http.client
import re
import socket

import pytest

from tests.harness import BOT, wait_until
from tests.harness.client import read_frames

pytestmark = pytest.mark.deep


def open_streams(server):
    return float(re.search(r"^triomphe_streams (.+)", server.api.get("/metrics").text, re.M)[1])


def narrow_connection(server):
    """On loopback the kernel would otherwise buffer a whole game for a reader who takes nothing."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.sock = socket.socket()
    connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.sock.connect(("127.0.0.1", server.port))
    return connection


def test_a_reader_that_stalls_is_cut_off_and_resumes_where_it_was(serve, sqlite_store):
    server = serve(sqlite_store)
    ann = server.api.register()
    game = ann.create("trumps", options={"hands": 30}, seats=[BOT] * 4)["id"]
    wait_until(lambda: ann.view(game)["status"] == "finished", seconds=120)
    path = f"/v1/games/{game}/stream"

    connection = narrow_connection(server)
    connection.request("GET", path)
    with connection.getresponse() as reply:
        wait_until(lambda: open_streams(server) == 1)
        wait_until(lambda: open_streams(server) == 0, seconds=60)
        with pytest.raises(http.client.IncompleteRead) as cut:
            reply.read()
    connection.close()

    before = list(read_frames(cut.value.partial.decode().splitlines(), pings=False))
    with ann.stream(path, last_event_id=before[-1].id) as after:
        assert [frame.data for frame in (*before, *after)] == ann.events(game)
