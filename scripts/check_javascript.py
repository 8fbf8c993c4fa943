"""Checks the JSDoc types of all JavaScript but the files in tsc-exempt.txt.

`tsc` checks every file that a checked one imports, unless that file says otherwise. So it runs on a
copy of the sources, in which each exempt file begins with `@ts-nocheck`.

It also checks that the client's declarations are current, or with `--write` makes them so.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.programs import find_node

ROOT = Path(__file__).resolve().parents[1]
MODULES = ROOT / "tests/clients/node_modules"
SUFFIXES = (".js", ".mjs", ".cjs")
NOT_SOURCE = ("node_modules", "data", "dist")
CLIENT = "clients/javascript"
TYPES = ROOT / CLIENT / "types"
API_TYPES = "api.d.ts"


def check(tree: Path) -> subprocess.CompletedProcess[str]:
    """What `tsc` says of the JavaScript under `tree`."""
    with _copied(tree) as copy:
        return _tsc(copy)


def declarations() -> dict[Path, str]:
    """The client's `.d.ts` files, as they should be. TypeScript reads no JSDoc in a package."""
    with _copied(ROOT / CLIENT, into=CLIENT) as copy:
        options = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"]
        _tsc(copy, *options, "--rootDir", f"{CLIENT}/src", "--outDir", "out")
        return {TYPES / path.name: path.read_text() for path in (copy / "out").iterdir()}


def stale_declarations() -> list[Path]:
    kept = {path: path.read_text() for path in TYPES.iterdir() if path.name != API_TYPES}
    return sorted({path for path, _ in declarations().items() ^ kept.items()})


def write_declarations() -> None:
    fresh = declarations()
    for path in TYPES.iterdir():
        if path.name != API_TYPES:
            path.unlink()
    for path, text in fresh.items():
        path.write_text(text)


@contextmanager
def _copied(tree: Path, into: str = ".") -> Iterator[Path]:
    exempt = set((ROOT / "scripts/tsc-exempt.txt").read_text().split())
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for path in _sources(tree):
            mark = b"// @ts-nocheck\n" if path.as_posix() in exempt else b""
            (copy / into / path).parent.mkdir(parents=True, exist_ok=True)
            (copy / into / path).write_bytes(mark + (tree / path).read_bytes())
        shutil.copy(ROOT / "scripts/tsconfig.json", copy)
        (copy / CLIENT / "types").mkdir(parents=True)
        shutil.copy(TYPES / API_TYPES, copy / CLIENT / "types")
        yield copy


def _sources(tree: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(tree):
        folders[:] = [one for one in folders if not one.startswith(".") and one not in NOT_SOURCE]
        yield from (Path(folder, one).relative_to(tree) for one in files if one.endswith(SUFFIXES))


def _tsc(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [str(find_node()), str(MODULES / "typescript-7/bin/tsc"), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


if __name__ == "__main__":
    done = check(ROOT)
    print(done.stdout + done.stderr, end="")
    if done.returncode:
        sys.exit(done.returncode)
    if sys.argv[1:] == ["--write"]:
        write_declarations()
    elif stale := stale_declarations():
        sys.exit(f"{stale[0]} is out of date. Run: python -m scripts.check_javascript --write")
