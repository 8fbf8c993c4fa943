import pytest

from domain.rulesets import RULESETS
from service.games.rulebook import as_markdown
from tests.harness import ok


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("key", RULESETS)
def test_a_games_rules_name_each_of_its_options(key, language):
    text = as_markdown(key, language)
    assert [name for name in RULESETS[key].schema["properties"] if f"`{name}`" not in text] == []
    assert "<!--" not in text
    assert ".md" not in text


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
