"""Runs the tests in javascript/ on the client as npm installs it, each file with its own server."""

import json
import shutil
import subprocess
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from scripts.check_javascript import stale_declarations
from scripts.programs import find_node
from tests.clients.typescript import CLIENT, check_strictly, install_client, run_tool
from tests.harness import ROOT
from tests.harness.server import clean_environment

TESTS = Path(__file__).with_name("javascript")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(TESTS, folder, dirs_exist_ok=True)
    install_client(folder)
    return folder


def controller(server):
    """Does to the server what a test asks by `server` in support.mts."""
    stopped, backed_up = ExitStack(), ExitStack()
    orders = {
        "stop": lambda: stopped.enter_context(server.stopped()),
        "start": stopped.close,
        "back-up": lambda: backed_up.enter_context(server.going_back()),
        "restore": backed_up.close,
        "organiser": lambda: server.add_player("organizer").token,
        "backend": lambda: server.add_backend().token,
    }

    class Orders(BaseHTTPRequestHandler):
        def do_POST(self):
            answer = orders[self.path[1:]]()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(str(answer).encode())

    control = HTTPServer(("127.0.0.1", 0), Orders)
    control.timeout = 0.05
    return control


@pytest.mark.deep(except_for="requests|following|feed")
@pytest.mark.parametrize("name", sorted(path.name for path in TESTS.glob("*.test.mts")))
def test_the_client(name, project, serve, sqlite_store, tmp_path):
    server, report = serve(sqlite_store), tmp_path / "report"
    command = [find_node(), "--test", "--test-isolation=none", "--test-timeout=120000", name]
    with controller(server) as control, report.open("w") as output:
        addresses = {"URL": server.url, "CONTROL_URL": f"http://127.0.0.1:{control.server_port}"}
        env = clean_environment(addresses | {"no_proxy": "*"})
        node = subprocess.Popen(command, cwd=project, env=env, stdout=output, stderr=output)
        try:
            while node.poll() is None:  # so a timer or a connection that is left open fails it too
                control.handle_request()
        finally:
            node.kill()
            print(report.read_text())
    assert node.returncode == 0


def test_a_strict_program_gets_the_types_of_the_api(project):
    check_strictly(project, *(path.name for path in TESTS.iterdir()))


def test_the_clients_declarations_are_those_of_its_source():
    assert stale_declarations() == [], "run: python -m scripts.check_javascript --write"


@pytest.mark.deep
def test_the_generated_types_agree_with_those_of_openapi_typescript(tmp_path):
    shutil.copy(CLIENT / "types/api.d.ts", tmp_path / "ours.d.ts")
    document = ROOT / "openapi/openapi.json"
    run_tool(
        "openapi-typescript/bin/cli.js",
        document,
        "--output",
        "theirs.d.ts",
        "--empty-objects-unknown",
        cwd=tmp_path,
    )
    names = json.loads(document.read_bytes())["components"]["schemas"]
    lines = [
        'import type * as Ours from "./ours.js";',
        'import type { components } from "./theirs.js";',
        'type Theirs = components["schemas"];',
        *(f'(one: Theirs["{name}"]): Ours.{name} => one;' for name in names),
        *(f'(one: Ours.{name}): Theirs["{name}"] => one;' for name in names),
    ]
    (tmp_path / "agree.mts").write_text("\n".join(lines))
    check_strictly(tmp_path, "agree.mts")
