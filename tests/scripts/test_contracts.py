import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import ROOT

SKELETON = [
    *(f"service/{one}" for one in ("node", "app", "settings", "commands/serve", "web/files")),
    *(f"service/{one}" for one in ("features/games/games", "http/call", "eventlog/log")),
    *(f"service/{one}" for one in ("storage/base", "access/games", "languages/ar")),
    *("service/runtime/clock", "service/runtime/shares/queue"),
    *("domain/cards/deck", "projections/text", "triomphe/table"),
]


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"domain/stray": "hashlib, msgspec, httpx"}, "domain.stray imports httpx"),
        ({"projections/stray": "domain, service"}, "projections.stray -> service"),
        ({f"domain/loose{number}": "sys" for number in range(6)}, "domain.loose5 lies loose"),
        ({"service/http/call": "service.features.games.games"}, "feature BROKEN"),
        ({"service/helper": "sys"}, "service.helper"),
        ({"domain/cards/a": "domain.cards.b", "domain/cards/b": "domain.cards.a"}, "circle BROKEN"),
        ({"domain/cards/a": "domain.x.a", "domain/x/a": "domain.cards.deck"}, "circle BROKEN"),
        ({"service/features/games/games": "service.node"}, "feature BROKEN"),
        ({"service/access/games": "service.storage.base"}, "feature BROKEN"),
        ({"service/access/games": "service.runtime.clock"}, "scheduler BROKEN"),
    ],
)
def test_a_stray_import_breaks_one_contract(tmp_path, files, complaint):
    for name, imports in (dict.fromkeys(SKELETON, "sys") | files).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"{name}.py").write_text(f"import {imports}\n")
        for folder in Path(name).parents[:-1]:
            (tmp_path / folder / "__init__.py").touch()
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    linter = Path(sys.executable).with_name("lint-imports")
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([linter], cwd=tmp_path, env=env, capture_output=True, text=True)

    assert done.returncode == 1
    assert " kept, 1 broken" in done.stdout
    assert complaint in done.stdout
    assert "msgspec" not in done.stdout.replace("only msgspec", "")
