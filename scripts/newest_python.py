"""Prints the path of the newest Python that can be had: conda-forge's, or else one on PATH."""

import shutil
import subprocess
import sys

from scripts.programs import CONDA_FORGE, TOOLS, succeeds

PREFIX = TOOLS / "newest-python"


def newest_python() -> str:
    if shutil.which("micromamba") and not PREFIX.exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(PREFIX)]
        subprocess.run([*create, *CONDA_FORGE, "python"], stdout=sys.stderr)
    names = (f"python3.{minor}" for minor in range(30, sys.version_info.minor, -1))
    for name in (str(PREFIX / "bin/python"), *names):
        if succeeds(name, "-c", "import ensurepip"):
            return name
    return sys.executable


if __name__ == "__main__":
    print(newest_python())
