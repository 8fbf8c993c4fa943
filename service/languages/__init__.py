"""Translations. A language is a folder: gettext catalogues for `api` and `site`, and `rules`."""

import gettext
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Annotated, Literal

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from msgspec import Meta

type Language = Literal["en", "ar"]
type Lang = Annotated[Language, Meta(description="The language of the texts.")]
type Part = Literal["api", "site"]
TRANSLATED: tuple[Language, ...] = ("ar",)


@cache
def catalogue(language: Language, part: Part) -> Catalog:
    """All of that folder's files as one."""
    whole = Catalog(language, fuzzy=False)
    for path in sorted(Path(__file__).with_name(language).glob(f"{part}/*.po")):
        with path.open("rb") as file:
            for message in read_po(file, language):
                if message.id:
                    whole[message.id] = message
    return whole


@cache
def translations(language: Language) -> gettext.NullTranslations:
    """For the API's texts. What a catalogue lacks stays English."""
    compiled = BytesIO()
    write_mo(compiled, catalogue(language, "api"))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def rules_page(name: str, language: Language) -> tuple[Language, str]:
    """A page of docs/rules, which en/rules links to. One that is not translated stays English."""
    path = Path(__file__).with_name(language) / "rules" / f"{name}.md"
    if language != "en" and not path.exists():
        return rules_page(name, "en")
    return language, path.read_text(encoding="utf-8")
