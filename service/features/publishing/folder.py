"""Publishes a file to a folder, once all of it has verified."""

import io
import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import IO

from msgspec import Raw, json

from domain.rulesets import RULESETS
from projections.records.export_check import check_export, is_export
from projections.records.export_lines import EndLine, GameLine
from projections.records.record import Unreadable, read_json, read_record
from projections.records.tournament_check import FaultFound
from projections.records.verify import verify
from service.features.publishing import pages
from service.features.publishing.assets import Files, assets
from service.features.publishing.leftovers import remove_leftovers

Advance = Callable[[int], object]


def publish(
    file: IO[bytes], out: Path, keys: Collection[str] = (), advance: Advance = lambda _: None
) -> int:
    """Returns how many games. Raises Unreadable or FaultFound, with nothing written to `out`.

    The file is read twice, and `advance` is told of each stretch of it.
    """
    is_many = is_export(next(_lines(file), b""))
    if is_many:
        verdict = check_export(_lines(file, advance), keys)
        if verdict.fault:
            raise FaultFound(verdict.where, verdict.fault)
        del verdict
    lines = _lines(file, advance) if is_many else _as_export(file, keys)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out if out.is_dir() else out.parent) as draft:
        games = _write_site(lines, Path(draft))
        remove_leftovers(out, Path(draft))
        for folder in (Path(draft), *Path(draft).glob("*/")):
            target = out / folder.relative_to(draft)
            target.mkdir(exist_ok=True)
            for name in os.listdir(folder):
                if os.path.isfile(os.path.join(folder, name)):
                    os.replace(os.path.join(folder, name), os.path.join(target, name))
    return games


def _write_site(lines: Iterator[bytes], folder: Path) -> int:
    def write(name: str, pieces: Iterable[bytes]) -> None:
        # Not with pathlib, which interns each name, so that memory grows with the site.
        os.makedirs(os.path.dirname(path := os.path.join(folder, name)), exist_ok=True)
        with open(path, "wb") as file:
            file.writelines(pieces)

    def write_whole(files: Files) -> None:
        for name, content in files.items():
            write(name, [content])

    write_whole(assets())
    title = str(read_json(next(lines)).get("name", "Triomphe"))
    events, summaries = [], []
    for line in lines:
        match read_json(line)["type"]:
            case "event":
                events.append(line)
            case "game":
                files, summary = pages.game_pages(title, line)
                write_whole(files)
                summaries.append(summary)
            case _:
                for name, pieces in pages.front_pages(title, events, line, summaries):
                    write(name, pieces)
    return len(summaries)


def _lines(file: IO[bytes], advance: Advance = lambda _: None) -> Iterator[bytes]:
    """From the start, in UTF-8, however a shell or an editor saved them."""
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    is_wide = start in (b"\xff\xfe", b"\xfe\xff")
    text = io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig")
    try:
        for line in text:
            advance(len(line) * (1 + is_wide))
            if line.strip():
                yield line.encode()
    except UnicodeError:
        raise Unreadable("it is not text; save it as UTF-8") from None
    finally:
        if not file.closed:
            text.detach()


def _as_export(file: IO[bytes], keys: Collection[str]) -> Iterator[bytes]:
    file.seek(0)
    record = read_record(file.read())
    verdict = verify(record, keys)
    if verdict.fault:
        raise FaultFound(f"game {record.checkpoint.id}", verdict.fault)
    assert verdict.game is not None
    head = {"name": RULESETS[verdict.game.created.ruleset].name}
    game = GameLine(verdict.game.id, {}, Raw(json.encode(record)), "")
    return map(json.encode, (head, game, EndLine()))
