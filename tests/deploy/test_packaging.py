"""What users install works away from the checkout, with only the libraries that it declares."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from tests.harness import BOT, ME, ROOT, Server, play_out

pytestmark = pytest.mark.deep

PACKAGES = ["domain", "projections", "service", "triomphe"]
LINKS = ["service/languages/en/rules", "service/web/static/client"]  # which rglob does not follow
AWAY = {"PYTHONPATH": ""}


class InstalledServer(Server):
    def __init__(self, store, venv):
        super().__init__(store, env=AWAY)
        self.program = [venv / "bin/triomphe"]

    def popen_options(self):
        return super().popen_options() | {"cwd": self.folder}


def pip(*arguments, python=sys.executable):
    command = [sys.executable, "-m", "pip", "--python", python, "--quiet", *arguments]
    done = subprocess.run(command, env=os.environ | AWAY, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def assert_it_serves(venv, store):
    with InstalledServer(store, venv) as server:
        ann = server.api.register()
        game = ann.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]
        assert play_out(game, [ann])["status"] == "finished"
        for path in (
            "/",
            "/docs",
            "/static/any/client/index.js",
            f"/games/{game}",
            f"/v1/games/{game}/record",
        ):
            assert ann.get(path).status_code == 200, path
        assert "Plain whist" in ann.get("/v1/rulesets/trumps/rules").text


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Installs into one environment, in place of the last install, and returns its folder."""
    venv = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    python, pins = venv / "bin/python", ROOT / "requirements/runtime.txt"

    def install(source):
        pip("uninstall", "--yes", "triomphe", python=python)
        pip("install", "--no-compile", "--constraint", pins, source, python=python)
        return venv

    return install


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from just the files that the Dockerfile copies, so that it checks that list too."""
    source = tmp_path_factory.mktemp("source")
    copied = " ".join(re.findall(r"^COPY (\w.*) \S+$", (ROOT / "Dockerfile").read_text(), re.M))
    for name in copied.split():
        assert f"!{name}\n" in (ROOT / ".dockerignore").read_text()
        copy = partial(shutil.copytree, symlinks=True) if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, source / name)
    pip("wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    [built] = (source / "dist").iterdir()
    return built


def test_the_wheel_holds_every_file_of_the_packages_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    folders = [*PACKAGES, *LINKS]
    files = (path for name in folders for path in (ROOT / name).rglob("*") if path.is_file())
    sources = (path for path in files if "__pycache__" not in path.parts)
    assert packed == {str(path.relative_to(ROOT)) for path in sources}


def test_the_wheel_serves_a_game(install, wheel, sqlite_store):
    assert_it_serves(install(wheel), sqlite_store)


def test_a_wheel_made_from_the_sdist_has_the_files_behind_the_links(wheel, tmp_path):
    command = [sys.executable, "-m", "uv", "build", "--sdist", "--out-dir", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    [sdist] = tmp_path.glob("*.tar.gz")
    pip("wheel", "--no-deps", "--wheel-dir", tmp_path, sdist)
    with zipfile.ZipFile(wheel) as direct, zipfile.ZipFile(tmp_path / wheel.name) as rebuilt:
        assert set(rebuilt.namelist()) == set(direct.namelist())


def test_an_install_from_git_serves_a_game(install, sqlite_store):
    assert_it_serves(install(f"git+{ROOT.as_uri()}"), sqlite_store)
