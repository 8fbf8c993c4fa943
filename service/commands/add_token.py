import json

import click

from service.commands import require_store, run, storage_options
from service.settings import Settings
lazy from service.features.accounts.accounts import Accounts
lazy from service.features.accounts.sign_in import SignIn
lazy from service.features.backends.backends import Backends
lazy from service.runtime.caches import Caches
lazy from service.storage.database import open_database


@click.command()
@click.argument("name")
@click.option("--remove-password", is_flag=True, help="Also ends all their other tokens.")
@storage_options
def command(name: str, settings: Settings, remove_password: bool = False) -> None:
    """Print a new token for a player who has lost theirs, or replace a back end's key.

    The old key ends, and so do the tokens that it got for its players.
    """
    require_store(settings)

    async def add() -> None:
        async with open_database(settings.database_url, settings.data_dir) as db:
            accounts = Accounts(db, Caches())
            backends = Backends(db, accounts)
            if backend := await backends.named(name):
                printed = backend._asdict() | {"token": await backends.replace_key(backend.id)}
            elif player := await accounts.named(name):
                if remove_password:
                    await SignIn(db, accounts).remove_password(player.id)
                issued = await accounts.tokens.issue_for_operator(player.id)
                printed = {"id": player.id, "name": player.name, "token": issued.token}
            else:
                raise click.ClickException(f"No player is named {name}.")
        click.echo(json.dumps(printed))

    run(add())
