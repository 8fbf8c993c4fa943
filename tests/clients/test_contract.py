"""schemathesis, with all of its checks, on every operation of openapi/openapi.json."""

import json
import os
import subprocess
import sys

import pytest

from tests.harness import EXHAUSTIVE, ROOT

pytestmark = pytest.mark.deep

SPEC = ROOT / "openapi/openapi.json"
CONFIG = ROOT / "tests/clients/schemathesis.toml"
EXAMPLES = 200 if EXHAUSTIVE else 8


@pytest.mark.timeout(3600 if EXHAUSTIVE else 570)
def test_schemathesis_finds_nothing(cluster_store, serve, tmp_path):
    server = serve(cluster_store)
    admin = server.add_player("admin")
    reached = tmp_path / "reached.txt"
    env = os.environ | {
        "PYTHONPATH": str(ROOT),
        "FUZZ_SPARE_TOKEN": server.api.register().token,
        "FUZZ_BACKEND_KEY": server.add_backend().token,
        "FUZZ_URL": server.url,
        "FUZZ_TOKEN": admin.token,
        "FUZZ_REACHED": str(reached),
        "no_proxy": "*",
    }
    program = [sys.executable, "-m", "schemathesis.cli", "--config-file", CONFIG]
    options = ["--url", server.url, "--checks=all", f"--max-examples={EXAMPLES}", "--no-shrink"]
    command = [*program, "run", SPEC, *options]
    status = subprocess.call(command, cwd=tmp_path, env=env)
    assert status == 0, "its report is in the captured output"

    paths = json.loads(SPEC.read_text())["paths"].values()
    operations = {operation["operationId"] for path in paths for operation in path.values()}
    assert operations - set(reached.read_text().split()) == set(), "these never succeeded"
