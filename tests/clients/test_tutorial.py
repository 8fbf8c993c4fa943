from tests.harness.docs import run_shell, shell_blocks


def test_the_curl_tutorial_plays_a_game_to_its_end(sqlite_server, tmp_path):
    script = "".join(shell_blocks("docs/clients.md", "## A first game with curl"))
    output = run_shell(script, tmp_path, URL=sqlite_server.url)

    assert '"code":"stale_decision"' in output
    assert '{"status":"finished","result":{"scores":' in output
    streamed = [line for line in output.splitlines() if line.startswith("id:")]
    assert streamed[0] == "id: 10"
    assert '"winner":' in output
