"""The commands of docs/audit.md."""

import pytest

from tests.harness import ROOT, start_game
from tests.harness.docs import run_shell, shell_blocks

PAGE = "docs/audit.md"


@pytest.mark.deep
def test_a_receipt_from_before_a_rotation_verifies_with_the_record_after_it(
    sqlite_store, serve, tmp_path
):
    server = serve(sqlite_store)
    players = [server.api.register() for _ in range(2)]
    game = start_game(players, "trumps-individual")
    settings = {"URL": server.url, "GAME": game, "TRIOMPHE_DATA_DIR": str(sqlite_store.data_dir)}
    during, after = shell_blocks(PAGE, "## Check a game")
    run_shell(during + "\n".join(shell_blocks(PAGE, "## Keys")), tmp_path, **settings)
    players[0].act(game, {"type": "resign"})

    printed = run_shell(after, tmp_path, **settings)
    assert "You gave that key." in printed
    assert "Receipt: the record agrees with it" in printed
    assert "Its key is" in printed


def test_the_example_record_verifies():
    (script,) = shell_blocks(PAGE, "## A worked example")
    printed = run_shell(script, ROOT)
    assert printed.startswith("OK: game example")
    assert "Commitment: the secret matches 630dcd29" in printed
