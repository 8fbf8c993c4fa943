"""Finds the changes to an OpenAPI document that would break a client of an earlier one.

Whatever a client could send must still be taken, and whatever it is given must still be what it
was promised. Clients ignore fields and tagged variants that they do not know, so a reply may gain
those. The names of operations and schemas count too, since generated code uses them.
"""

from collections.abc import Iterator
from typing import Any, Literal

Node = dict[str, Any]
Direction = Literal["request", "reply"]

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")

ADDED_VALUES = {"knockout", "expert", "unsolved_claim"}
"""Values that a reply's enum has gained on purpose: they name what a newer client asked for."""


def breaking_changes(old: Node, new: Node) -> list[str]:
    return list(dict.fromkeys(_Comparison(old, new).breaks()))


class _Comparison:
    def __init__(self, old: Node, new: Node) -> None:
        self._old = old
        self._new = new
        self._compared: set[tuple[int, int, Direction]] = set()

    def breaks(self) -> Iterator[str]:
        for path, methods in self._old["paths"].items():
            for method, old in methods.items():
                where = f"{method.upper()} {path}"
                if new := self._new["paths"].get(path, {}).get(method):
                    yield from self._operation(where, old, new)
                else:
                    yield f"{where}: removed"
        for name in self._old["components"]["schemas"]:
            if name not in self._new["components"]["schemas"]:
                yield f"schema {name}: removed or renamed"

    def _operation(self, where: str, old: Node, new: Node) -> Iterator[str]:
        for key in ("operationId", "tags"):
            if old.get(key) != new.get(key):
                yield f"{where}: {key} changed"
        for held in old.get("security") or [{}]:
            if not any(_satisfies(held, needed) for needed in new.get("security") or [{}]):
                yield f"{where}: needs more rights"
        yield from self._parameters(where, old, new)

        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where}: the body is now required"
        yield from self._content(f"{where} body", old_body, new_body, "request")

        for status in old["responses"].keys() ^ new["responses"].keys():
            parameter = new["responses"].get(status, {}).get("x-only-with")
            is_asked_for = parameter and parameter not in (
                each["name"] for each in old.get("parameters", ())
            )
            if status.startswith("2") and not is_asked_for:
                yield f"{where}: status {status} was added or removed"
        for status in old["responses"].keys() & new["responses"].keys():
            old_reply = _resolved(self._old, old["responses"][status])
            new_reply = _resolved(self._new, new["responses"][status])
            yield from self._content(f"{where} {status}", old_reply, new_reply, "reply")

    def _parameters(self, where: str, old: Node, new: Node) -> Iterator[str]:
        before = {(each["in"], each["name"]): each for each in old.get("parameters", ())}
        after = {(each["in"], each["name"]): each for each in new.get("parameters", ())}
        for key, parameter in (before | after).items():
            here = f"{where} parameter {parameter['name']}"
            if key not in after:
                yield f"{here}: removed"
            elif parameter.get("required") and not before.get(key, {}).get("required"):
                yield f"{here}: now required"
            elif key in before:
                yield from self._schema(here, before[key]["schema"], parameter["schema"], "request")

    def _content(self, where: str, old: Node, new: Node, way: Direction) -> Iterator[str]:
        for media_type, before in old.get("content", {}).items():
            if after := new.get("content", {}).get(media_type):
                yield from self._schema(where, before["schema"], after["schema"], way)
                items = before.get("x-item-schema", {}), after.get("x-item-schema", {})
                yield from self._schema(f"{where} item", *items, way)
            else:
                yield f"{where}: {media_type} removed"

    def _schema(self, where: str, old: Node, new: Node, way: Direction) -> Iterator[str]:
        if way == "request" and (before := _default(old)) is not None and before != _default(new):
            yield f"{where}: the default changed"
        olds, news = _choices(self._old, old), _choices(self._new, new)
        takers, given = (news, olds) if way == "request" else (olds, news)
        for kind in given:
            if kind in takers:
                yield from self._choice(where, olds[kind], news[kind], way)
            elif "anything" in takers or (kind == "integer" and "number" in takers):
                continue
            elif way == "request":
                yield f"{where}: no longer takes {kind}"
            elif not (_is_variant(kind) and any(map(_is_variant, takers))):
                yield f"{where}: may now be {kind}"

    def _choice(self, where: str, old: Node, new: Node, way: Direction) -> Iterator[str]:
        if (id(old), id(new), way) in self._compared:  # shared, or holding itself
            return
        if "title" in old:
            self._compared.add((id(old), id(new), way))
            where = f"in a {way}, {old['title']}"
        taker, giver = (new, old) if way == "request" else (old, new)
        if way == "reply" and "enum" in taker:
            taker = taker | {"enum": [*taker["enum"], *ADDED_VALUES]}
        for limit in _narrower_limits(taker, giver):
            yield f"{where}: {limit} was {'tightened' if way == 'request' else 'loosened'}"
        for name in set(taker.get("required", ())) - set(giver.get("required", ())):
            yield f"{where}.{name}: now {'required' if way == 'request' else 'optional'}"
        for name, before in old.get("properties", {}).items():
            if (after := new.get("properties", {}).get(name)) is None:
                yield f"{where}.{name}: removed"
            else:
                yield from self._schema(f"{where}.{name}", before, after, way)
        for key in ("items", "additionalProperties"):
            before, after = old.get(key, {}), new.get(key, {})
            if isinstance(before, dict) and isinstance(after, dict) and (before or after):
                yield from self._schema(f"{where}[]", before, after, way)
            elif way == "request" and after is False and before is not False:
                yield f"{where}: no longer takes other {key}"
        for before, after in zip(
            old.get("prefixItems", ()), new.get("prefixItems", ()), strict=False
        ):
            yield from self._schema(f"{where}[]", before, after, way)


def _resolved(document: Node, node: Node) -> Node:
    while "$ref" in node:
        _, section, kind, name = node["$ref"].split("/")
        node = document[section][kind][name]
    return node


def _choices(document: Node, schema: Node) -> dict[str, Node]:
    """The alternatives of a schema, by JSON type, and by tag for tagged objects."""
    schema = _resolved(document, schema)
    if members := schema.get("oneOf") or schema.get("anyOf"):
        return {kind: of for each in members for kind, of in _choices(document, each).items()}
    tag = schema.get("properties", {}).get("type", {}).get("const")
    return {f"variant {tag}" if tag else schema.get("type", "anything"): schema}


def _is_variant(kind: str) -> bool:
    return kind.startswith("variant ")


def _narrower_limits(taker: Node, giver: Node) -> Iterator[str]:
    """The keywords by which `taker` refuses a value that `giver` allows."""
    for key in _LOWER_BOUNDS:
        if key in taker and (key not in giver or giver[key] < taker[key]):
            yield key
    for key in _UPPER_BOUNDS:
        if key in taker and (key not in giver or giver[key] > taker[key]):
            yield key
    for key in ("pattern", "format", "multipleOf", "uniqueItems"):
        if key in taker and taker[key] != giver.get(key):
            yield key
    taken, given = _values(taker), _values(giver)
    if taken is not None and (given is None or any(value not in taken for value in given)):
        yield "the list of values"


def _values(schema: Node) -> list[Any] | None:
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _default(schema: Node) -> Any:
    return schema.get("default", schema.get("x-default"))


def _satisfies(held: Node, needed: Node) -> bool:
    return all(name in held and set(rights) <= set(held[name]) for name, rights in needed.items())
