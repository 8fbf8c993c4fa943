import pytest

from tests.harness import ROOT
from tests.harness.docs import run_shell, shell_blocks


@pytest.mark.deep
def test_the_commands_of_the_reference_print_what_it_shows(sqlite_store, serve, tmp_path):
    [script] = shell_blocks("docs/backends.md", "## From a key to a game")
    variables = {"URL": serve(sqlite_store).url, "TRIOMPHE_DATA_DIR": str(sqlite_store.data_dir)}
    printed = run_shell(script, tmp_path, **variables)
    assert f"```text\n{printed.strip()}\n```" in (ROOT / "docs/backends.md").read_text()
