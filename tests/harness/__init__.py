"""Real databases, real servers and a small client, for tests, benchmarks and fault runs.

Nothing here needs pytest; tests/conftest.py wraps it in fixtures. A process is a context manager:

    with Postgres() as postgres, Store(postgres.new_database()) as store, Server(store) as server:
        ann = server.api.register()
        game = ann.create("trix", seats=[ME, BOT, BOT, BOT])
        print(play_out(game["id"], [ann])["result"])
"""

import os

from scripts.programs import find_chromium, find_program
from tests.harness.client import BOT, ME, OPEN, Client, Frame, ok, play_out, refusal, start_game
from tests.harness.postgres import Postgres
from tests.harness.processes import ROOT, Process, free_port, together, wait_until
from tests.harness.records import expected_boards, records_folder
from tests.harness.redis import Redis
from tests.harness.server import Server, Store, triomphe
from tests.harness.wire import Wire

# Tests that run a sample run everything when this is set.
EXHAUSTIVE = os.environ.get("EXHAUSTIVE") == "1"

__all__ = [
    "BOT",
    "EXHAUSTIVE",
    "ME",
    "OPEN",
    "ROOT",
    "Client",
    "Frame",
    "Postgres",
    "Process",
    "Redis",
    "Server",
    "Store",
    "Wire",
    "expected_boards",
    "find_chromium",
    "find_program",
    "free_port",
    "ok",
    "play_out",
    "records_folder",
    "refusal",
    "start_game",
    "together",
    "triomphe",
    "wait_until",
]
