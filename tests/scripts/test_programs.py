import subprocess
import sys

from tests.harness import ROOT


def test_a_program_that_cannot_be_installed_is_named(tmp_path):
    command = [sys.executable, "-m", "scripts.programs", "jq"]
    nothing_on_path = {"PATH": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=nothing_on_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Cannot install: jq." in done.stderr
