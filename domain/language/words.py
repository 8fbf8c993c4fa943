"""Sentences that are put into a language only when somebody reads them."""

from collections.abc import Mapping
from typing import NamedTuple


class Words(NamedTuple):
    """English with `{named}` gaps, which is also its key in the catalogues."""

    english: str
    values: Mapping[str, object] = {}
    """A `card`, `suit` or `seat`, or a list of `cards` or `seats`, is written by its name."""
    plural: str | None = None
    """The English where the value `n` is not 1."""


def say(english: str, **values: object) -> Words:
    return Words(english, values)


def say_count(one: str, many: str, n: int, **values: object) -> Words:
    return Words(one, {"n": n, **values}, many)
