"""The commands of docs/tournaments.md."""

import pytest

from tests.harness.docs import run_shell, shell_blocks

pytestmark = pytest.mark.deep


def test_the_commands_in_the_organisers_guide_run(sqlite_store, serve, tmp_path):
    script = "\n".join(shell_blocks("docs/tournaments.md", "## The same through the API"))
    settings = {"URL": serve(sqlite_store).url, "TRIOMPHE_DATA_DIR": str(sqlite_store.data_dir)}
    assert "OK: the records of 2 games verify." in run_shell(script, tmp_path, **settings)
    assert "ليلى" in (tmp_path / "standings.csv").read_text(encoding="utf-8-sig")
