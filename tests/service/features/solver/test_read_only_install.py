"""The compiled search works where numba can keep nothing on disk."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.harness import ME, ROOT, Server, Store, ok, play_out
from tests.service.features.games.test_expert import play_with_experts
from triomphe import compiled

pytestmark = [
    pytest.mark.deep,
    pytest.mark.skipif(not compiled.is_installed(), reason="numba is not installed"),
]
NO_HOME = {"HOME": os.devnull, "XDG_CACHE_HOME": os.devnull, "NUMBA_CACHE_DIR": ""}


class ReadOnlyServer(Server):
    def __init__(self, store):
        super().__init__(store, env=NO_HOME)
        copy = self.folder / "triomphe"
        shutil.copytree(ROOT / "triomphe", copy, ignore=shutil.ignore_patterns("__pycache__"))
        (copy / "__pycache__").touch()  # unlike a mode, a file in its place stops root too

    def popen_options(self):
        return super().popen_options() | {"cwd": self.folder}


@pytest.fixture(scope="module")
def node():
    with Store() as store, ReadOnlyServer(store) as running:
        yield running


def test_a_deal_is_analysed(node):
    host = node.api.register()
    game = host.create("english-triumph", seats=[ME] * 4)["id"]
    play_out(game, [host])
    plays = ok(host.get(f"/v1/games/{game}/analysis?deal=1", timeout=200))["plays"]
    assert plays[-12]["worth"] is not None


def test_an_expert_thinks_for_itself(node):
    play_with_experts(node.api.register(), until=lambda view: len(view["hand"]) < 11)
    assert "An expert failed" not in node.log


def test_the_search_runs_when_the_disk_has_no_room_for_it(tmp_path):
    script = """
import resource
from domain.search.kernel import PLAIN, slots
from domain.search.tables import zeros
from triomphe import compiled

kernel = compiled.kernel()
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
ours, plain = zeros(slots.STATE_SIZE), zeros(slots.STATE_SIZE)
kernel.redeal(ours)
PLAIN.redeal(plain)
print(ours == plain)
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-B", "-c", script]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.stdout == "True\n", done.stderr
