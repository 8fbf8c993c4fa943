"""The OpenAPI document as TypeScript types, for the JavaScript client.

It is written here, and not by a tool of Node.js, so that one command keeps both files current.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

type Schema = dict[str, Any]

_HEAD = "// Generated from openapi/openapi.json by `triomphe openapi write`.\n"
_JSON = "application/json"
_PLAIN = {
    "string": "string",
    "integer": "number",
    "number": "number",
    "boolean": "boolean",
    "null": "null",
}


def declarations(document: Schema) -> str:
    """A type for each schema, and `Operations`, whose keys are such as "GET /v1/games"."""
    schemas = sorted(document["components"]["schemas"].items())
    types = [
        f"{_comment(one, '')}export type {name} = {_type(one, '')};\n" for name, one in schemas
    ]
    return "\n".join([_HEAD, *types, "export type Operations = {", *_operations(document), "};\n"])


def _operations(document: Schema) -> Iterator[str]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            replies = [one for status, one in operation["responses"].items() if status[0] == "2"]
            parts = {
                "path": _parameters(operation, "path"),
                "query": _parameters(operation, "query"),
                "body": _body(operation.get("requestBody")),
                "reply": " | ".join(dict.fromkeys(map(_reply, replies))),
            }
            yield f'  "{method.upper()} {path}": {{'
            yield from (f"    {name}: {part};" for name, part in parts.items())
            yield "  };"


def _parameters(operation: Schema, place: str) -> str:
    found = [one for one in operation.get("parameters", ()) if one["in"] == place]
    if not found:
        return "undefined"
    properties = {
        one["name"]: one["schema"] | {"description": one.get("description")} for one in found
    }
    required = [one["name"] for one in found if one.get("required")]
    return _object({"properties": properties, "required": required}, "    ")


def _body(body: Schema | None) -> str:
    if body is None:
        return "undefined"
    content = body["content"]
    return _type(content[_JSON]["schema"], "    ") if _JSON in content else "Blob | Uint8Array"


def _reply(reply: Schema) -> str:
    """A file or a stream is `never`, since it is not read as JSON."""
    if "content" not in reply:
        return "null"
    content = reply["content"]
    return _type(content[_JSON]["schema"], "    ") if _JSON in content else "never"


def _type(schema: Schema, indent: str) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices} | {"oneOf": choices}:
            return _union([_type(one, indent) for one in choices], indent)
        case {"type": "array", "prefixItems": items}:
            return f"[{', '.join(_type(one, indent) for one in items)}]"
        case {"type": "array"}:
            item = _type(schema.get("items", {}), indent)
            return f"{item}[]" if item.isidentifier() else f"Array<{item}>"
        case {"type": "object"}:
            return _object(schema, indent)
        case {"type": kind}:
            return _PLAIN[kind]
    return "unknown"


def _union(choices: list[str], indent: str) -> str:
    line = " | ".join(dict.fromkeys(choices))
    return line if len(line) < 80 else f"\n{indent}  | ".join(dict.fromkeys(choices))


def _object(schema: Schema, indent: str) -> str:
    if not schema.get("properties"):
        values = schema.get("additionalProperties", True)
        value = {True: "unknown", False: "never"}[values] if isinstance(values, bool) else None
        return f"{{ [key: string]: {value or _type(values, indent)} }}"
    inner, lines = indent + "  ", []
    for name, one in schema["properties"].items():
        key = name if name.isidentifier() else json.dumps(name)
        mark = "" if name in schema.get("required", ()) else "?"
        lines.append(f"{_comment(one, inner)}{inner}{key}{mark}: {_type(one, inner)};\n")
    return f"{{\n{''.join(lines)}{indent}}}"


def _comment(schema: Schema, indent: str) -> str:
    text = re.sub(r"\s+", " ", schema.get("description") or "").replace("*/", r"*\/")
    return text and f"{indent}/** {text} */\n"
