"""Names in any script, which two players cannot share by a trick of spelling."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta

from projections.names import name_key
from service.runtime.errors import Problem, invalid
from service.storage.base import Duplicate

MAX_LENGTH = 64

# Controls, line breaks, and the marks that would reorder the text around a name.
_CONTROLS = r"\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069"
_REFUSED = re.compile(rf"[{_CONTROLS}\ud800-\udfff]")
_LAST_BRACKETS = re.compile(r"\(([^()]+)\)$")

# For the schema. `normalised` says the same in better words, and knows more unseen characters.
_PATTERN = rf"^[^{_CONTROLS}]*[^{_CONTROLS}\s\u00a0\u00ad\u2000-\u200f][^{_CONTROLS}]*$"

Name = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=MAX_LENGTH,
        extra_json_schema={"pattern": _PATTERN},
        description="In any script, without control characters.",
    ),
]


def normalised(name: str) -> str:
    """The name as it is stored and shown: composed, trimmed and with single spaces."""
    if _REFUSED.search(name):
        raise invalid("name", "it must not hold control characters or line breaks")
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > MAX_LENGTH:
        raise invalid("name", f"keep it to {MAX_LENGTH} characters")
    if not name_key(name):
        raise invalid("name", "it needs at least one visible character")
    return name


def with_backend(name: str, backend: str) -> str:
    """How a back end's player is shown."""
    return f"{name} ({backend})"


def key_in_brackets(name: str) -> str | None:
    """The key of what stands where `with_backend` puts a back end's name."""
    found = _LAST_BRACKETS.search(name_key(name))
    return found[1].strip() if found else None


@contextmanager
def claiming(name: str) -> Iterator[tuple[str, str]]:
    """Gives the name and its key, around the statement that stores them."""
    name = normalised(name)
    try:
        yield name, name_key(name)
    except Duplicate:
        raise Problem("name_taken", f"The name {name} is taken. Choose another.") from None
