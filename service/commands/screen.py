import json
from typing import BinaryIO

import click

lazy from domain.search.kernel import PLAIN
lazy from projections.records.record import Unreadable
lazy from service.commands.progress import progress_bar
lazy from triomphe import compiled
lazy from triomphe.screen import screen

CAUTION = "A flag is a reason to look, and never proof. Good inference raises a score too."
SLOW = "This is far quicker with an extra: pip install 'triomphe[search]'."


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the players as JSON.")
def command(file: BinaryIO, as_json: bool) -> None:
    """Screen an export for players whose cards fit hands that they could not see.

    FILE is the export of a tournament or a player, or several joined, or - for standard input.
    A flag is a reason to look, and never proof.
    """
    if not compiled.is_installed():
        click.echo(SLOW, err=True)
    try:
        with progress_bar() as bar:
            lines = bar.track(file, description="Screening")
            players = screen(lines, compiled.kernel() if compiled.is_installed() else PLAIN)
    except Unreadable as error:
        raise click.ClickException(_printable(f"{file.name} cannot be read: {error}.")) from None
    if as_json:
        click.echo(json.dumps({"players": [one._asdict() for one in players]}))
        return
    click.echo(f"{'Score':>6}  {'Decisions':>9}  {'':7}  Player")
    for player, name, decisions, score, flagged in players:
        flag, who = "flagged" if flagged else "", f"{player} {name or ''}".rstrip()
        click.echo(f"{score:6.1f}  {decisions:9}  {flag:7}  {_printable(who)}")
    click.echo(CAUTION)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
