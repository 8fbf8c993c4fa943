"""msgspec's JSON schemas, reshaped into what client generators read well."""

import inspect
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import inspect as shapes

from service.http.decoding import MAX_NUMBER, MAX_STRING

Schema = dict[str, Any]

REF = "#/components/schemas/"

_JSON_TYPES = {str: "string", int: "integer", bool: "boolean"}


class Schemas:
    """The schemas of what clients send and receive, and the components that those refer to."""

    def __init__(self, sent: Iterable[Any], received: Iterable[Any]) -> None:
        sent = list(sent)
        types = [*sent, *received]
        roots, components = msgspec.json.schema_components(types, ref_template=REF + "{name}")
        self._structs = _structs_in(types)
        self._sent = set(_structs_in(sent))
        self.components: dict[str, Schema] = {}
        for name, schema in components.items():
            self._add(_plain_name(name), self._component(name, schema))
        self._roots = [(of, self._tidy(root)) for of, root in zip(types, roots, strict=True)]

    def of(self, shape: Any) -> Schema:
        return next(root for known, root in self._roots if known == shape)

    def fields_of(self, query: Any) -> Iterator[tuple[str, Schema, bool]]:
        """The name and schema of each parameter of a query, and whether it is required."""
        _, components = msgspec.json.schema_components([query], ref_template=REF + "{name}")
        whole = components.pop(query.__name__)
        for name, schema in components.items():
            self._add(_plain_name(name), self._tidy(schema))
        for name, schema in whole["properties"].items():
            schema = _without_null(self._tidy(schema))
            _note_bounds(schema)
            yield name, schema, name in whole["required"]

    def _add(self, name: str, schema: Schema) -> None:
        schema = {**schema, "title": name}
        if self.components.setdefault(name, schema) != schema:
            raise ValueError(f"Two different types would both be documented as {name}")

    def _component(self, name: str, schema: Schema) -> Schema:
        schema = self._tidy(schema)
        if "description" in schema:
            schema["description"] = unwrapped(schema["description"])
        struct = self._structs.get(name.rpartition("__")[2].partition("_")[0])
        for field, value in schema.get("properties", {}).items():
            if struct and struct.__name__ in self._sent:
                _note_bounds(value)
            if "default" not in value:
                continue
            # openapi-typescript takes a field with a default for a required one.
            default = json.loads(json.dumps(value.pop("default")))  # tuples become lists
            if struct and struct.__name__ in self._sent:
                _note_default(value, default)
            elif struct and not struct.__struct_config__.omit_defaults:
                schema["required"].append(field)
        return schema

    def _tidy(self, given: Schema) -> Schema:
        schema = dict(given)
        if "$ref" in schema:
            schema["$ref"] = REF + _plain_name(schema["$ref"].removeprefix(REF))
        if "properties" in schema:
            schema["properties"] = {k: self._tidy(v) for k, v in schema["properties"].items()}
        for key in ("items", "additionalProperties"):
            if isinstance(schema.get(key), dict):
                schema[key] = self._tidy(schema[key])
        for key in ("anyOf", "prefixItems"):
            if key in schema:
                schema[key] = [self._tidy(each) for each in schema[key]]
        if schema.get("items") is False:  # `maxItems` says the same, and generators know it
            del schema["items"]
        if "enum" in schema:
            _type_the_enum(schema)
        return self._tagged_union(schema) if "discriminator" in schema else schema

    def _tagged_union(self, schema: Schema) -> Schema:
        """`oneOf`, under a name of its own: its `Meta(title=)`, or its members' base class."""
        members = schema.pop("anyOf")
        union = {"oneOf": members, "discriminator": schema.pop("discriminator")}
        name = schema.pop("title", None) or self._family_of(members)
        if name is None or self.components.get(name, union)["oneOf"] != members:
            return schema | union
        self._add(name, union)
        return schema | {"$ref": REF + name}

    def _family_of(self, members: list[Schema]) -> str | None:
        classes = [self._structs.get(member["$ref"].removeprefix(REF)) for member in members]
        for base in classes[0].__mro__ if classes[0] else ():
            is_tagged = issubclass(base, msgspec.Struct) and base.__struct_config__.tag_field
            if is_tagged and all(each and issubclass(each, base) for each in classes):
                return (
                    None if base.__name__ in self._structs else base.__name__.removeprefix("Base")
                )
        return None


def unwrapped(docstring: str) -> str:
    """One line to a paragraph or list item, as viewers keep every line break."""
    return re.sub(r"(?<=\S)\n *(?![-\s])", " ", inspect.cleandoc(docstring))


def _structs_in(types: list[Any]) -> dict[str, Any]:
    """Every Struct class that the types reach, by name."""
    found: dict[str, Any] = {}
    seen: dict[int, object] = {}  # holds each node, so that its id is not used again
    pending: list[Any] = list(shapes.multi_type_info(types))
    while pending:
        node = pending.pop()
        if id(node) in seen:
            continue
        seen[id(node)] = node
        if isinstance(node, shapes.StructType):
            cls = getattr(node.cls, "__origin__", node.cls)
            found[cls.__name__] = cls
        if isinstance(node, shapes.Type | shapes.Field):
            pending += msgspec.structs.astuple(node)
        elif isinstance(node, tuple):
            pending += node
    return found


def _plain_name(name: str) -> str:
    """msgspec calls `Page[Token]` Page_Token_. We call it TokenPage."""
    generic = re.fullmatch(r"([A-Za-z]+)_([A-Za-z]+)_", name)
    return generic[2] + generic[1] if generic else name


def _type_the_enum(schema: Schema) -> None:
    kinds = {type(value) for value in schema["enum"]}
    if len(kinds) == 1 and (kind := _JSON_TYPES.get(kinds.pop())):
        schema["type"] = kind
    if len(schema["enum"]) == 1:
        schema["const"] = schema.pop("enum")[0]


def _note_default(schema: Schema, default: object) -> None:
    if default not in (None, "", [], {}):
        note = f"By default `{json.dumps(default)}`."
        schema["description"] = f"{schema.get('description', '')} {note}".strip()
        schema["x-default"] = default


def _note_bounds(schema: Schema) -> None:
    """What `check_bounds` asks of all that is sent, where the field itself asks no more."""
    if schema.keys() & {"enum", "const"}:
        return
    if schema.get("type") == "string":
        schema.setdefault("maxLength", MAX_STRING)
        schema.setdefault("pattern", r"^[^\x00]*$")
    elif schema.get("type") in ("integer", "number"):
        schema.setdefault("minimum", -MAX_NUMBER)
        schema.setdefault("maximum", MAX_NUMBER)
    for part in (*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(part, dict):
            _note_bounds(part)


def _without_null(schema: Schema) -> Schema:
    """A query string says null by leaving the parameter out."""
    if schema.get("default", ...) is None:
        del schema["default"]
    choices = [each for each in schema.pop("anyOf", ()) if each != {"type": "null"}]
    if len(choices) > 1:
        return schema | {"anyOf": choices}
    return choices[0] | schema if choices else schema
