"""docs/directing.md, held against the product."""

import re

import pytest

from tests.harness import ROOT
from tests.harness.docs import run_shell, shell_blocks

pytestmark = pytest.mark.deep

PAGE = "docs/directing.md"


def test_the_guide_s_commands_print_what_it_shows(sqlite_store, serve, tmp_path):
    script = "\n".join(shell_blocks(PAGE, "## A dispute from start to finish"))
    settings = {"URL": serve(sqlite_store).url, "TRIOMPHE_DATA_DIR": str(sqlite_store.data_dir)}
    printed = run_shell(script, tmp_path, **settings).splitlines()
    shown = "".join(re.findall(r"```text\n(.*?)```", (ROOT / PAGE).read_text(), re.S))
    assert [line for line in printed if not line.isdigit()] == shown.splitlines()
