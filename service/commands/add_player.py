import json

import click

from service.access.caller import ROLES, Role
from service.commands import has_store, run, storage_options
from service.settings import Settings
lazy from service.features.accounts.accounts import Accounts
lazy from service.runtime.caches import Caches
lazy from service.storage.database import open_database


@click.command()
@click.argument("name")
@click.option("--role", type=click.Choice(ROLES), default="player", show_default=True)
@click.option("--bot", is_flag=True, help="A program will play this account.")
@storage_options
def command(name: str, role: Role, settings: Settings, bot: bool = False) -> None:
    """Add a player, and print their id, name and token."""
    if not has_store(settings):
        click.echo(f"Making a new store in {settings.data_dir}.", err=True)

    async def add() -> None:
        async with open_database(settings.database_url, settings.data_dir) as db:
            player = await Accounts(db, Caches()).register(name, role, bot)
        click.echo(json.dumps({"id": player.id, "name": player.name, "token": player.token}))

    run(add())
