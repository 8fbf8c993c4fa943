"""Checks the JSDoc types of all JavaScript but the files in tsc-exempt.txt.

`tsc` checks every file that a checked one imports, unless that file says otherwise. So it runs on a
copy of the sources, in which each exempt file begins with `@ts-nocheck`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.programs import find_node

ROOT = Path(__file__).resolve().parents[1]
MODULES = ROOT / "tests/clients/node_modules"
SUFFIXES = (".js", ".mjs", ".cjs")
NOT_SOURCE = ("node_modules", "data", "dist")


def check(tree: Path) -> subprocess.CompletedProcess[str]:
    """What `tsc` says of the JavaScript under `tree`."""
    exempt = set((ROOT / "scripts/tsc-exempt.txt").read_text().split())
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for path in _sources(tree):
            mark = b"// @ts-nocheck\n" if path.as_posix() in exempt else b""
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            (copy / path).write_bytes(mark + (tree / path).read_bytes())
        shutil.copy(ROOT / "scripts/tsconfig.json", copy)
        (copy / "node_modules").symlink_to(MODULES)
        types = _run(
            copy,
            *("openapi-typescript/bin/cli.js", str(ROOT / "openapi/openapi.json")),
            *("--output", "api.d.ts", "--root-types", "--root-types-no-schema-prefix"),
        )
        return types if types.returncode else _run(copy, "typescript-7/bin/tsc")


def _sources(tree: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(tree):
        folders[:] = [one for one in folders if not one.startswith(".") and one not in NOT_SOURCE]
        yield from (Path(folder, one).relative_to(tree) for one in files if one.endswith(SUFFIXES))


def _run(folder: Path, tool: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [str(find_node()), str(MODULES / tool), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


if __name__ == "__main__":
    done = check(ROOT)
    print(done.stdout + done.stderr, end="")
    sys.exit(done.returncode)
