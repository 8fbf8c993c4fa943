import json
from pathlib import Path

import click

lazy from service.app import ROUTES
lazy from service.http.openapi.compatibility import breaking_changes
lazy from service.http.openapi.document import describe, rendered
lazy from service.http.openapi.typescript import declarations

CURRENT = "openapi.json"
BASELINE = "baseline.json"
MEANT = "breaks.txt"
TYPES = "../clients/javascript/types/api.d.ts"

_folder = click.option(
    "--dir",
    "folder",
    default="openapi",
    show_default=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help=f"The folder of {CURRENT} and {BASELINE}.",
)


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Print the OpenAPI document, or look after its files in a checkout."""
    if context.invoked_subcommand is None:
        click.echo(_generated(), nl=False)


@command.command()
@_folder
def write(folder: Path) -> None:
    """Generate openapi.json from the code, and the JavaScript client's types from that."""
    _write(folder, _generated())


@command.command()
@_folder
def check(folder: Path) -> None:
    """Fail if what `write` generates is out of date, or if the code breaks the baseline.

    A break that is meant is a line of breaks.txt, as this command words it.
    """
    document = _generated()
    _refuse_breaks(folder, document)
    for path, text in _files(folder, document).items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            raise click.ClickException(f"{path} is out of date. Run: triomphe openapi write")


@command.command()
@_folder
def freeze(folder: Path) -> None:
    """Promise the present API: make it the baseline, unless it breaks the one before."""
    document = _generated()
    _refuse_breaks(folder, document)
    _write(folder, document)
    (folder / BASELINE).write_text(document, encoding="utf-8")
    (folder / MEANT).unlink(missing_ok=True)


def _generated() -> str:
    return rendered(describe(ROUTES))


def _files(folder: Path, document: str) -> dict[Path, str]:
    """The types are left out where the folder is not in a checkout."""
    files, types = {folder / CURRENT: document}, (folder / TYPES).resolve()
    if types.parent.is_dir():
        files[types] = declarations(json.loads(document))
    return files


def _write(folder: Path, document: str) -> None:
    for path, text in _files(folder, document).items():
        path.write_text(text, encoding="utf-8")


def _refuse_breaks(folder: Path, document: str) -> None:
    baseline, meant = folder / BASELINE, folder / MEANT
    accepted = meant.read_text(encoding="utf-8").splitlines() if meant.exists() else []
    if baseline.exists():
        breaks = breaking_changes(json.loads(baseline.read_bytes()), json.loads(document))
        if breaks := [one for one in breaks if one not in accepted]:
            raise click.ClickException("\n  ".join([f"This breaks {baseline}:", *breaks]))
