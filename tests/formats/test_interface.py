import ast
import json
import subprocess
import sys

import pytest

from domain import moved, rulesets
from domain.game import aggregate
from domain.state import results
from projections import moved as moved_projections
from service import moved as moved_service
from tests.formats.frozen import HERE, INTERFACES, read
from tests.formats.interface import PACKAGES, breaks
from tests.harness import ROOT

RELEASED = {path.name: json.loads(read(path)) for path in INTERFACES.iterdir()}
FIRST = RELEASED["1.0.0.json.gz"]


@pytest.mark.parametrize("release", RELEASED)
def test_all_that_was_released_is_still_offered(release):
    assert list(breaks(RELEASED[release])) == []


def test_the_first_interface_has_every_name_that_was_frozen_with_format_1():
    listed = {name.replace(":", ".") for name in FIRST}
    for name, arguments in FIRST.items():
        form = "{}({})" if ":" in name else "{} {}"
        listed |= {form.format(name.replace(":", "."), one[0]) for one in arguments or ()}
    assert set(read(HERE / "1/names.txt.gz").decode().splitlines()) - listed == set()


@pytest.mark.parametrize(
    ("module", "name", "changed", "complaint"),
    [
        (rulesets, "RULESETS", None, "domain.rulesets:RULESETS is gone"),
        (aggregate, "decide", lambda command, game: 0, "domain.game:decide has moved `game`"),
        (aggregate, "decide", lambda game, *, command: 0, "domain.game:decide has moved `command`"),
        (aggregate, "decide", lambda game, order: 0, "domain.game:decide has lost `command`"),
        (aggregate, "decide", lambda game, command, now: 0, "domain.game:decide requires `now`"),
        (aggregate, "fold", lambda events, game: 0, "domain.game:fold requires `game`"),
        (results, "Result", type("Result", (), {}), "domain.results:Result.places is gone"),
    ],
)
def test_the_check_notices_a_break(monkeypatch, module, name, changed, complaint):
    if changed:
        monkeypatch.setattr(module, name, changed)
    else:
        monkeypatch.delattr(module, name)
    assert complaint in breaks({key: one for key, one in FIRST.items() if f":{name}" in key})


def test_a_program_written_against_the_first_release_runs_unchanged():
    program = HERE / "program_of_1_0.py"
    done = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", program.with_suffix(".txt").read_text())


def test_our_own_code_imports_nothing_from_an_old_place():
    old = moved.MOVED | moved_projections.MOVED | moved_service.MOVED
    stale = []
    for folder in (*PACKAGES, "tests", "benchmarks"):
        for path in (ROOT / folder).rglob("*.py"):
            if path.name == "program_of_1_0.py" or "node_modules" in path.parts:
                continue
            for node in ast.walk(ast.parse(path.read_text())):
                for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                    place = ROOT / node.module.replace(".", "/") / alias.name
                    is_module = place.is_dir() or place.with_suffix(".py").is_file()
                    names = {node.module, *(f"{node.module}{sign}{alias.name}" for sign in ".:")}
                    if not is_module and names & old.keys():
                        stale.append(f"{path}: {node.module} {alias.name}")
    assert stale == []
