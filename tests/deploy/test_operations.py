"""docs/operations.md, held against the product."""

import re

import pytest

from service.commands import serve as serve_command
from tests.harness import ROOT, Store, ok, play_out, start_game, triomphe
from tests.harness.docs import run_shell, shell_blocks

PAGE = "docs/operations.md"

# Stands in for the container engine: what would run in the database's container runs here.
DOCKER = """docker() {
  if [ "$2" = exec ]; then "${@:5}"; fi
}
"""


def test_every_setting_is_listed_with_its_default():
    rows = re.findall(r"^\| `(--[a-z-]+)` \| `?(.*?)`? ?\|", (ROOT / PAGE).read_text(), re.M)
    defaults = {
        option.opts[0]: str(option.default or "").removesuffix(".0")
        for option in serve_command.command.params
    }
    assert dict(rows) == defaults


@pytest.mark.deep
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


@pytest.mark.deep
@pytest.mark.parametrize(
    ("heading", "files"),
    [
        ("### SQLite", ["backup.db", "restored/triomphe.db"]),
        ("### PostgreSQL", ["backup.dump"]),
        ("### Under Compose", ["backup.dump"]),
    ],
)
def test_only_its_owner_can_read_a_backup(postgres, tmp_path, heading, files):
    url = postgres.new_database()
    store = (
        ["--data-dir", tmp_path / "data"] if heading == "### SQLite" else ["--database-url", url]
    )
    assert triomphe("add-player", "Ann", *store).returncode == 0
    blocks = shell_blocks(PAGE, heading)
    run_shell(
        # An earlier dump that anyone could read must not hand its mode on.
        "umask 022; touch backup.dump\n" + DOCKER + "".join(blocks[: len(files)]),
        tmp_path,
        TRIOMPHE_DATABASE_URL=url,
        PGHOST="127.0.0.1",
        PGPORT=str(postgres.port),
        PGDATABASE=url.rpartition("/")[2],
    )
    made = [(tmp_path / name).stat() for name in files]
    assert [(file.st_mode & 0o777, file.st_size > 0) for file in made] == [(0o600, True)] * len(
        made
    )
