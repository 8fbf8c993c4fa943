import pytest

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
