"""Clients generated from openapi/openapi.json alone."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from tests.clients.typescript import MODULES, compile_strictly, run_tool
from tests.harness import ROOT
from tests.harness.docs import run_shell

pytestmark = pytest.mark.deep

SPEC = ROOT / "openapi/openapi.json"
HERE = Path(__file__).parent


def assert_it_plays_trix(command, server, folder):
    script = shlex.join(map(str, [*command, server.url]))
    played = json.loads(run_shell(script, folder, PYTHONPATH=str(folder)))
    view = server.api.view(played["game"])
    assert (view["ruleset"], view["status"]) == ("trix", "finished")
    assert len(played["points"]) == 20
    totals = [sum(points) for points in zip(*played["points"], strict=True)]
    assert totals == played["scores"] == view["result"]["scores"]


def test_a_python_client_is_generated_without_a_warning_and_plays_trix(sqlite_server, tmp_path):
    config = shlex.quote(str(SPEC.with_name("python-client.yml")))
    generate = f"openapi-python-client generate --meta none --fail-on-warning --config {config}"
    run_shell(f'{generate} --path "$SPEC" --output-path triomphe_client', tmp_path, SPEC=str(SPEC))
    assert_it_plays_trix([sys.executable, HERE / "play_trix.py"], sqlite_server, tmp_path)


def test_a_typescript_client_compiles_strictly_and_plays_trix(sqlite_server, tmp_path):
    run_tool("openapi-typescript/bin/cli.js", SPEC, "--output", "api.d.ts", cwd=tmp_path)
    (tmp_path / "node_modules").symlink_to(MODULES)
    command = compile_strictly(HERE / "play_trix.mts", tmp_path)
    assert_it_plays_trix(command, sqlite_server, tmp_path)
