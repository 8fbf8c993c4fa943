import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import ROOT


@pytest.mark.parametrize(
    ("package", "imports", "complaint"),
    [
        ("domain", "hashlib, msgspec, httpx", "domain.stray imports httpx"),
        ("projections", "domain, service", "projections.stray -> service"),
    ],
)
def test_a_stray_import_breaks_one_contract(tmp_path, package, imports, complaint):
    for name in ("domain", "projections", "service"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").touch()
    (tmp_path / package / "stray.py").write_text(f"import {imports}\n")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    linter = Path(sys.executable).with_name("lint-imports")
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([linter], cwd=tmp_path, env=env, capture_output=True, text=True)

    assert done.returncode == 1
    assert "1 kept, 1 broken" in done.stdout
    assert complaint in done.stdout
    assert "msgspec" not in done.stdout.replace("only msgspec", "")
