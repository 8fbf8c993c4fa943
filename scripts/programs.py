"""Finds the programs that the tests and benchmarks run, and installs those that are missing.

`python -m scripts.programs postgresql redis` tries each program's sources in order. apt needs root
or sudo without a password. conda-forge needs micromamba, and installs into .tools in the checkout.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from ctypes.util import find_library
from functools import cache
from pathlib import Path
from typing import NamedTuple

TOOLS = Path(__file__).resolve().parents[1] / ".tools"
OLDER_PYTHON = TOOLS.with_name(".venv") / "older/bin/python"  # see requirements/older.in
OLDEST_NODE = 26
CONDA_FORGE = ["--override-channels", "--channel", "conda-forge"]


def find_program(*names: str) -> str:
    """The path of the first of `names` that is installed."""
    debian_postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [TOOLS / "bin", os.environ["PATH"], "/usr/sbin", *debian_postgres]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
            return found
    raise FileNotFoundError(f"{names[0]} is not installed; `make programs` installs it")


def find_chromium() -> str:
    """The headless shell if it is there: it draws no browser around each page, so it is quicker."""
    macos = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    browsers = ("chromium", "chromium-browser", "google-chrome", macos)
    return find_program("chromium-headless-shell", *browsers)


def find_firefox() -> str:
    return find_program("firefox-esr", "firefox")


def find_compose() -> list[str]:
    """The words that run Docker Compose: the docker client's plugin, or the program alone."""
    if succeeds("docker", "compose", "version"):
        return ["docker", "compose"]
    return [find_program("docker-compose")]


def find_node() -> str:
    node = find_program("node")
    find_program("npm")
    version = subprocess.check_output([node, "--version"], text=True)
    if int(re.findall(r"\d+", version)[0]) < OLDEST_NODE:
        raise FileNotFoundError(f"{node} is older than version {OLDEST_NODE}")
    return node


def find_dds() -> None:
    if not find_library("dds"):
        raise FileNotFoundError("libdds is not installed")


def find_ensurepip() -> None:
    if not succeeds(sys.executable, "-c", "import ensurepip"):
        raise FileNotFoundError(f"{sys.executable} cannot make a virtual environment")


def succeeds(*command: str) -> bool:
    if not shutil.which(command[0]):
        return False
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL).returncode == 0


def run(*command: str) -> None:
    print(*command, flush=True)
    subprocess.run(command, stdin=subprocess.DEVNULL)


@cache
def apt_get() -> list[str] | None:
    """The words that run apt-get, with its lists made fresh; None where this user may not."""
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not succeeds(*sudo, "apt-get", "--version"):
        return None
    words = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*words, "update")
    return words


def apt(packages: list[str]) -> None:
    words = apt_get()
    if words and succeeds("apt-get", "install", "--simulate", *packages):
        run(*words, "install", "--yes", "--no-install-recommends", *packages)


def conda(packages: list[str]) -> None:
    if shutil.which("micromamba"):
        verb = "install" if (TOOLS / "conda-meta").exists() else "create"
        run("micromamba", verb, "--yes", "--quiet", "--prefix", str(TOOLS), *CONDA_FORGE, *packages)


class Program(NamedTuple):
    title: str
    find: Callable[[], object]
    sources: Sequence[tuple[Callable[[list[str]], None], str]]

    def is_installed(self) -> bool:
        try:
            self.find()
        except FileNotFoundError:
            return False
        return True

    def provide(self) -> bool:
        for install, packages in self.sources:
            if not self.is_installed():
                install(packages.split())
        return self.is_installed()


def plain(command: str, debian: str, conda_forge: str, title: str = "") -> Program:
    sources = [(apt, debian), (conda, conda_forge)]
    return Program(title or command, lambda: find_program(command), sources)


PROGRAMS = {
    "venv": Program(
        "Python's venv module", find_ensurepip, [(apt, f"python3.{sys.version_info.minor}-venv")]
    ),
    "postgresql": plain("initdb", "postgresql", "postgresql", title="PostgreSQL"),
    "dds": Program("DDS, the double-dummy solver (libdds)", find_dds, [(apt, "libdds0")]),
    "redis": plain("redis-server", "redis-server", "redis-server"),
    "nginx": plain("nginx", "nginx", "nginx"),
    "pgbouncer": plain("pgbouncer", "pgbouncer", "pgbouncer"),
    "curl": plain("curl", "curl", "curl"),
    "jq": plain("jq", "jq", "jq"),
    "git": plain("git", "git", "git"),
    "sqlite": plain("sqlite3", "sqlite3", "sqlite"),
    "chromium": Program(
        "Chromium", find_chromium, [(apt, "chromium-headless-shell"), (apt, "chromium")]
    ),
    "firefox": Program("Firefox", find_firefox, [(apt, "firefox-esr"), (conda, "firefox")]),
    "geckodriver": plain("geckodriver", "geckodriver", "geckodriver"),
    "node": Program(
        f"Node.js {OLDEST_NODE} or later, with npm",
        find_node,
        [(conda, f"nodejs>={OLDEST_NODE}")],
    ),
    "compose": Program(
        "Docker Compose",
        find_compose,
        # Debian 12's docker-compose is the retired version 1, so that package comes last.
        [(apt, "docker-compose-v2"), (conda, "docker-compose"), (apt, "docker-compose")],
    ),
}


def main(names: list[str]) -> None:
    if absent := [PROGRAMS[name].title for name in names if not PROGRAMS[name].is_installed()]:
        print(f"Installing {'; '.join(absent)}.")
        print("apt is used as root if it can be, and otherwise conda-forge.", flush=True)
    missing = [PROGRAMS[name].title for name in names if not PROGRAMS[name].provide()]
    if missing:
        sys.exit(
            f"Cannot install: {'; '.join(missing)}.\n"
            "Install each with your package manager, so that it is on PATH, and run this again."
        )


if __name__ == "__main__":
    main(sys.argv[1:])
