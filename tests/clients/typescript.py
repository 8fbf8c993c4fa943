"""The tools of package.json, which `make test` installs."""

import shutil
import subprocess

from scripts.programs import find_node
from tests.harness import ROOT

MODULES = ROOT / "tests/clients/node_modules"


def run_tool(script, *arguments, cwd):
    assert MODULES.is_dir(), f"{MODULES} is missing; `make test` installs it"
    command = [find_node(), MODULES / script, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def compile_strictly(source, folder):
    """Checks the types of a copy of an .mts file in `folder`, and returns the words that run it."""
    shutil.copy(source, folder)
    (folder / "node_modules").symlink_to(MODULES)
    options = ["--strict", "--target", "esnext", "--module", "nodenext", "--types", "node"]
    options += ["--noEmit", "--erasableSyntaxOnly"]
    run_tool("typescript-7/bin/tsc", *options, source.name, cwd=folder)
    return [find_node(), folder / source.name]
