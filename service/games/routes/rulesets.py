"""The games that can be played."""

from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from domain.cards.deck import SUITS, Card, cards_of
from domain.events.game import OptionValues
from domain.rulesets import RULESETS
from service.errors import Problem
from service.http import Call, Page, PageQuery, route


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


@cache
def _described(key: str) -> Ruleset:
    ruleset = RULESETS[key]
    rules = ruleset.rules_for(ruleset.defaults)
    return Ruleset(
        key=key,
        name=ruleset.name,
        family=ruleset.family,
        summary=ruleset.summary,
        version=ruleset.version,
        players=ruleset.players,
        direction=ruleset.direction,
        pack=cards_of(rules.pack),
        ranks=dict(zip(SUITS, rules.order.ranks, strict=True)),
        suit_names=dict(ruleset.suit_names),
        rank_names=dict(ruleset.rank_names),
        options=ruleset.schema,
        defaults=ruleset.defaults,
    )


@route("GET", "/v1/rulesets", example=Page([_described("triomphe")]))
async def list_rulesets(call: Call, query: PageQuery) -> Page[Ruleset]:
    """List the rulesets.

    Each comes with its options, their meanings and their defaults.
    """
    keys = list(RULESETS)
    last = query.position(str)
    rest = keys[keys.index(last) + 1 :] if last in RULESETS else keys
    return query.page([_described(key) for key in rest], lambda ruleset: ruleset.key)


@route("GET", "/v1/rulesets/{ruleset}", example=_described("triomphe"))
async def get_ruleset(call: Call, ruleset: str) -> Ruleset:
    """Read one ruleset.

    It is named by its `key`.
    """
    if ruleset not in RULESETS:
        raise Problem("not_found", "There is no such ruleset. GET /v1/rulesets lists them.")
    return _described(ruleset)


ROUTES = (list_rulesets, get_ruleset)
