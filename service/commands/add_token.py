import json

import click

from service.commands import require_store, run, storage_options
from service.settings import Settings
lazy from service.features.accounts.accounts import Accounts
lazy from service.features.accounts.sign_in import SignIn
lazy from service.runtime.caches import Caches
lazy from service.storage.database import open_database


@click.command()
@click.argument("name")
@click.option("--remove-password", is_flag=True, help="Also ends all their other tokens.")
@storage_options
def command(name: str, settings: Settings, remove_password: bool = False) -> None:
    """Print a new token for a player who has lost theirs."""
    require_store(settings)

    async def add() -> None:
        async with open_database(settings.database_url, settings.data_dir) as db:
            accounts = Accounts(db, Caches())
            player = await accounts.named(name)
            if player is None:
                raise click.ClickException(f"No player is named {name}.")
            if remove_password:
                await SignIn(db, accounts).remove_password(player.id)
            issued = await accounts.tokens.issue_for_operator(player.id)
        click.echo(json.dumps({"id": player.id, "name": player.name, "token": issued.token}))

    run(add())
