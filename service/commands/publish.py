from collections.abc import Sequence
from pathlib import Path

import click

from projections.records.record import Unreadable
from projections.records.tournament_check import FaultFound
from service.commands.progress import progress_bar
from service.commands.verify import keys_in, printable
lazy from service.features.publishing.folder import publish
lazy from service.features.publishing.pages import MARK


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to. The pages of an earlier run are removed; other files stay.",
)
@click.option(
    "--key",
    "given_keys",
    metavar="KEY",
    multiple=True,
    help="Refuse a file that is not signed with this key, as `verify` does. Repeatable.",
)
def command(file: Path, out: Path, given_keys: Sequence[str]) -> None:
    """Make a static site from an export or a record.

    It has the standings, every replay with its notes and rulings, a page for each player and the
    records, and needs no server. A file that does not verify is refused.
    """
    keys = [key for given in given_keys for key in keys_in(given)]
    index = out / "index.html"
    try:
        if index.exists() and MARK.encode() not in index.read_bytes():
            raise click.ClickException(f"{index} is another site's. Choose another --out.")
        with file.open("rb") as content, progress_bar() as bar:
            task = bar.add_task("Publishing (kB, read twice)", total=file.stat().st_size / 500)
            games = publish(content, out, keys, lambda size: bar.advance(task, size / 1000))
    except Unreadable as error:
        raise click.ClickException(printable(f"{file} cannot be read: {error}.")) from None
    except FaultFound as found:
        where = f"in {found.where} at seq {found.fault.seq} ({found.fault.check})"
        refusal = f"{file} does not verify {where}. {found.fault.detail} Nothing was published."
        raise click.ClickException(printable(refusal)) from None
    except OSError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Published {games} game{'s' * (games != 1)}. Open {index}")
