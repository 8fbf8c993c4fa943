import re
import sys

import pytest

from tests.clients.typescript import check_strictly
from tests.harness import ROOT
from tests.harness.docs import run_shell, shell_blocks


@pytest.mark.deep
def test_the_curl_tutorial_plays_a_game_to_its_end(sqlite_server, tmp_path):
    script = "".join(shell_blocks("docs/clients.md", "## A first game with curl"))
    output = run_shell(script, tmp_path, URL=sqlite_server.url)

    assert '"code":"stale_decision"' in output
    assert '{"status":"finished","result":{"scores":' in output
    streamed = [line for line in output.splitlines() if line.startswith("id:")]
    assert streamed[0] == "id: 10"
    assert '"winner":' in output


def test_the_python_tutorial_plays_a_game_to_its_end(sqlite_server, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    page = (ROOT / "docs/clients.md").read_text(encoding="utf-8")
    program = page.split("```python\n")[1].split("```")[0]
    exec(program.replace("http://127.0.0.1:8000", sqlite_server.url), {})
    assert "'places'" in capsys.readouterr().out


def test_the_studio_tutorial_seats_two_pairs_and_reads_their_result(serve, sqlite_store, tmp_path):
    server, checkout = serve(sqlite_store), tmp_path / "triomphe"
    checkout.mkdir()
    (checkout / ".venv").symlink_to(sys.prefix)
    for name in ("clients", "examples"):
        (checkout / name).symlink_to(ROOT / name)
    script = "".join(shell_blocks("docs/clients.md", "## A studio with its own users"))
    variables = {"URL": server.url, "TRIOMPHE_DATA_DIR": str(sqlite_store.data_dir)}
    *_, room, first, second, key = run_shell(
        f'{script}echo "$KEY"', checkout, **variables
    ).splitlines()

    game = re.fullmatch(r"Room 7, game (\w+)", room)[1]
    view = server.api.get(f"/v1/games/{game}", headers={"Authorization": f"Bearer {key}"}).json()
    assert (view["ruleset"], view["status"]) == ("trix-complex", "finished")
    assert [(seat["short_name"], seat["side"]) for seat in view["seats"]] == [
        ("محمد", 0),
        ("Layla", 1),
        ("Ayşe", 0),
        ("محمد", 1),
    ]
    scores = view["result"]["scores"]
    assert [first, second] == [f"user-1 and user-3: {scores[0]}", f"user-2 and user-4: {scores[1]}"]
    check_strictly(tmp_path / "studio", "studio.mts")
