"""Strict, bounded reading of bodies and query strings. A refusal names the field."""

import re
from typing import Any
from urllib.parse import parse_qsl

import msgspec

from service.runtime.errors import Problem, invalid

MAX_BODY_BYTES = 512 * 1024
MAX_DEPTH = 16
MAX_STRING = 10_000
MAX_NUMBER = 2**53 - 1  # what every JSON reader holds exactly

_FAULT_AT = re.compile(r"(.*) - at `(?:key` in `)?\$\.?(.*)`", re.DOTALL)
_NUL_OR_LARGE_NUMBER = re.compile(rb"\\u0000|\d(?:\d{15}|[eE])")
_parse = msgspec.json.Decoder().decode
_parse_wholes_as_integers = msgspec.json.Decoder(
    float_hook=lambda text: int(number) if (number := float(text)).is_integer() else number
).decode


class Body(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """The base of what clients send, in a body or a query string."""


class BodyDecoder[T]:
    def __init__(self, shape: type[T]) -> None:
        self._decode = msgspec.json.Decoder(shape).decode

    def __call__(self, raw: bytes) -> T:
        raw = raw.removeprefix(b"\xef\xbb\xbf") or b"{}"
        try:
            if not _is_plainly_within_bounds(raw):
                check_bounds(_parse(raw))
            try:
                return self._decode(raw)
            except msgspec.ValidationError:  # to JSON Schema, 3.0 is an integer
                return self._decode(msgspec.json.encode(_parse_wholes_as_integers(raw)))
        except msgspec.ValidationError as error:
            raise explained(error, "body") from None
        except UnicodeDecodeError:
            raise invalid("body", "it must be UTF-8") from None
        except msgspec.DecodeError as error:
            raise invalid("body", f"it must be JSON ({error})") from None
        except RecursionError:
            raise invalid("body", f"nest it at most {MAX_DEPTH} deep") from None


def parse_query(raw: bytes) -> dict[str, str]:
    try:
        pairs = parse_qsl(raw.decode(), keep_blank_values=True, errors="strict")
    except ValueError:
        raise invalid("query", "it must be percent-encoded UTF-8") from None
    parameters: dict[str, str] = {}
    for name, value in pairs:
        if name in parameters:
            raise invalid(name[:64], "give it once")
        parameters[name] = value
    return parameters


def decode_query[T](parameters: dict[str, str], shape: type[T]) -> T:
    try:
        query = msgspec.convert(parameters, shape, strict=False)
    except msgspec.ValidationError as error:
        raise explained(error, "query") from None
    for name in parameters:
        if getattr(query, name) is None:  # msgspec reads the text "null" so, unless text is wanted
            raise invalid(name, "leave it out rather than sending null")
    check_bounds(msgspec.to_builtins(query))
    return query


def explained(error: msgspec.ValidationError, whole: str) -> Problem:
    """msgspec's complaint, led by the field, or by `whole` when it is about all of the input."""
    located = _FAULT_AT.fullmatch(str(error))
    fault, field = located.groups() if located else (str(error), "")
    return invalid(field or whole, fault[0].lower() + fault[1:200])


def check_bounds(value: Any, path: tuple[str | int, ...] = ()) -> None:
    """Refuses what no field may hold, whatever its type, since a store or a client would choke."""
    kind = type(value)
    if kind is str:
        if len(value) > MAX_STRING:
            raise invalid(_spelled(path), f"keep it to {MAX_STRING} characters")
        if "\0" in value:
            raise invalid(_spelled(path), "it must not hold a NUL character")
    elif kind is dict or kind is list:
        if len(path) >= MAX_DEPTH:
            raise invalid(_spelled(path), f"nest it at most {MAX_DEPTH} deep")
        for key, item in value.items() if kind is dict else enumerate(value):
            check_bounds(key, path)
            check_bounds(item, (*path, key))
    elif (kind is int or kind is float) and not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise invalid(_spelled(path), "the number is out of range")


def _is_plainly_within_bounds(raw: bytes) -> bool:
    """True of any move, which is then spared a second parse."""
    return (
        len(raw) <= MAX_STRING
        and raw.count(b"{") + raw.count(b"[") <= MAX_DEPTH
        and not _NUL_OR_LARGE_NUMBER.search(raw)
    )


def _spelled(path: tuple[str | int, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:64]}" for step in path)
    return "".join(steps).removeprefix(".") or "body"
