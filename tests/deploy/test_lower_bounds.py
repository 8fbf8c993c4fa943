"""The oldest release that pyproject.toml allows passes the tests of what it is used for."""

import os
import subprocess
import sys
import tomllib

import pytest

from tests.deploy.test_packaging import pip
from tests.harness import ROOT

pytestmark = pytest.mark.deep


@pytest.mark.parametrize(
    ("library", "tests"),
    [
        ("charset-normalizer", "tests/projections/entry_lists/test_reader.py"),
        ("python-calamine", "tests/projections/entry_lists/test_workbook.py"),
    ],
)
def test_the_oldest_allowed_release_reads_an_entry_list(tmp_path, library, tests):
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [oldest] = [one.replace(">=", "==") for one in required if one.startswith(f"{library}>=")]
    pip("install", "--no-deps", "--target", tmp_path, oldest)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--quiet", tests],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=60,  # an old python-calamine never returns from a damaged sheet
    )
    assert done.returncode == 0, done.stdout
