"""One game's rules, put together from the pages of docs/rules and their translations.

A section is for every game of its page, unless its heading, or a comment on the next line, names
rulesets. A heading that is followed by `<!-- not for players -->` is for none.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from msgspec import Meta, Struct

from domain.rulesets import RULESETS
from service.languages import Language, rules_page

_SECTION = re.compile(r"^(?=#+ )", re.MULTILINE)
_HEADING = re.compile(r"(#+) .*\n(<!--.*-->\n)?")
_LINK = re.compile(r"\[([^]]+)]\([^)]+\)")
_FOR_NONE = "<!-- not for players -->\n"


class Element(Struct):
    """A piece of text, for a client that has no reader of Markdown."""

    tag: Annotated[str, Meta(description="As in HTML, such as `h2`, `p`, `td` or `code`.")]
    children: list[Element | str]


class RulesPage(Struct):
    language: Annotated[str, Meta(description="`en` where there is no translation.")]
    children: list[Element | str]


class RulesTree(Struct):
    """The game's own rules, and then those that it shares."""

    pages: list[RulesPage]


@cache
def as_markdown(key: str, language: Language) -> str:
    return "\n".join(text for _, text in _pages(key, language))


@cache
def as_tree(key: str, language: Language) -> RulesTree:
    parser = MarkdownIt("js-default")
    return RulesTree(
        [
            RulesPage(written_in, list(_within(SyntaxTreeNode(parser.parse(text)))))
            for written_in, text in _pages(key, language)
        ]
    )


def _pages(key: str, language: Language) -> Iterator[tuple[Language, str]]:
    ruleset = RULESETS[key]
    at_a_table = ["table"] if "enforcement" in ruleset.schema["properties"] else []
    for name in (ruleset.family, "README", *at_a_table):
        written_in, text = rules_page(name, language)
        yield written_in, _LINK.sub(r"\1", "".join(_sections_for(key, text)))


def _sections_for(key: str, page: str) -> Iterator[str]:
    left_out_at = None
    for section in _SECTION.split(page)[1:]:
        heading = _HEADING.match(section)
        assert heading
        depth, comment = len(heading[1]), heading[2] or ""
        if left_out_at is not None and depth > left_out_at:
            continue
        named = RULESETS.keys() & re.findall(r"`(.*?)`", heading[0])
        left_out_at = depth if comment == _FOR_NONE or (named and key not in named) else None
        if left_out_at is None:
            yield section.replace(comment, "", 1)


def _within(parent: SyntaxTreeNode) -> Iterator[Element | str]:
    for node in parent.children:
        if node.type == "text":
            yield node.content
        elif node.type == "softbreak":
            yield " "
        elif node.type == "code_inline":
            yield Element("code", [node.content])
        elif node.type == "inline" or node.hidden:
            yield from _within(node)
        else:
            yield Element(node.tag, list(_within(node)))
