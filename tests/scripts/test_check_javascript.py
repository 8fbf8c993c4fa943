import pytest

from scripts.check_javascript import ROOT, check

UNTYPED = "export const twice = (n) => n * 2;\n"
NEW = """\
import { twice } from "./dom.js";
/** @param {import("triomphe-api").Token} token */
export const title = (token) => twice(token.lable);
export const half = (n) => n / 2;
"""


@pytest.mark.deep
def test_a_new_file_is_checked_against_the_api_and_an_exempt_one_that_it_imports_is_not(tmp_path):
    folder = tmp_path / "service/web/static/site"
    folder.mkdir(parents=True)
    (folder / "dom.js").write_text(UNTYPED)
    (folder / "new.js").write_text(NEW)
    done = check(tmp_path)
    misspelt, untyped = done.stdout.splitlines()
    assert done.returncode != 0
    assert misspelt.startswith("service/web/static/site/new.js(3,")
    assert "'lable'" in misspelt
    assert untyped.startswith("service/web/static/site/new.js(4,")
    assert "'any'" in untyped


def test_no_exemption_outlasts_its_file():
    exempt = (ROOT / "scripts/tsc-exempt.txt").read_text().split()
    assert [path for path in exempt if not (ROOT / path).is_file()] == []
