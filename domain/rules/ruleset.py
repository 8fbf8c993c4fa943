"""A ruleset: a game's name, its options, and how they make its rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

import msgspec

from domain.cards.names import FRENCH_RANKS, FRENCH_SUITS
from domain.events.game import OptionValues
from domain.refusal import RefusedError
from domain.rules.options import Options
from domain.rules.rules import Rules


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset[OptionsT: Options]:
    key: str
    name: str
    family: Literal["trumps", "trix", "triomphe", "pool"]
    summary: str
    options: type[OptionsT]
    rules: Callable[[OptionsT], Rules]
    direction: Literal["clockwise", "anticlockwise"] = "anticlockwise"
    version: int = 1
    suit_names: Mapping[str, str] = field(default_factory=FRENCH_SUITS.copy)
    rank_names: Mapping[str, str] = field(default_factory=FRENCH_RANKS.copy)
    in_tournaments: OptionValues = field(default_factory=dict)
    """The values that a tournament must play with."""

    def __post_init__(self) -> None:
        self.rules(self.options())  # so that rules which cannot work are refused where defined

    @cached_property
    def defaults(self) -> OptionValues:
        return self.settle({})

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The options, as a JSON Schema."""
        schema: dict[str, Any] = msgspec.json.schema(self.options)["$defs"][self.options.__name__]
        for name, option in schema["properties"].items():
            option["default"] = self.defaults[name]
        return schema | {"title": f"{self.name} options"}

    @cached_property
    def players(self) -> tuple[int, ...]:
        return tuple(sorted(self.schema["properties"]["players"]["enum"]))

    def settle(
        self, given: OptionValues, *, tournament: bool = False, deals: int | None = None
    ) -> OptionValues:
        """Every option, defaults filled in. `deals` is the fixed length of a duplicate game."""
        names = self.options.__struct_fields__
        required = dict(self.in_tournaments) if tournament else {}
        if deals:
            required |= {k: v for k, v in (("hands", deals), ("target", None)) if k in names}
        for name, value in required.items():
            if given.get(name) not in (None, value):
                wanted = "left out" if value is None else msgspec.json.encode(value).decode()
                detail = f"In this tournament the option `{name}` must be {wanted}."
                raise RefusedError("invalid_request", detail)
        return msgspec.structs.asdict(self.parse(given | required)) | required

    def rules_for(self, options: OptionValues) -> Rules:
        return _rules_for(self, tuple(sorted(options.items())))

    def parse(self, given: OptionValues) -> OptionsT:
        names = self.options.__struct_fields__
        for name in given:
            if name not in names:
                detail = f"`{self.key}` has no option `{name}`. It has: {', '.join(names)}."
                raise RefusedError("invalid_request", detail)
        try:
            # Null asks for the default, so settled options can be sent again as they are.
            return msgspec.convert({k: v for k, v in given.items() if v is not None}, self.options)
        except msgspec.ValidationError as error:
            raise RefusedError("invalid_request", self._explained(error)) from None

    def _explained(self, error: msgspec.ValidationError) -> str:
        reason, _, name = str(error).removesuffix("`").partition(" - at `$.")
        if not name:
            return f"These options cannot work: {error}."
        if allowed := self.schema["properties"][name].get("enum"):
            reason = f"Choose one of {', '.join(map(str, allowed))}"
        return f"The option `{name}` has a bad value. {reason}."


@lru_cache(maxsize=1024)
def _rules_for(ruleset: Ruleset[Any], options: tuple[tuple[str, Any], ...]) -> Rules:
    """Games with the same options share one Rules."""
    return ruleset.rules(ruleset.parse(dict(options)))
