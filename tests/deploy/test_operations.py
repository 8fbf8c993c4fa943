"""docs/operations.md, held against the product."""

import re

from service.commands import serve as serve_command
from tests.harness import ROOT, Store, ok, play_out, start_game, triomphe
from tests.harness.docs import run_shell, shell_blocks

PAGE = "docs/operations.md"


def test_every_setting_is_listed_with_its_default():
    rows = re.findall(r"^\| `(--[a-z-]+)` \| `?(.*?)`? ?\|", (ROOT / PAGE).read_text(), re.M)
    defaults = {
        option.opts[0]: str(option.default or "").removesuffix(".0")
        for option in serve_command.command.params
    }
    assert dict(rows) == defaults


def test_a_game_in_play_carries_on_from_a_backup(store, serve, postgres, tmp_path):
    server = serve(store)
    players = [server.api.register() for _ in range(4)]
    game = start_game(players, "trumps")
    play_out(game, players, until=lambda view: view["seq"] > 30)
    before, keys = players[0].view(game), ok(server.api.get("/v1/keys"))

    with Store(store.database_url and postgres.new_database()) as fresh:
        if store.database_url:
            urls = {
                "TRIOMPHE_DATABASE_URL": store.database_url,
                "NEW_DATABASE_URL": fresh.database_url,
            }
            run_shell("".join(shell_blocks(PAGE, "### PostgreSQL")), tmp_path, **urls)
        else:
            (tmp_path / "data").symlink_to(store.data_dir)
            run_shell("".join(shell_blocks(PAGE, "### SQLite")), tmp_path)
            (tmp_path / "restored").replace(fresh.data_dir)
        server.kill()

        restored = serve(fresh)
        players = [player.on(restored) for player in players]
        assert players[0].view(game) == before
        assert ok(restored.api.get("/v1/keys")) == keys
        assert play_out(game, players)["status"] == "finished"
        record = tmp_path / "record.json"
        record.write_bytes(restored.api.get(f"/v1/games/{game}/record").content)
        restored.kill()

    verified = triomphe("verify", record)
    assert verified.returncode == 0, verified.stdout + verified.stderr
