"""The site's files, read once. A request picks from them by name, and never touches the disk."""

import functools
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from msgspec import json

from service.languages import TRANSLATED, Language, catalogue

_HERE = Path(__file__).parent
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Each builds on those before it, and any other sheet comes after them.
_FIRST_STYLES = ("base.css", "controls.css", "pages.css", "cards.css", "table.css", "game.css")


@dataclass(frozen=True)
class File:
    content: bytes
    media_type: str


@dataclass(frozen=True)
class Site:
    version: str
    """A digest of the files. It is in their addresses, so browsers may keep them for good."""
    files: dict[tuple[str, str], File]
    shell: bytes
    """The one HTML page. Its script draws whatever the address names."""


@functools.cache
def site() -> Site:
    files = {
        (path.parent.name, path.name): File(path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in sorted(_HERE.glob("static/*/*"))
        if path.suffix in _MEDIA_TYPES
    }
    files |= {("languages", f"{language}.js"): _sentences(language) for language in TRANSLATED}
    version = hashlib.sha256(repr(files).encode()).hexdigest()[:12]
    names = style_names(files)
    links = (f'<link rel="stylesheet" href="/static/{version}/css/{name}">' for name in names)
    shell = (_HERE / "shell.html").read_text().format(version=version, styles="\n  ".join(links))
    return Site(version, files, shell.encode())


def style_names(files: Iterable[tuple[str, str]]) -> list[str]:
    sheets = (name for folder, name in files if folder == "css")
    return list(dict.fromkeys([*_FIRST_STYLES, *sheets]))


def _sentences(language: Language) -> File:
    """As a module that maps the English, or its singular, to a string or to its plural forms."""
    messages = (message for message in catalogue(language, "site") if message.id)
    known = {one.id if isinstance(one.id, str) else one.id[0]: one.string for one in messages}
    return File(b"export default %s;" % json.encode(known), _MEDIA_TYPES[".js"])
