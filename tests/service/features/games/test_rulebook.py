import re
from typing import get_args

import pytest

from domain.actions import Action, RevokeRemedy
from domain.rulesets import RULESETS
from service.features.games.rulebook import as_markdown
from tests.harness import ROOT, ok

ACTIONS = {kind.__struct_config__.tag for kind in get_args(Action)} | {*get_args(RevokeRemedy)}


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("key", RULESETS)
def test_a_games_rules_name_each_of_its_options(key, language):
    text = as_markdown(key, language)
    assert [name for name in RULESETS[key].schema["properties"] if f"`{name}`" not in text] == []
    assert "<!--" not in text
    assert ".md" not in text
    assert ACTIONS.isdisjoint(re.findall("`(.*?)`", text))
    assert not re.search(r"\b(T|[Rr]uleset|log)\b", text)


def test_the_part_for_programs_names_every_action():
    for_programs = (ROOT / "docs/rules/README.md").read_text().partition("## In the API")[2]
    assert [name for name in ACTIONS if f"`{name}`" not in for_programs] == []


def test_the_rules_leave_out_other_games_and_come_in_the_language_asked_for(sqlite_server):
    api = sqlite_server.api
    reply = api.get("/v1/rulesets/trix-complex/rules")
    assert reply.headers["content-type"] == "text/markdown; charset=utf-8"
    assert "### Doubling" in reply.text
    assert "Turkish" not in reply.text
    assert "### التدبيل" in api.get("/v1/rulesets/trix/rules?lang=ar").text
    tree = ok(api.get("/v1/rulesets/loo/rules?lang=ar&format=tree"))
    assert [page["language"] for page in tree["pages"]] == ["en", "ar"]
    assert api.get("/v1/rulesets/bridge/rules").status_code == 404
    trix = ok(api.get("/v1/rulesets/trix?lang=ar"))
    assert (trix["name"], trix["suit_names"]["H"], trix["signs"]["H"]) == (
        "تركس",
        "الكبة",
        "hearts",
    )
