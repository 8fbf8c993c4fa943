"""Prints what a language's catalogues lack, ready to fill in: python -m scripts.translations ar"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from domain.rulesets import RULESETS
from service.languages import TRANSLATED, Language, Part, catalogue

ROOT = Path(__file__).resolve().parents[1]
_STRING = r'("(?:[^"\\]|\\.)*")'
_CALL = re.compile(rf"\bt\(\s*{_STRING}|\btn\(\s*{_STRING},\s*{_STRING}")
_COMMENT = re.compile(r"^\s*(/\*\*.*|//.*)", re.MULTILINE)

English = str | tuple[str, ...]
"""A sentence, or its singular and its plural."""


def wanted(part: Part) -> dict[English, str]:
    """Every text that is shown, with a place where it stands."""
    if part == "site":
        return dict(_of_the_site())
    return dict(_of_rulesets()) | dict(_of_the_server())


def missing(language: Language, part: Part) -> Catalog:
    known, lacking = catalogue(language, part), Catalog(language, fuzzy=False)
    for english, place in wanted(part).items():
        if english not in known:
            lacking.add(english, locations=[(place, 0)])
    return lacking


def _of_the_site() -> Iterator[tuple[English, str]]:
    """Not by Babel, whose reader of JavaScript misses a call among the arguments of another."""
    for path in sorted(ROOT.glob("service/web/static/*/*.js")):
        for text, one, many in _CALL.findall(_COMMENT.sub("", path.read_text())):
            english = json.loads(text) if text else (json.loads(one), json.loads(many))
            yield english, str(path.relative_to(ROOT))


def _of_the_server() -> Iterator[tuple[English, str]]:
    for package in ("domain", "projections", "service"):
        found = extract_from_dir(ROOT / package, keywords={"say": None, "say_count": (1, 2)})
        yield from ((english, f"{package}/{path}") for path, _, english, *_ in found)


def _of_rulesets() -> Iterator[tuple[English, str]]:
    for key, ruleset in RULESETS.items():
        options = ruleset.schema["properties"].values()
        names = (*ruleset.suit_names.values(), *ruleset.rank_names.values())
        helps = (option["description"] for option in options if "description" in option)
        yield from ((text, key) for text in (ruleset.name, ruleset.summary, *names, *helps))


if __name__ == "__main__":
    for language in (one for one in TRANSLATED if one in sys.argv[1:]):
        write_po(sys.stdout.buffer, missing(language, "api"), width=100, omit_header=True)
        write_po(sys.stdout.buffer, missing(language, "site"), width=100, omit_header=True)
