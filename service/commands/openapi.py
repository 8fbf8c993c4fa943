import json
from pathlib import Path

import click

lazy from service.app import ROUTES
lazy from service.http.openapi.compatibility import breaking_changes
lazy from service.http.openapi.document import describe, rendered

CURRENT = "openapi.json"
BASELINE = "baseline.json"
MEANT = "breaks.txt"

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
    """Generate openapi.json from the code."""
    (folder / CURRENT).write_text(_generated(), encoding="utf-8")


@command.command()
@_folder
def check(folder: Path) -> None:
    """Fail if openapi.json is out of date, or if the code breaks the baseline.

    A break that is meant is a line of breaks.txt, as this command words it.
    """
    document = _generated()
    _refuse_breaks(folder, document)
    current = folder / CURRENT
    if not current.exists() or current.read_text(encoding="utf-8") != document:
        raise click.ClickException(f"{current} is out of date. Run: triomphe openapi write")


@command.command()
@_folder
def freeze(folder: Path) -> None:
    """Promise the present API: make it the baseline, unless it breaks the one before."""
    document = _generated()
    _refuse_breaks(folder, document)
    for name in (CURRENT, BASELINE):
        (folder / name).write_text(document, encoding="utf-8")
    (folder / MEANT).unlink(missing_ok=True)


def _generated() -> str:
    return rendered(describe(ROUTES))


def _refuse_breaks(folder: Path, document: str) -> None:
    baseline, meant = folder / BASELINE, folder / MEANT
    accepted = meant.read_text(encoding="utf-8").splitlines() if meant.exists() else []
    if baseline.exists():
        breaks = breaking_changes(json.loads(baseline.read_bytes()), json.loads(document))
        if breaks := [one for one in breaks if one not in accepted]:
            raise click.ClickException("\n  ".join([f"This breaks {baseline}:", *breaks]))
