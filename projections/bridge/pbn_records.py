"""PBN's outer syntax: comments, tags and their sections, where a record ends, inherited values."""

import re
from collections.abc import Iterator
from typing import Final

from msgspec import Struct, field

from projections.bridge.board import Reading
from projections.bridge.notation import quoted

# Only these are kept. No honest value of theirs comes near the limit.
_KEPT: Final = frozenset(
    {
        "event",
        "board",
        "room",
        "north",
        "east",
        "south",
        "west",
        "dealer",
        "deal",
        "declarer",
        "contract",
        "result",
        "auction",
        "play",
    }
)
_MAX_VALUE: Final = 200
_SECTIONS: Final = frozenset({"auction", "play"})
_OPENERS: Final = frozenset({"event", "board", "deal"})

# Whatever an alternative scans in vain, a later one consumes: so the time is linear.
_TOKEN: Final = re.compile(
    r"""
      (?P<tag>     \[ \s*+ (?P<name>\w++) \s*+
                   (?: " (?P<value> (?: [^"\\\n] | \\. )*+ ) " | ["“”] (?P<sloppy>[^\n]*?) ["“”] )
                   \s*+ \] )
    | (?P<broken>  \[ [ ]*+ (?P<broken_name>\w*+) (?P<broken_value>[^\n]*+) )
    | (?P<brace>   \{ )
    | (?P<comment> (?: ; | ^% ) [^\n]*+ )
    | (?P<blank>   \n (?: [ ]*+ \n )++ )
    | (?P<text>    (?: [^\[{;\n"]++ | "[^"\n]*+"? | \n (?! [ ]*+ \n | % ) )++ | \n )
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG_LINE: Final = re.compile(r'\n *+\[\w++ *+"')
_BLANK_OR_TAG_LINE: Final = re.compile(r'\n *+(?:\n|\[\w++ *+")')
_ROW_OF_CARDS: Final = re.compile(r"(?:\b[SHDC](?:10|[2-9TJQKA]) ++){3}", re.IGNORECASE)


class Tag(Struct):
    offset: int
    value: str
    # The text up to the next tag, in the pieces that comments leave, each with its offset.
    section: list[tuple[int, str]] = field(default_factory=list)


# By lower-case name.
Record = dict[str, Tag]


def records_of(text: str, reading: Reading) -> Iterator[Record]:
    """Every record of the file, with `#` and `##` values filled in."""
    previous: dict[str, str] = {}
    standing: dict[str, str] = {}
    for record in _split(text, reading):
        for name, tag in record.items():
            if tag.value.startswith("##"):
                tag.value = standing[name] = tag.value[2:]
            elif tag.value == "#":
                tag.value = previous.get(name, "")
            previous[name] = tag.value
        for name in standing.keys() - record.keys() - _SECTIONS:
            record[name] = Tag(
                min((tag.offset for tag in record.values()), default=0), standing[name]
            )
            previous[name] = standing[name]
        yield record


def _split(text: str, reading: Reading) -> Iterator[Record]:
    record: Record | None = None
    open_section: Tag | None = None
    for token in _tokens(text, reading):
        if token.lastgroup == "text":
            if open_section:
                if not token[0].isspace():
                    open_section.section.append((token.start(), token[0]))
            elif record is None and (row := _ROW_OF_CARDS.search(token[0])):
                detail = "these cards follow a blank line, which ends a record; they are left out"
                reading.warn(token.start() + row.start(), detail)
        elif token.lastgroup == "blank":
            if record is not None:
                yield record
            record = open_section = None
        elif pair := _tag_pair(token, reading):
            name, value = pair
            if record and name in _OPENERS and name in record and "deal" in record:
                yield record
                record = None
            record = {} if record is None else record
            open_section = _keep(record, name, Tag(token.start(), value[:_MAX_VALUE].strip()))
    if record is not None:
        yield record


def _keep(record: Record, name: str, tag: Tag) -> Tag | None:
    """Of a repeated tag the first counts, unless it is an empty section. Gives what it opens."""
    if name in _SECTIONS and not (name in record and record[name].section):
        record[name] = tag
        return tag
    if name in _KEPT:
        record.setdefault(name, tag)
    return None


def _tag_pair(token: re.Match[str], reading: Reading) -> tuple[str, str] | None:
    if token.lastgroup == "tag":
        return token["name"].lower(), token["value"] or token["sloppy"] or ""
    name, rest = token["broken_name"].lower(), token["broken_value"]
    if not name or (name not in _KEPT and not rest.lstrip().startswith('"')):
        return None
    value = rest.strip(" \"'“”]")
    detail = f'{quoted(token[0])} is not [Name "value"]; its value is taken as {quoted(value)}'
    reading.warn(token.start(), detail)
    return name, value


def _tokens(text: str, reading: Reading) -> Iterator[re.Match[str]]:
    position = closing = 0
    while token := _TOKEN.match(text, position):
        position = token.end()
        if token.lastgroup == "brace":
            if 0 <= closing < position:
                closing = text.find("}", position)
            if _is_closed(text, position, closing):
                position = closing + 1
            else:
                reading.warn(
                    token.start(), "this { is never closed; the comment ends at the next tag"
                )
                end = _BLANK_OR_TAG_LINE.search(text, position)
                position = end.start() if end else len(text)
        elif token.lastgroup != "comment":
            yield token


def _is_closed(text: str, start: int, closing: int) -> bool:
    """A comment that runs over tags and into another comment has lost its own closing brace."""
    if closing < 0:
        return False
    reopened = text.find("{", start, closing)
    return reopened < 0 or not _TAG_LINE.search(text, start, reopened)
