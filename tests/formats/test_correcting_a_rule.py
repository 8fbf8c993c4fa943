"""The procedure of docs/compatibility.md, carried out on a copy of the code."""

import shutil
import subprocess

import pytest

from tests.harness import BOT, ME, ROOT, Server, play_out
from tests.harness.server import TRIOMPHE

# The "correction": tricks are to be avoided. It also tells apart a bot that takes the wrong rules.
CORRECTION = """
from dataclasses import replace
from domain.rules.contracts import Contract

def _avoiding(options):
    rules = trumps.TRUMPS.rules(options)
    return replace(
        rules,
        score=lambda game: [-points for points in rules.score(game)],
        worth=lambda contract, trump: Contract(trick=-1),
    )

_CURRENT = (replace(trumps.TRUMPS, version=2, rules=_avoiding), *_CURRENT[1:])
_SUPERSEDED += (trumps.TRUMPS,)

RULESETS = """
CLUB = BOT | {"level": "club"}
DEAL = {"dealer": 3, "trump": "none", "hands": [[] for _ in range(4)]}
for number, card in enumerate(rank + suit for suit in "SHDC" for rank in "AKQJT98765432"):
    DEAL["hands"][(number + number // 4) % 4].append(card)


@pytest.fixture
def corrected(tmp_path):
    for package in ("domain", "projections", "service", "triomphe"):
        shutil.copytree(ROOT / package, tmp_path / package)
    listing = tmp_path / "domain/rulesets/__init__.py"
    listing.write_text(listing.read_text().replace("\nRULESETS = ", CORRECTION))
    return tmp_path


@pytest.mark.deep
def test_a_game_in_play_finishes_and_verifies_by_the_rules_that_it_began_with(
    serve, sqlite_store, corrected
):
    class Upgraded(Server):
        def popen_options(self):
            return super().popen_options() | {"cwd": corrected}

    def start(player):
        return player.create("trumps", options={"hands": 1}, seats=[ME, *[CLUB] * 3], deals=[DEAL])

    def cards(game):
        return [event["data"].get("card") for event in ann.events(game)]

    old = serve(sqlite_store)
    ann = old.api.register()
    before, across = start(ann)["id"], start(ann)["id"]
    result = play_out(before, [ann])["result"]
    play_out(across, [ann], until=lambda view: sum(view["deal"]["tricks"]) == 2)
    old.stop()

    with Upgraded(sqlite_store) as new:
        ann = ann.on(new)
        after = start(ann)["id"]
        views = [play_out(game, [ann]) for game in (across, after)]
        assert [view["rules_version"] for view in views] == [1, 2]
        assert (views[0]["result"], sum(views[1]["scores"])) == (result, -26)
        assert cards(before) == cards(across) != cards(after)
        records = [ann.get(f"/v1/games/{game}/record").text for game in (before, across, after)]

    def verify(record, code):
        command = [*TRIOMPHE, "verify", "-"]
        return subprocess.run(command, input=record, cwd=code, capture_output=True, text=True)

    assert [verify(record, corrected).returncode for record in records] == [0, 0, 0]
    assert "needs a newer Triomphe" in verify(records[2], ROOT).stdout
