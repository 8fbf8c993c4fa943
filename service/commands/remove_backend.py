import click

from service.commands import require_store, run, storage_options
from service.settings import Settings
lazy from service.features.accounts.accounts import Accounts
lazy from service.features.backends.backends import Backends
lazy from service.node import parts_on
lazy from service.storage.database import open_database


@click.command()
@click.argument("name")
@storage_options
def command(name: str, settings: Settings) -> None:
    """End a back end's key, and erase its players and its metadata for good.

    Their games remain. To replace only the key, use add-token.
    """
    require_store(settings)

    async def remove() -> None:
        async with open_database(settings.database_url, settings.data_dir) as db:
            backends = Backends(db, parts_on(db, settings)[Accounts])
            if (found := await backends.named(name)) is None:
                raise click.ClickException(f"No back end is named {name}.")
            erased = await backends.remove(found.id)
        click.echo(f"Removed {found.name}. Players erased: {erased}.")

    run(remove())
