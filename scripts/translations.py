"""Prints what a language's catalogues lack, ready to fill in: python -m scripts.translations ar"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from domain.rulesets import RULESETS
from service.languages import TRANSLATED, Language, Part, catalogue

ROOT = Path(__file__).resolve().parents[1]

English = str | tuple[str, ...]
"""A sentence, or its singular and its plural."""


def wanted(part: Part) -> dict[English, str]:
    """Every text that is shown, with a place where it stands."""
    if part == "site":
        return dict(_marked("service/web/static", "**.js", "javascript", "t", "tn"))
    found = dict(_of_rulesets())
    for package in ("domain", "projections", "service"):
        found.update(_marked(package, "**.py", "python", "say", "say_count"))
    return found


def missing(language: Language, part: Part) -> Catalog:
    known, lacking = catalogue(language, part), Catalog(language, fuzzy=False)
    for english, place in wanted(part).items():
        if english not in known:
            lacking.add(english, locations=[(place, 0)])
    return lacking


def _marked(
    folder: str, files: str, syntax: str, plain: str, counted: str
) -> Iterator[tuple[English, str]]:
    found = extract_from_dir(
        ROOT / folder,
        [(files, syntax)],
        {files: {"parse_template_string": True}},
        keywords={plain: None, counted: (1, 2)},
    )
    return ((english, f"{folder}/{path}") for path, _, english, *_ in found)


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
