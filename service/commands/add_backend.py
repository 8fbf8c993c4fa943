import json

import click

from service.commands import has_store, run, storage_options
from service.settings import Settings
lazy from service.features.accounts.accounts import Accounts
lazy from service.features.backends.backends import Backends
lazy from service.runtime.caches import Caches
lazy from service.storage.database import open_database


@click.command()
@click.argument("name")
@click.option("--all-games", is_flag=True, help="It reads every game, private ones too.")
@storage_options
def command(name: str, all_games: bool, settings: Settings) -> None:
    """Add a back end that brings its own players, and print its id, name and key."""
    if not has_store(settings):
        click.echo(f"Making a new store in {settings.data_dir}.", err=True)

    async def add() -> None:
        async with open_database(settings.database_url, settings.data_dir) as db:
            made = await Backends(db, Accounts(db, Caches())).add(name, all_games=all_games)
        click.echo(json.dumps({"id": made.id, "name": made.name, "token": made.token}))

    run(add())
