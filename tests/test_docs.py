import re

import pytest

from tests.harness import ROOT
from tests.harness.docs import run_shell, shell_blocks

PAGES = sorted(page.relative_to(ROOT) for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_link_within_the_docs_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(ROOT / page)):
        path, _, anchor = link.partition("#")
        target = (ROOT / page).parent / path if path else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


@pytest.mark.deep
def test_the_readmes_first_game_is_played_to_its_end(sqlite_server, tmp_path):
    [script] = shell_blocks("README.md", "## A first game")
    printed = run_shell(script, tmp_path, URL=sqlite_server.url)
    view = sqlite_server.api.view(printed.strip().rpartition("/")[2])
    assert (view["ruleset"], view["status"], len(view["sheet"])) == ("trix", "finished", 5)
