"""The games that can be played."""

from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, json

from domain.cards.deck import SUITS, Card, cards_of
from domain.events.game import OptionValues
from domain.rulesets import RULESETS
from service.features.games import rulebook
from service.http import ANYONE, Body, Call, Page, PageQuery, Reply, route
from service.languages import Lang, Language, translations
from service.runtime.errors import Problem


class Ruleset(Struct):
    """All that a client needs to draw a game's set-up form and its table."""

    key: str
    name: str
    family: str
    summary: str
    version: Annotated[int, Meta(description="The `rules_version` that new games get.")]
    players: Annotated[tuple[int, ...], Meta(description="The numbers that can play.")]
    direction: Literal["clockwise", "anticlockwise"]
    pack: Annotated[list[Card], Meta(description="With the default options.")]
    ranks: Annotated[dict[str, str], Meta(description="Each plain suit's ranks, highest first.")]
    suit_names: dict[str, str]
    rank_names: dict[str, str]
    options: Annotated[dict[str, Any], Meta(description="A JSON Schema of the options.")]
    defaults: Annotated[OptionValues, Meta(description="The options of a game that names none.")]
    signs: Annotated[
        dict[str, str],
        Meta(description="The names of the suits and ranks in English, to choose pictures by."),
    ] = field(default_factory=dict)


class RulesetsQuery(PageQuery):
    lang: Lang = "en"


class RulesetQuery(Body):
    lang: Lang = "en"


class RulesQuery(RulesetQuery):
    format: Annotated[
        Literal["markdown", "tree"], Meta(description="`tree` is the same text, parsed, as JSON.")
    ] = "markdown"


@cache
def described(key: str, language: Language = "en") -> Ruleset:
    ruleset, said = RULESETS[key], translations(language).gettext
    options = {
        name: one | {"description": said(one["description"])} if "description" in one else one
        for name, one in ruleset.schema["properties"].items()
    }
    rules = ruleset.rules_for(ruleset.defaults)
    return Ruleset(
        key=key,
        name=said(ruleset.name),
        family=ruleset.family,
        summary=said(ruleset.summary),
        version=ruleset.version,
        players=ruleset.players,
        direction=ruleset.direction,
        pack=cards_of(rules.pack),
        ranks=dict(zip(SUITS, rules.order.ranks, strict=True)),
        suit_names={suit: said(name) for suit, name in ruleset.suit_names.items()},
        rank_names={rank: said(name) for rank, name in ruleset.rank_names.items()},
        options=ruleset.schema | {"properties": options},
        defaults=ruleset.defaults,
        signs={**ruleset.suit_names, **ruleset.rank_names},
    )


@route("GET", "/v1/rulesets", access=ANYONE, example=Page([described("triomphe")]))
async def list_rulesets(call: Call, query: RulesetsQuery) -> Page[Ruleset]:
    """List the rulesets.

    Each comes with its options, their meanings and their defaults.
    """
    keys = list(RULESETS)
    last = query.position(str)
    rest = keys[keys.index(last) + 1 :] if last in RULESETS else keys
    return query.page([described(key, query.lang) for key in rest], lambda ruleset: ruleset.key)


@route("GET", "/v1/rulesets/{ruleset}", access=ANYONE, example=described("triomphe"))
async def get_ruleset(call: Call, ruleset: str, query: RulesetQuery) -> Ruleset:
    """Read one ruleset.

    It is named by its `key`.
    """
    return described(_known(ruleset), query.lang)


@route(
    "GET",
    "/v1/rulesets/{ruleset}/rules",
    access=ANYONE,
    returns=rulebook.RulesTree,
    produces={"text/markdown": "# Trumps\n\nPlain whist.\n"},
    example=rulebook.RulesTree([rulebook.RulesPage("en", [rulebook.Element("h1", ["Trumps"])])]),
)
async def get_rules(call: Call, ruleset: str, query: RulesQuery) -> Reply:
    """Read a game's rules.

    They are Markdown: the game's own, and then those that it shares with others. What has not
    been translated is in English.
    """
    key = _known(ruleset)
    if query.format == "tree":
        return Reply(json.encode(rulebook.as_tree(key, query.lang)))
    return Reply(rulebook.as_markdown(key, query.lang).encode(), media_type="text/markdown")


def _known(key: str) -> str:
    if key not in RULESETS:
        raise Problem("not_found", "There is no such ruleset. GET /v1/rulesets lists them.")
    return key
