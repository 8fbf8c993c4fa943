"""A published site's pages, from the lines of an export. These may run in a worker.

A page holds its data as JSON, which `static/archive` draws. Only ids make up a file's path.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

import msgspec
from msgspec import Raw, Struct, json
from msgspec.structs import replace

from domain.events import Event
from domain.game.aggregate import fold
from domain.state.game import Game
from domain.state.results import GameEnding, official
from domain.tournament.events import TournamentEvent
from domain.tournament.state import Tournament, evolve
from projections.records.export_lines import EndLine, GameLine, Said
from projections.records.record import Unreadable
from projections.replay.frames import frames
from projections.standings import ranking
from projections.standings.csv_file import rounded
from service.access.texts import private_statements
from service.features.games.routes.rulesets import described
from service.features.publishing.assets import Files
from service.languages import TRANSLATED

MARK = '<meta name="generator" content="Triomphe">'
LOG_NAME = "records/tournament.log.json"
_DATA_STARTS = b'<script type="application/json" id="data">'
_HEAD = """<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  {mark}
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta http-equiv="Content-Security-Policy" content="connect-src 'none'; base-uri 'none'">
  <meta property="og:title" content="{title}">
  <title>{title}</title>
  <link rel="icon" href="{root}assets/icon.svg">
  <link rel="stylesheet" href="{root}assets/site.css">
  <script defer src="{root}assets/site.js"></script>
</head>
<body>
  <main id="main" tabindex="-1"><noscript>These pages need JavaScript.</noscript></main>
  """
_TAIL = b"</script>\n</body>\n</html>\n"


class Summary(Struct, gc=False):
    """What the other pages say of a game."""

    id: str
    ruleset: str
    seats: list[dict[str, Any]]
    scores: tuple[int, ...] | None
    notes: int
    disputes: int
    rulings: int
    ending: GameEnding | None


class _Events(Struct):
    events: list[Event]


class _EventLine(Struct):
    event: Raw


def game_pages(title: str, line: bytes) -> tuple[Files, bytes]:
    """And its Summary, packed, since thousands are kept. The line must have verified."""
    given = _read(line, GameLine)
    events = _read(bytes(given.record), _Events).events
    game = fold(events)
    ruleset, ruled = described(game.created.ruleset), official(game)
    data = {
        "page": "game",
        "title": title,
        "rulesets": {
            language: replace(described(ruleset.key, language), options={})
            for language in ("en", *TRANSLATED)
        },
        "record": given.record,
        "frames": list(frames(events)),
        "names": given.names,
        "guests": given.guests,
        "notes": given.notes,
        "statements": _public(game, given.statements),
    }
    seats = [
        {
            "player": seat.player and _safe(seat.player),
            "name": given.names.get(seat.player or "") or given.guests.get(number),
            "bot": seat.bot,
            "guest": seat.guest,
            "side": game.rules.sides[number],
        }
        for number, seat in enumerate(game.seats_with_leavers)
    ]
    counts = len(given.notes), len(game.disputes), len(game.rulings)
    scores = ruled.scores if ruled.result else None
    summary = Summary(game.id, ruleset.name, seats, scores, *counts, ruled.ending)
    page = _page(f"{title}: {ruleset.name}", [json.encode(data)], "../")
    files = {
        f"games/{_safe(game.id)}.html": b"".join(page),
        record_name(game.id): bytes(given.record),
    }
    return files, json.encode(summary)


def front_pages(
    title: str, event_lines: Sequence[bytes], end_line: bytes, summaries: Sequence[bytes]
) -> Iterator[tuple[str, Iterable[bytes]]]:
    """The index and the players' pages, in pieces. Without `event_lines` there is no tournament."""
    end = _read(end_line, EndLine)
    events = [_read(line, _EventLine).event for line in event_lines]
    state = _folded(events)
    rounds = state.rounds if state else ()
    places = {table.game: (one.number, table.number) for one in rounds for table in one.tables}
    names, standings = dict(end.names or {}), end.standings or []
    played: dict[str, list[bytes]] = defaultdict(list)
    placed = {_safe(player): line for line in standings for player in line.players}

    def listed(packed: bytes) -> dict[str, Any]:
        game: dict[str, Any] = json.decode(packed)
        game["round"], game["table"] = places.get(game["id"], (None, None))
        return game

    for packed in summaries:
        seats = json.decode(packed)["seats"]
        for player, name in {(s["player"], s["name"]) for s in seats if s["player"]}:
            played[player].append(packed)
            if name:
                names.setdefault(player, name)
    for player in played.keys() | placed.keys():
        name = names.get(player)
        data = {"page": "player", "title": title, "name": name, "placing": placed.get(player)}
        page = _page(name or title, _pieces(data | {"games": map(listed, played[player])}), "../")
        yield f"players/{player}.html", page
    log = {"events": events, "checkpoint": end.checkpoint} if events else None
    if log:
        yield LOG_NAME, _pieces(log)
    index = {
        "page": "index",
        "title": title,
        "status": state and state.status,
        "standings": standings,
        "ahead_on": [*_tie_breaks(state).items()] if state else [],
        "names": names,
        "games": map(listed, summaries),
        "log": log,
    }
    yield "index.html", _page(title, _pieces(index), "")


def record_name(game_id: str) -> str:
    return f"records/{game_id}.json"


def data_of(page: bytes) -> bytes:
    """The JSON in one of our pages. Nothing for any other file."""
    head, _, rest = page.partition(_DATA_STARTS)
    return rest.partition(b"</script>")[0] if MARK.encode() in head else b""


def _folded(events: Iterable[Raw]) -> Tournament | None:
    state = None
    for event in events:
        state = evolve(state, _read(bytes(event), TournamentEvent).data)
    return state


def _tie_breaks(state: Tournament) -> dict[int, dict[str, object]]:
    """By entrant: what ranks it above the next, where they are level on points."""
    return {
        line.entrant.number: {
            "tie_break": lead.tie_break,
            "own": rounded(lead.own),
            "next": rounded(lead.next),
        }
        for line in ranking.standings(state)
        if (lead := line.ahead_on)
    }


def _pieces(value: object) -> Iterator[bytes]:
    """Its JSON, an item at a time, since an index grows with the number of games."""
    if isinstance(value, dict) and value:
        for place, (key, member) in enumerate(value.items()):
            yield (b"," if place else b"{") + json.encode(key) + b":"
            yield from _pieces(member)
        yield b"}"
    elif isinstance(value, list | Iterator):
        yield b"["
        for place, item in enumerate(value):
            yield b"," * bool(place) + json.encode(item)
        yield b"]"
    else:
        yield json.encode(value)


def _public(game: Game, statements: list[Said]) -> list[Said]:
    private = private_statements(game)
    return [said for said in statements if said.seq not in private]


def _page(title: str, data: Iterable[bytes], root: str) -> Iterator[bytes]:
    yield _HEAD.format(mark=MARK, title=escape(title), root=root).encode() + _DATA_STARTS
    # With no `<` in it, nothing can end the script element.
    yield from (piece.replace(b"<", rb"\u003c") for piece in data)
    yield _TAIL


def _safe(key: str) -> str:
    if not re.fullmatch("[A-Za-z0-9_-]{1,64}", key):
        raise Unreadable(f"{key[:80]!a} is not an id that a server gives")
    return key


def _read[T](content: bytes, shape: type[T]) -> T:
    try:
        return json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Unreadable(f"a line of it is malformed: {error}") from None
