"""The tools of package.json, which `make test` installs."""

import shutil
import subprocess

from scripts.programs import find_node
from tests.harness import ROOT
from tests.harness.docs import run_shell

CLIENT = ROOT / "clients/javascript"
MODULES = ROOT / "tests/clients/node_modules"


def run_tool(script, *arguments, cwd):
    assert MODULES.is_dir(), f"{MODULES} is missing; `make test` installs it"
    command = [find_node(), MODULES / script, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def install_client(folder):
    """Makes the folder a project that has the client, with only the files that npm would pack."""
    (folder / "package.json").write_text('{"type": "module"}')
    run_shell('npm install --offline --install-links "$CLIENT"', folder, CLIENT=str(CLIENT))


def check_strictly(folder, *names):
    options = ["--strict", "--target", "esnext", "--module", "nodenext", "--noEmit"]
    options += ["--allowImportingTsExtensions"]
    options += ["--types", "node", "--typeRoots", MODULES / "@types", "--erasableSyntaxOnly"]
    run_tool("typescript-7/bin/tsc", *options, *names, cwd=folder)


def compile_strictly(source, folder):
    """Checks the types of a copy of an .mts file in `folder`, and returns the words that run it."""
    shutil.copy(source, folder)
    check_strictly(folder, source.name)
    return [find_node(), folder / source.name]
