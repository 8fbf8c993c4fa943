import json
import subprocess

import pytest

from tests.harness import ROOT
from tests.harness.server import TRIOMPHE, clean_environment
from triomphe import Table

BOTS = """
import random
print("loading")

def lucky(view):
    print("thinking")
    return random.choice(view["legal"])

def raises(view):
    return view["legal"][0] if len(view["hand"]) > 11 else 1 / 0

def cheats(view):
    return {"type": "play", "card": view["hand"][-1]}
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    how = {"cwd": tmp_path, "env": clean_environment({"PYTHONPATH": str(ROOT)}), "text": True}
    return lambda line: subprocess.run(
        [*TRIOMPHE, "arena", *line.split()], capture_output=True, **how
    )


def test_a_seed_gives_the_same_score_again_whatever_a_bot_draws_or_prints(arena):
    first, again = (arena("trumps club mine:lucky --games 39 --seed 5 --json") for _ in range(2))
    score = json.loads(first.stdout)
    assert (first.stdout, score["games"]) == (again.stdout, 40)
    assert (score["first"] > 0.6, score["lead"] > score["margin"] > 0) == (True, True)


def test_the_deals_are_rotated_so_that_a_bot_has_no_lead_over_itself(arena):
    score = json.loads(arena("trix club club --games 8 --option kingdoms=1 --json").stdout)
    assert [score[name] for name in ("games", "lead", "margin")] == pytest.approx([8, 0, 0])


@pytest.mark.parametrize(
    ("bot", "cause"), [("raises", "ZeroDivisionError"), ("cheats", "must_follow_suit")]
)
def test_a_faulty_bot_is_reported_with_the_seed_and_the_position(arena, bot, cause):
    done = arena(f"trumps mine:{bot} club --seed 9")
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert "Table('trumps', {}, seed='9-0')" in done.stderr
    view = json.loads(done.stderr.partition("View: ")[2])
    assert set(view["hand"]) <= set(Table("trumps", seed="9-0").view(view["you"])["hand"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("whist club random", "no ruleset `whist`"),
        ("trix genius random", "module:function"),
        ("trix club mine:absent", "cannot be loaded"),
    ],
)
def test_what_cannot_be_played_is_refused_in_a_line(arena, line, cause):
    done = arena(line)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)
