import re
import subprocess
import sys

import pytest

from domain.rulesets import RULESETS
from tests.harness import ROOT
from triomphe import Refused, Table


def play(table):
    while not table.over:
        seat = table.to_act[0]
        table.act(seat, table.house_bot(seat, "random"))
    return table


@pytest.mark.parametrize("key", RULESETS)
def test_any_ruleset_is_played_to_its_end_and_a_copy_plays_on_by_itself(key):
    table = Table(key, seed=1)
    start, copy = table.view(0), table.copy()
    assert (table.result, play(copy).result) == (None, copy.view()["result"])
    assert (table.view(0), len(copy.result["places"])) == (start, len(start["seats"]))


def test_the_seed_fixes_the_deals():
    unseeded = Table("trix")
    tables = Table("trix", seed=7), Table("trix", seed=7), Table("trix", seed=unseeded.seed)
    first, same, other = (table.events() for table in tables)
    assert first == same != other == unseeded.events()


def test_a_seat_sees_only_its_own_cards():
    table = Table("trumps", seed=1)
    (dealt,) = (event["data"] for event in table.events(2) if event["data"]["type"] == "dealt")
    assert [hand is not None for hand in dealt["hands"]] == [False, False, True, False]
    assert (table.view()["hand"], sorted(table.view(2)["hand"])) == (
        None,
        sorted(dealt["hands"][2]),
    )


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda table: table.act(1, {"type": "play", "card": "AS"}), "not_your_turn"),
        (
            lambda table: table.act(0, {"type": "play", "card": table.view(1)["hand"][0]}),
            "card_not_held",
        ),
        (lambda table: table.act(0, "AS"), "invalid_request"),
        (lambda table: table.act(0, None), "invalid_request"),
        (lambda table: table.view(-1), "invalid_request"),
        (lambda table: table.house_bot(0, "genius"), "invalid_request"),
        (lambda table: Table("whist"), "invalid_request"),
        (lambda table: Table("trix", {"kingdoms": 3}), "invalid_request"),
    ],
)
def test_a_refusal_has_the_apis_code_and_changes_nothing(attempt, code):
    table = Table("trumps", {"first_dealer": 3}, seed=1)
    before = table.events()
    with pytest.raises(Refused) as refused:
        attempt(table)
    assert (refused.value.code, table.events()) == (code, before)


def python(script, folder=ROOT):
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_loads_nothing_of_the_server():
    loaded = python("import sys, triomphe; triomphe.Table('trix'); print(*sys.modules)").split()
    assert {"litestar", "asyncpg", "redis", "service"}.isdisjoint(loaded)


def test_the_examples_of_the_docs_print_what_they_say():
    page = (ROOT / "docs/python.md").read_text()
    examples = re.findall(r"^```python\n([^`]*)```\n\n```text\n([^`]*)```", page, re.M)
    assert len(examples) == 2
    for script, printed in examples:
        assert python(script) == printed
